import { firstLine, shortId } from '../format/text.js';
import { stateOf, trialId } from '../reasoning/citing.js';
import { isPruned, rulingOn } from '../reasoning/courses.js';
import type { Investigation } from '../reasoning/investigation.js';
import { listed, NONE } from '../reasoning/store/store.js';
import type { Move, Trial } from '../reasoning/tables.js';
import { endOf, type Start, startOf } from '../reasoning/trial.js';

/** Files that older runs than these wrote have long been committed, ignored or removed. */
const RECENT_TRIALS = 500;

/** The digests of what recent runs wrote, by path. */
export function earlierOutputs(tree: Investigation): Map<string, Set<string>> {
  const outputs = new Map<string, Set<string>>();
  for (let trial = Math.max(0, tree.trials.length - RECENT_TRIALS); trial < tree.trials.length; trial++) {
    for (const { path, digest, unchanged } of endOf(tree, trial).outputs) {
      if (!unchanged) outputs.set(path, (outputs.get(path) ?? new Set<string>()).add(digest));
    }
  }
  return outputs;
}

const invocationKey = ({ argv, folder, inputs }: Start): string =>
  JSON.stringify([argv, folder, inputs.map(({ digest }) => digest).sort()]);

/** The newest trial of the same content, arguments and inputs. One on an abandoned line comes before any other. */
export function sameRun(tree: Investigation, content: string, start: Start): Trial | undefined {
  const { commits, labels, trials } = tree;
  const label = labels.find(content);
  if (label === NONE) return undefined;
  const candidates = commits.content
    .rowsWith(label)
    .flatMap((row) => listed(commits.lastTrial.at(row), trials.earlierOfCommit));
  const key = invocationKey(start);
  const isSame = (trial: Trial) => invocationKey(startOf(tree, trial)) === key;
  return (
    candidates.findLast((trial) => isPruned(tree, trials.attempt.at(trial)) && isSame(trial)) ??
    candidates.findLast(isSame)
  );
}

/** Who ended the line that a move is on, and why. */
export function abandonment(tree: Investigation, move: Move): string | undefined {
  if (!isPruned(tree, move)) return undefined;
  const decision = rulingOn(tree, move);
  const how = tree.courseOf(decision) === 'abandon' ? 'abandoned' : 'superseded';
  return `${how} by ${tree.nameOf(decision)}: ${firstLine(tree.proseOf(decision), 200)}`;
}

export function repeatWarning(tree: Investigation, trial: Trial, env: string): string {
  const attempt = tree.trials.attempt.at(trial);
  const ended = abandonment(tree, attempt);
  const elsewhere =
    tree.log.payloadOf<'trial'>(tree.trials.event.at(trial)).env === env ? '' : ', in another environment';
  const what = `${tree.nameOf(attempt)} (trial ${shortId(trialId(tree, trial))}, ${stateOf(tree, trial)}${elsewhere})`;
  return `warning: the same code and invocation already ran as ${what}${ended ? `, on a line that was ${ended}` : ''}`;
}
