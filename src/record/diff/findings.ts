import { someOf } from '../../format/text.js';
import { type Parts, partOf, type ProbedNode } from '../probe/graph.js';
import { changeInWords, changesBetween } from './changes.js';

/** In the order in which a node lists them. */
export const MEANINGS = {
  ADDED: 'it is new',
  GONE: 'it is no longer there',
  CHANGED: 'it was edited, so its results are another variant',
  RESETTLED: 'its data, weights or outputs moved: another trial, not another variant',
  SALTED: 'its salt changed, so it runs again as it is',
  DOWNSTREAM: 'something it reads from changed',
  STALE: 'its kept results are not those of its present code and settings',
  UNVERSIONED: 'its results are kept and its code is not followed, so an edit to it would go unnoticed',
  UNKNOWN: 'what the edit did to it cannot be told without running it',
  SUSPECT: 'it is built on stale results',
};
export type Finding = keyof typeof MEANINGS;

/** For each finding, its causes. One with no cause does not apply. */
export type Causes = Partial<Record<Finding, string[]>>;

const differing = (before?: Parts, after?: Parts): string[] => changesBetween(before, after).map(({ name }) => name);
const edited = (name: string): string => `${name} was edited`;

/** How two descriptions of one node differ, before anything above it is considered. */
export function differences(old: ProbedNode, now: ProbedNode) {
  const { lastRun } = now;
  const outputs = differing(old.lastRun?.outputs, lastRun?.outputs);
  const held = Boolean(now.frozen) && outputs.length === 0;
  const shape = ({ settings, after }: ProbedNode) => ({ ...settings, 'reads from': after.join(', ') || 'nothing' });
  const code = old.code && now.code && !held ? differing(old.code, now.code) : [];
  // Where git cannot confirm a recorded digest, one that stayed while the files changed is out of date all the same.
  const unconfirmed = new Set(lastRun?.unconfirmed);
  const leftBehind = (path: string) =>
    unconfirmed.has(path) && partOf(lastRun?.inputs, path) === partOf(old.lastRun?.inputs, path);
  const ran = lastRun ? code.filter((path) => !leftBehind(path) && partOf(lastRun.outdated, path) === undefined) : [];
  const undeclared = changesBetween(old.undeclared, now.undeclared).flatMap(({ name, before, after }) =>
    before && after && !held ? name : [],
  );
  const salt = changesBetween({ salt: old.salt ?? 'none' }, { salt: now.salt ?? 'none' });
  const causes = {
    CHANGED: held
      ? []
      : [
          ...changesBetween(shape(old), shape(now)).map(changeInWords),
          ...[...ran, ...(outputs.length > 0 ? undeclared : [])].map(edited),
        ],
    RESETTLED: differing(old.state, now.state)
      .filter((name) => !code.includes(name))
      .map((name) => `${name} is another version`),
    SALTED: salt.map(changeInWords),
  };
  const renamed = outputs.length > 0 || Object.values(causes).some((each) => each.length > 0);
  return { causes, code, unrun: code.filter(leftBehind), outputs, undeclared, held, renamed };
}
type Differences = ReturnType<typeof differences>;

/** `moved` are its predecessors whose results have other names now; with `unnamed`, its own have none in advance. */
export function causesOf(
  old: ProbedNode,
  now: ProbedNode,
  own: Differences,
  moved: string[],
  unnamed: boolean,
): Causes {
  const causes: Causes = { ...own.causes };
  const renamed = own.renamed || moved.length > 0;
  if (now.lastRun) {
    const { outdated } = now.lastRun;
    const touched = renamed || own.code.length > 0 || differing(old.lastRun?.outdated, outdated).length > 0;
    if (touched)
      causes.STALE = [...Object.values(outdated), ...own.unrun.map((path) => `${edited(path)} since it last ran`)];
    if (now.cached && own.outputs.length === 0)
      causes.UNVERSIONED = own.undeclared.map((path) => `${edited(path)}, and is not among its deps`);
  } else if (renamed) causes.CHANGED = [...own.causes.CHANGED, ...own.code.map(edited)];
  else if (old.code && now.code)
    causes.STALE = own.code.map((name) => `${edited(name)}, and its results are filed under the same key`);
  else if (old.cached || now.cached) causes.UNVERSIONED = ['the probe gives no fingerprint for it'];

  causes.UNKNOWN = differing(old.opaque, now.opaque).map((file) => `${file} changed, and cannot be read`);
  if (unnamed && renamed) causes.UNKNOWN.push('it runs item by item, or follows a node that does');
  if ([causes.CHANGED, causes.RESETTLED, causes.SALTED, causes.UNKNOWN].some((each) => each?.length)) return causes;
  if (moved.length > 0) causes.DOWNSTREAM = [`it reads from ${someOf(moved, 3)}`];
  else if (own.outputs.length > 0) causes.RESETTLED = [`it ran again, and wrote another ${someOf(own.outputs, 3)}`];
  return causes;
}
