import type { FileChange } from '../../git/trees.js';
import { declaresStages, type Graph } from '../probe/graph.js';
import type { Prober } from '../probe/prober.js';
import { type Finding, MEANINGS } from './findings.js';
import { compareGraphs, type GraphDiff } from './graphs.js';

export interface CommitDiff extends GraphDiff {
  /** Where the nodes came from. With no probe, each file is one. */
  probe: 'command' | 'dvc' | 'files';
}

const EMPTY: Graph = { nodes: [], unreadable: {} };

/** A project that only keeps its data in DVC says nothing of its code. */
const hasStages = (graph: Graph | null): boolean =>
  graph !== null && (graph.nodes.some(({ settings }) => settings.cmd) || Object.keys(graph.unreadable).length > 0);

function findingFor({ path, change }: FileChange): Finding {
  if (change === 'modified') return path.endsWith('.dvc') ? 'RESETTLED' : 'CHANGED';
  return change === 'added' ? 'ADDED' : 'GONE';
}

function byFiles(files: FileChange[]): CommitDiff {
  const nodes = files.map((file) => {
    const finding = findingFor(file);
    return { node: file.path, findings: [finding], why: [{ finding, means: MEANINGS[finding], causes: [] }] };
  });
  const edit = nodes.filter(({ findings }) => findings[0] !== 'RESETTLED').map(({ node }) => node);
  return { probe: 'files', nodes, edit, not_comparable: edit, warnings: [] };
}

/** What the edit from one commit to another did. `files` are those that differ between them. */
export async function compareCommits(
  prober: Prober | undefined,
  before: string,
  after: string,
  files: FileChange[],
): Promise<CommitDiff> {
  if (!prober) return byFiles(files);
  const newer = await prober.graphOf(after);
  if (!prober.command && !newer && !files.some(({ path }) => declaresStages(path))) prober.hasNone(before);
  const older = files.length === 0 ? newer : await prober.graphOf(before);
  if (!prober.command && !hasStages(older) && !hasStages(newer)) return byFiles(files);
  const diff = compareGraphs(older ?? EMPTY, newer ?? EMPTY);
  // The same files are the same code, whether or not the probe can fingerprint it.
  return { probe: prober.command ? 'command' : 'dvc', ...diff, ...(files.length === 0 && { nodes: [] }) };
}
