import { basename, resolve } from 'node:path';
import { redactText } from '../../../format/credentials.js';
import type { Payload } from '../../../format/kinds.js';
import { nameFrom } from '../../../format/names.js';
import { Refusal } from '../../../format/refusal.js';
import { firstLine, shortId, someOf } from '../../../format/text.js';
import { verdictOn } from '../../../reasoning/commits.js';
import { NONE } from '../../../reasoning/store/store.js';
import { ATTEMPT, type Move, type Trial } from '../../../reasoning/tables.js';
import { redactArguments } from '../../../record/arguments.js';
import { abandonment, repeatWarning, sameRun } from '../../../record/earlier.js';
import { describeEnvironment, type Environment, findProgram, type Place } from '../../../record/environment.js';
import { hashPath, within } from '../../../record/paths.js';
import { Products } from '../../../record/products.js';
import { RunFolder } from '../../../record/run-folder.js';
import { parseStamps } from '../../../record/stamps.js';
import type { FileRecord, Start, TrialRecord } from '../../../reasoning/trial.js';
import { type LeftOut, OUTPUT } from '../../../record/uncommitted.js';
import { freeName, hangAlso, isSentence, make, type NewMove } from '../making.js';
import type { Session } from '../session.js';
import { type Code, keepEnvironment, placeOf, recordedPath, workingCode } from './code.js';
import { settleRuns } from './end.js';
import { commandLine } from '../../../drawing/trial-words.js';
import { proseFrom, type Writing } from '../writing.js';

export interface TrialRequest extends NewMove {
  command: string[];
  input: string[];
  output: string[];
  metrics: string[];
  stamp: string[];
  summarising?: string[];
}

/** What a rerun knows already. */
export interface Repeating {
  original: TrialRecord;
  place: Place;
  code: Code;
}

/** A trial whose start is in the journal. */
export interface StartedTrial {
  id: string;
  place: Place;
  folder: RunFolder;
  products: Products;
  isRerun: boolean;
}

const MOST_LEFT_OUT = 100;

function hashInput(root: string, path: string): FileRecord {
  const hashed = hashPath(resolve(root, path));
  if (hashed) return { path, digest: hashed.digest, size: hashed.size };
  throw new Refusal('unreadable', `the input ${path} is not a file or a folder`, 'Check the path given to --input.');
}

/** The attempt that the request means, if it exists: by its name, by the same words, or by the same run. */
function knownAttempt({ tree, session }: Writing, { name, message, under }: NewMove, same: Trial | undefined): Move {
  if (name === '@') return session.move(tree, name);
  if (name !== undefined && !isSentence(name)) return session.findMove(tree, name);
  const words = message ?? name;
  if (words === undefined) return same === undefined || under.length > 0 ? NONE : tree.trials.attempt.at(same);
  const prose = proseFrom(words);
  const isIt = (move: Move) => tree.moves.kind.at(move) === ATTEMPT && tree.proseOf(move) === prose;
  return tree.named(nameFrom(prose, 'attempt')).find(isIt) ?? NONE;
}

function attemptFor(writing: Writing, request: NewMove, argv: string[], same: Trial | undefined): Move {
  const { tree } = writing;
  const known = knownAttempt(writing, request, same);
  if (known === NONE) {
    if (request.message !== undefined || isSentence(request.name)) return make(writing, 'attempt', request);
    const name = request.name ?? freeName(tree, argv.map((word) => basename(word)).join(' '), 'attempt');
    return make(writing, 'attempt', { ...request, name, message: redactText(firstLine(commandLine(argv), 1000)).text });
  }
  hangAlso(writing, known, request.under);
  return known;
}

function repeatOf(original: TrialRecord, env: string, uses: string[]): Payload<'trial'> {
  const sameData = String(uses) === String(original.inputs.map(({ digest }) => digest));
  return { repeats: original.id, differs: !sameData ? 'new_data' : env === original.env ? 'same_code' : 'new_env' };
}

function codeNotices({ commit, base, leftOut, risky = [] }: Code): string[] {
  const listed = (files: LeftOut[]) => someOf(files.map(({ path, why }) => `${path} (${why})`));
  return [
    base && `uncommitted work is recorded as the snapshot ${shortId(commit)}, on top of ${shortId(base)}`,
    leftOut.length > 0 && `left out of the recorded code: ${listed(leftOut)}`,
    risky.length > 0 &&
      `warning: the snapshot has ${listed(risky)}; to keep push --pins from sending it: git somatize unpin ${shortId(commit)}`,
  ].filter((notice) => typeof notice === 'string');
}

