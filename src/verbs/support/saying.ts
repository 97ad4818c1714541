import { type ClaimKind } from '../../claims/claim.js';
import type { Paint } from '../../drawing/paint.js';
import { edgeInWords } from '../../drawing/words.js';
import { Refusal } from '../../format/refusal.js';
import type { EdgeVerb } from '../../format/vocabulary.js';
import type { Investigation } from '../../reasoning/investigation.js';
import { type EdgeRow, edgeRow } from '../../reasoning/rows.js';
import { type Standing, standingOf } from '../../reasoning/standing.js';
import type { Move } from '../../reasoning/tables.js';
import { flag, moveList } from './fields.js';
import type { Writing } from './writing.js';

export const edgeOptions = {
  partly: flag('it settles only part of the matter'),
  about: moveList('the lines where it holds; everywhere if none is given'),
};

/** Moves that replaced each other would all be superseded, with nothing left standing. */
function refuseCircularReplacement(tree: Investigation, from: Move, to: Move): void {
  if (tree.sourcesOf(from, 'supersedes').length + tree.sourcesOf(from, 'corrects').length === 0) return;
  const replaced = new Set([to]);
  for (const move of replaced) {
    for (const verb of ['supersedes', 'corrects'] as const)
      for (const older of tree.targetsOf(move, verb)) replaced.add(older);
  }
  if (from === to || !replaced.has(from)) return;
  const [newer, older] = tree.namesOf([to, from]);
  throw new Refusal('cycle', `${newer} already replaces ${older}: that is a cycle`, 'Retract that edge first.');
}

const SETTLING = ['validates', 'refutes'] as const;

/** A result within the noise must not pass for a verdict. Call it once the finding has its wording and its edges. */
export function refuseInconclusiveVerdict(tree: Investigation, finding: Move, kind: ClaimKind | undefined): void {
  for (const verb of kind === 'inconclusive' ? SETTLING : []) {
    const [hypothesis] = tree.namesOf(tree.targetsOf(finding, verb));
    if (hypothesis === undefined) continue;
    throw new Refusal(
      'wrong-pairing',
      `${tree.nameOf(finding)} cannot be inconclusive and say that it ${verb} ${hypothesis}`,
      `Leave that edge out, or retract it, and ${hypothesis} stays as it is. If the evidence does settle it, give another --kind.`,
    );
  }
}

/** Writes an edge, and gives its link. */
export function say(
  writing: Writing,
  from: Move,
  says: EdgeVerb,
  to: Move,
  how?: { partly: boolean; about: string[] },
): number {
  const { tree, draft } = writing;
  if (says === 'supersedes' || says === 'corrects') refuseCircularReplacement(tree, from, to);
  const payload = { says, to: tree.idOf(to), partly: how?.partly || undefined, scope: how && writing.ids(how.about) };
  return tree.log.subject.at(draft.add({ kind: 'says', ref: tree.idOf(from), payload }));
}

/** An edge as written, and how its target stands now. */
export interface Said extends EdgeRow {
  standing: Standing | null;
}

export const said = (tree: Investigation, link: number): Said => ({
  ...edgeRow(tree, link),
  standing: standingOf(tree, tree.links.to.at(link)) ?? null,
});

export const saidLine = (edge: Said, paint: Paint): string =>
  `${edge.from} ${edgeInWords(edge)}` +
  (edge.withdrawn ? paint.alarm(` (withdrawn: ${edge.withdrawn_by})`) : '') +
  (edge.standing ? `: ${edge.to} is ${paint.strong(edge.standing)}` : '');
