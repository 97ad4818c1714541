import type { TreeFile } from '../../git/trees.js';
import { valueNamed } from '../../reasoning/spread.js';

/** Things by name, each as text or as a digest. Only equality is ever asked of them. */
export type Parts = Record<string, string>;

/** One step of a pipeline at one commit. Plain data, so that it can be cached. */
export interface ProbedNode {
  name: string;
  /** The file that declares it. */
  file?: string;
  /** The nodes it reads from, in order. */
  after: string[];
  /** What it is and how it is set up: class or command, and arguments. */
  settings: Parts;
  /** Its code. Absent where the probe does not know. */
  code?: Parts;
  /** Frozen weights and data versions. */
  state: Parts;
  salt?: string;
  /** Whether its results are kept and reused. */
  cached: boolean;
  /** It runs once for each item, so its results have no names until it runs. */
  mapped?: boolean;
  /** It is never run again, whatever changes above it. */
  frozen?: boolean;
  /** Present where commits also record how the node was last run. Empty if it never was. */
  lastRun?: LastRun;
  /** Files that its command names and that it does not declare. */
  undeclared?: Parts;
  /** Files of settings that could not be read. */
  opaque?: Parts;
}

export interface LastRun {
  /** The digests recorded then, by path. */
  inputs: Parts;
  outputs: Parts;
  /** What is no longer as it was then, and how, in words. */
  outdated: Parts;
  /** The inputs whose digests git alone can neither confirm nor refute. */
  unconfirmed: string[];
}

export interface Graph {
  nodes: ProbedNode[];
  /** Files of declarations that could not be read, and why. */
  unreadable: Parts;
  /** Whatever the probe says of where the nodes run. */
  environment?: Parts;
  /** The metrics that the commit itself holds. */
  values?: Record<string, number>;
}

/** The files of one commit. */
export interface CommitFiles {
  listing: TreeFile[];
  /** The blobs with these ids, in the same order. */
  read(ids: string[]): Promise<Uint8Array[]>;
}

export const partOf = (parts: Parts | undefined, name: string): string | undefined => parts && valueNamed(parts, name);

/** Whether DVC reads stages or data from a file of this name. */
export const declaresStages = (path: string): boolean => /(?:^|\/)dvc\.yaml$|[^/]\.dvc$/.test(path);

/** The nodes whose last run was not of the code and settings that the commit has. */
export const outdatedIn = ({ nodes }: Graph): string[] =>
  nodes.filter(({ lastRun }) => Object.keys(lastRun?.outdated ?? {}).length > 0).map(({ name }) => name);
