import { expect } from 'vitest';
import { repository } from '../../support/sandbox.js';

/** A repository with a question, a hypothesis, and a program that reports whatever it is told to. */
export async function lab() {
  const repo = repository(1);
  // The values come by the environment, so that they are not also numbers of the invocation.
  repo.commit('Add the experiment', { 'report.sh': 'printf %s "$FACTS" >> "$SOMATIZE_FACTS"\nexit "${STATUS:-0}"\n' });
  const tree = await repo.open();
  await tree.ask({ name: 'why', message: 'What holds recall back?' });
  await tree.suppose({ name: 'strict', under: 'why', message: 'The threshold is too strict.' });

  const reporting = (values, env = {}) => {
    const facts = Object.entries(values).map(([fact, value]) => ({
      fact,
      ...(typeof value === 'object' ? value : { value }),
    }));
    return repo.with({ FACTS: facts.map((fact) => `${JSON.stringify(fact)}\n`).join(''), ...env });
  };

  /** Runs one trial of an attempt, and gives its id. */
  async function measure(name, values, { under = 'strict', args = [], env } = {}) {
    const making = (await row(name)) ? [] : ['--under', under, '-m', 'A try'];
    reporting(values, env).run(['run', name, ...making, '--', 'sh', 'report.sh', ...args]);
    return (await row(name)).cites.findLast(({ what }) => what === 'trial').id;
  }

  /** The command is refused and writes nothing. Gives the error as `--json` has it, and what was printed. */
  function refused(...args) {
    const before = repo.refs();
    const { status, stdout, stderr } = repo.run([...args, '--json']);
    expect([status, repo.refs()]).toEqual([2, before]);
    const { error } = JSON.parse(stdout);
    return { ...error, stderr, codes: error.details?.problems.map(({ code }) => code) };
  }

  const row = async (name) => (await tree.moves({ allLines: true })).moves.find((move) => move.name === name);
  return { repo, tree, reporting, measure, refused, row };
}
