import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { commandLine, invocationOf, trialLine } from '../../../drawing/trial-words.js';
import { REDACTED } from '../../../format/credentials.js';
import { Refusal } from '../../../format/refusal.js';
import { firstLine, shortId, someOf } from '../../../format/text.js';
import { UNTIED } from '../../../git/process.js';
import { readCommit } from '../../../git/revisions.js';
import { addWorktree, removeWorktree } from '../../../git/worktrees.js';
import { representative } from '../../../reasoning/spread.js';
import type { TrialRecord } from '../../../reasoning/trial.js';
import { redactArguments } from '../../../record/arguments.js';
import { furnish } from '../../../record/checkout.js';
import { isRecordedVariable } from '../../../record/environment.js';
import { obtainCommit } from '../obtain.js';
import type { Session } from '../session.js';
import { chooseTrials, variablesIn } from './choice.js';
import { placeOf } from './code.js';
import { type StartedTrial, startTrial } from './start.js';

/** A rerun that has been worked out and can be shown. Nothing has been checked out or run for it yet. */
export interface Rerun {
  original: TrialRecord;
  commit: string;
  command: string[];
  variables: Record<string, string>;
}

/** Whether the command is the recorded one with something in place of each redaction. Any other would be no rerun. */
const fillsIn = (command: string[], recorded: string[]): boolean =>
  command.length === recorded.length &&
  command.every((word, index) => {
    const parts = recorded[index]!.split(REDACTED);
    if (parts.length === 1) return word === parts[0];
    return (
      !word.includes(REDACTED) &&
      word.startsWith(parts[0]!) &&
      word.endsWith(parts.at(-1)!) &&
      parts.every((part) => word.includes(part))
    );
  });

export async function planRerun(session: Session, name: string, instead: string[]): Promise<Rerun> {
  placeOf(session);
  const trials = (await chooseTrials(session, [name])).filter(({ argv, commit }) => argv.length > 0 && commit);
  const original = representative(trials);
  if (!original?.commit) {
    throw new Refusal(
      'no-trials',
      `${firstLine(name)} has no trial with a recorded command`,
      'To check its commit out and run it by hand, use: git somatize go',
    );
  }
  const command = instead.length > 0 ? instead : original.argv;
  if (!fillsIn(command, original.argv)) {
    const hint = `Give it whole, with any credential put back: git somatize rerun ${shortId(original.id)} -- ${commandLine(original.argv)}`;
    const cause =
      instead.length > 0 ? 'that is not the recorded command' : 'a credential was taken out of the recorded command';
    throw new Refusal('not-the-command', cause, hint);
  }
  const commit = await obtainCommit(session, await session.read(), original.commit);
  const allowed = session.repo.config.all('somatize.env');
  const variables = Object.entries(await variablesIn(session, original.env)).filter(
    ([key, value]) => isRecordedVariable(key, allowed) && !value.includes(REDACTED) && value !== session.env[key],
  );
  return {
    original,
    commit,
    command,
    variables: Object.fromEntries(variables),
  };
}

export function rerunInWords(session: Session, { original, commit, command, variables }: Rerun): string {
  const settings = Object.entries(variables).map(([key, value]) => `${key}=${value}`);
  const argv = [...(settings.length > 0 ? ['env', ...settings] : []), ...redactArguments(command, session.env).argv];
  return [
    `${original.attempt}, recorded by ${original.who}: ${trialLine(original)}`,
    ...(original.left_out.length > 0
      ? [`its commit lacks: ${someOf(original.left_out.map(({ path }) => firstLine(path)))}`]
      : []),
    `In a temporary checkout of ${shortId(commit)}${original.root ? `, which stands for ${original.root}` : ''}, this will run:`,
    `  ${invocationOf({ folder: original.folder, argv })}`,
  ].join('\n');
}

/** The word with each path into one folder turned into the same path in another. */
const rebased = (word: string, from: string, to: string): string =>
  `${word}/`.split(`${from}/`).join(`${to}/`).slice(0, -1);

/** A fresh checkout, so that the working tree is neither measured nor written over. */
export class Checkout {
  readonly path = realpathSync(mkdtempSync(join(tmpdir(), 'somatize-rerun-')));

  constructor(private readonly session: Session) {}

  async start(
    { original, commit, command, variables }: Rerun,
    message?: string,
  ): Promise<{ started: StartedTrial; command: string[] }> {
    const { session, path: root } = this;
    const origin = placeOf(session).root;
    await addWorktree(session.repo, root, commit);
    const cwd = furnish(root, origin, original);
    // An absolute path into the working tree would run today's code.
    const moved = command.map((word) => rebased(word, original.root ?? origin, root));
    const here = (paths: string[]) => paths.map((path) => resolve(root, path));
    const request = {
      name: original.attempt,
      message,
      under: [],
      command: moved,
      input: here(original.inputs.map(({ path }) => path)),
      output: here(original.writes),
      metrics: here(original.metrics),
      stamp: Object.entries(original.stamps).map(([key, value]) => `${key}=${value}`),
    };
    const env = { ...session.env, ...variables, ...UNTIED, PWD: cwd };
    const code = {
      commit,
      base: (commit === original.commit && original.base) || undefined,
      content: (await readCommit(session.repo, commit))!.content,
      leftOut: original.left_out,
    };
    return {
      started: await startTrial(session, request, { original, code, place: { root, origin, cwd, env } }),
      command: moved,
    };
  }

  async remove(): Promise<void> {
    if (!(await removeWorktree(this.session.repo, this.path))) rmSync(this.path, { recursive: true, force: true });
  }
}
