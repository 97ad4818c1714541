import { Refusal } from '../../src/index.js';

const NAMES = Array.from({ length: 14 }, (_, n) => `m${n}`);

/** One write of any kind through the library, among so few names that clones clash. Refusals are expected. */
export async function randomWrite(tree, random) {
  const pick = (choices) => choices[random(choices.length)];
  const { moves } = await tree.moves();
  const any = (...kinds) =>
    pick(moves.filter(({ kind }) => kinds.length === 0 || kinds.includes(kind)))?.name ?? 'absent';
  const fresh = () => ({
    name: pick(NAMES),
    message: `Text ${random(1000)}.`,
    under: moves.length > 0 && random(4) ? any() : [],
  });
  const commit = () => `c${1 + random(3)}`;
  const write = pick([
    () => tree.ask(fresh()),
    () => tree.suppose(fresh()),
    () => tree.tried({ ...fresh(), cites: commit() }),
    () => tree.found(fresh()),
    () => tree.decide({ ...fresh(), course: pick(['pursue', 'abandon']), about: any() }),
    () => tree.hang({ child: any(), under: any() }),
    () => tree.hang({ child: any(), under: any() }),
    () =>
      tree.says({
        from: any('finding'),
        says: pick(['validates', 'refutes']),
        to: any('hypothesis'),
        about: random(2) ? any() : [],
      }),
    () => tree.retract({ from: any(), says: pick(['under', 'validates']), to: any() }),
    () => tree.reword({ name: any(), message: `Again ${random(1000)}.`, about: random(2) ? any() : [] }),
    () => tree.rename({ from: any(), to: pick(NAMES) }),
    () => tree.verdict({ verdict: pick(['invalid', 'sound']), rev: commit() }),
    () => tree.withdraw({ name: any('finding', 'attempt'), message: 'Noise.' }),
    () => tree.restore({ name: any('finding', 'attempt') }),
    () => tree.keep({ content: `--seed ${random(5)}` }),
  ]);
  await write().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
}