function draftStart(
  writing: Writing,
  request: TrialRequest,
  start: Start,
  code: Code,
  environment: Environment,
  original?: TrialRecord,
): string {
  const { tree, draft, notices } = writing;
  const same = original ? undefined : sameRun(tree, code.content, start);
  const attempt = attemptFor(writing, request, start.argv, same);
  const env = keepEnvironment(draft, environment);
  const uses = start.inputs.map(({ digest }) => digest);
  const text = request.message === undefined ? undefined : proseFrom(request.message);
  const event = draft.add({
    kind: 'trial',
    ref: tree.idOf(attempt),
    payload: {
      commit: code.commit,
      base: code.base,
      tree: code.content,
      env,
      uses,
      ...(original && repeatOf(original, env, uses)),
    },
    body: { ...start, text: text === tree.proseOf(attempt) ? undefined : text },
  });
  writing.pin(code.commit);
  writing.latest = tree.idOf(attempt);
  draft.subject = `${original ? 'rerun' : 'run'} ${tree.nameOf(attempt)}`;
  if (!original) notices.push(...codeNotices(code));
  if (same !== undefined) notices.push(repeatWarning(tree, same, env));
  const ended = (same === undefined || tree.trials.attempt.at(same) !== attempt) && abandonment(tree, attempt);
  if (ended) notices.push(`warning: ${tree.nameOf(attempt)} is on a line that was ${ended}`);
  if (verdictOn(tree, code.commit) === 'invalid') {
    notices.push(`warning: commit ${shortId(code.commit)} is invalid, so this trial will not count`);
  }
  return tree.log.hashOf(event);
}

/** Records all that is known before the program starts. If this fails, nothing has run and nothing has changed. */
export async function startTrial(
  session: Session,
  request: TrialRequest,
  repeating?: Repeating,
): Promise<StartedTrial> {
  const place = repeating?.place ?? placeOf(session);
  const { root, cwd } = place;
  const [program = '', ...rest] = request.command;
  const found = findProgram(program, cwd, place.env);
  const { argv, redacted } = redactArguments(request.command, place.env);
  if (!found) {
    const hint = /[\s=]/.test(program)
      ? "No shell reads the command. For one, use: -- sh -c '…'"
      : 'Check its name, and that it is executable and on the PATH.';
    throw new Refusal('no-program', `the program ${JSON.stringify(firstLine(argv[0] ?? ''))} was not found`, hint);
  }
  const paths = (typed: string[]) => [...new Set(typed.map((path) => recordedPath(place, path)))];
  const [reads, writes, metrics] = [paths(request.input), paths(request.output), paths(request.metrics)];
  const stamps = parseStamps(request.stamp, session.notice);
  const inputs = reads.map((path) => hashInput(root, path));
  const named = paths([found, ...rest.flatMap((word) => word.split(/[\s=]/, 50))]);
  await settleRuns(session);
  const [code, environment] = await Promise.all([
    repeating?.code ?? workingCode(session, root, { outputs: [...writes, ...metrics], inputs: reads, named }),
    describeEnvironment(found, place, session.repo.config.all('somatize.env')),
  ]);
  const start: Start = {
    argv,
    folder: within(root, cwd) ?? '',
    root: argv.some((word) => word.includes(root)) ? root : undefined,
    inputs,
    writes,
    metrics,
    stamps,
    left_out: code.leftOut.filter(({ why }) => why !== OUTPUT).slice(0, MOST_LEFT_OUT),
    text: undefined,
  };
  const products = new Products(root, writes, metrics, session.notice);
  const folder = RunFolder.create(session.journal, request.summarising);
  try {
    const id = await session.write((writing) => {
      if (redacted.length > 0) writing.notices.push(`redacted in the recorded command: ${redacted.join(', ')}`);
      const trial = draftStart(writing, request, start, code, environment, repeating?.original);
      // Noted before the journal has it, so that there is no moment at which a kill leaves a trial with no folder.
      folder.note({ trial });
      return trial;
    });
    return { id, place, folder, products, isRerun: repeating !== undefined };
  } catch (error) {
    folder.remove();
    throw error;
  }
}
