import { byText, someOf } from '../../format/text.js';
import { type Graph, outdatedIn, partOf, type ProbedNode } from '../probe/graph.js';
import { changeInWords, changesBetween } from './changes.js';
import { type Causes, causesOf, differences, type Finding, MEANINGS } from './findings.js';

const FINDINGS = Object.keys(MEANINGS) as Finding[];
const EDITS: Finding[] = ['ADDED', 'GONE', 'CHANGED', 'STALE'];

export interface NodeDiff {
  node: string;
  findings: Finding[];
  /** For each finding, what it means and what caused it. */
  why: { finding: Finding; means: string; causes: string[] }[];
}

export interface GraphDiff {
  nodes: NodeDiff[];
  /** The nodes that somebody edited. */
  edit: string[];
  /** The nodes whose results on the two sides are not results of the same thing. */
  not_comparable: string[];
  warnings: string[];
}

/** Makes a search for the nodes strictly below some others, each with one of those that it is below. */
function searchBelow(nodes: ProbedNode[]) {
  const readers = new Map(nodes.map(({ name }) => [name, [] as string[]]));
  for (const { name, after } of nodes) for (const source of after) readers.get(source)?.push(name);
  return (roots: string[]): Map<string, string> => {
    const below = new Map<string, string>();
    const pending = roots.map((root) => [root, root] as const);
    for (const [node, root] of pending) {
      for (const reader of readers.get(node) ?? []) {
        if (below.has(reader) || reader === root) continue;
        below.set(reader, root);
        pending.push([reader, root]);
      }
    }
    return below;
  };
}

function loneCauses({ file = '' }: ProbedNode, finding: 'ADDED' | 'GONE', other: Graph): Causes {
  const hidden = partOf(other.unreadable, file) !== undefined;
  return hidden ? { UNKNOWN: [`${file} cannot be read on one side`] } : { [finding]: [''] };
}

function warningsOf(before: Graph, after: Graph, stale: Set<string>): string[] {
  const still = new Set(outdatedIn(after).filter((name) => !stale.has(name)));
  const was = outdatedIn(before).filter((name) => !still.has(name));
  const environment = changesBetween(before.environment, after.environment).map(changeInWords);
  return [
    ...Object.entries({ ...before.unreadable, ...after.unreadable }).map(
      ([file, why]) => `${file} cannot be read: ${why}`,
    ),
    ...(still.size > 0 ? [`already stale: ${someOf([...still], 3)}`] : []),
    ...(was.length > 0 ? [`stale on the older side, whose results are of earlier code: ${someOf(was, 3)}`] : []),
    ...(environment.length > 0 ? [`the environment differs (${someOf(environment, 3)})`] : []),
  ];
}

/** What an edit did, node by node. Nodes that it left alone are omitted. */
export function compareGraphs(before: Graph, after: Graph): GraphDiff {
  const older = new Map(before.nodes.map((node) => [node.name, node]));
  const own = new Map(
    after.nodes.flatMap((node) =>
      older.has(node.name) ? [[node.name, differences(older.get(node.name)!, node)] as const] : [],
    ),
  );
  const below = searchBelow(after.nodes.map((node) => (own.get(node.name)?.held ? { ...node, after: [] } : node)));
  const fromAndBelow = (names: string[]) => new Set([...names, ...below(names).keys()]);
  const where = (holds: (name: string, node: ProbedNode) => unknown) =>
    after.nodes.filter((node) => holds(node.name, node)).map(({ name }) => name);
  const renamed = fromAndBelow(where((name) => own.get(name)?.renamed ?? true));
  const unnamed = fromAndBelow(where((name, { mapped }) => mapped || older.get(name)?.mapped));

  const found = new Map(before.nodes.map((node) => [node.name, loneCauses(node, 'GONE', after)]));
  for (const node of after.nodes) {
    const [old, differs] = [older.get(node.name), own.get(node.name)];
    const moved = differs?.held ? [] : node.after.filter((name) => renamed.has(name));
    const alone = () => ({ ...loneCauses(node, 'ADDED', before), STALE: Object.values(node.lastRun?.outdated ?? {}) });
    found.set(node.name, old && differs ? causesOf(old, node, differs, moved, unnamed.has(node.name)) : alone());
  }
  const stale = where((name) => found.get(name)!.STALE?.length);
  for (const [name, root] of below(stale)) found.get(name)!.SUSPECT = [`it is below ${root}`];

  const nodes = [...found].flatMap(([node, causes]): NodeDiff[] => {
    const findings = FINDINGS.filter((finding) => causes[finding]?.length);
    const why = findings.map((finding) => ({
      finding,
      means: MEANINGS[finding],
      causes: causes[finding]!.filter(Boolean),
    }));
    return findings.length > 0 ? [{ node, findings, why }] : [];
  });
  nodes.sort((a, b) => byText(a.node, b.node));
  const edit = nodes
    .filter(({ findings }) => findings.some((finding) => EDITS.includes(finding)))
    .map(({ node }) => node);
  const reached = fromAndBelow(edit);
  const not_comparable = nodes.map(({ node }) => node).filter((node) => reached.has(node));
  return { nodes, edit, not_comparable, warnings: warningsOf(before, after, new Set(stale)) };
}
