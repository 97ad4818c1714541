import { fstatSync, readFileSync, type Stats } from 'node:fs';
import { findCredential } from '../format/credentials.js';
import { ifPossible } from '../format/possible.js';
import { type Change, onDisk, statsOf } from '../git/snapshot.js';
import { hashFile, isUnder } from './paths.js';

const LARGEST_FILE = 2 ** 20;
/** A data set or an environment that nobody ignored is not code. */
const MOST = { files: 2000, bytes: 64 * 2 ** 20 };

const CREDENTIAL_FILE =
  /(?:^|\/)(?:\.env(?:\.(?!example$|sample$|template$)[^/]*)?|[^/]*\.(?:env|pem|key|p12|pfx|jks|keystore|ppk|kdbx|token|tfstate|tfvars)|\.envrc|[._]netrc|\.(?:npmrc|pypirc|pgpass|htpasswd|git-credentials|s3cfg|boto)|id_(?:rsa|dsa|ecdsa|ed25519)\w*|\.?(?:credentials?|secrets?|passwords?|token|api[_-]?keys?|kaggle|client_secret[^/]*|service[_-]account[^/]*)(?:\.(?:json|ya?ml|toml|ini|cfg|txt|csv))?|kubeconfig|\.(?:ssh|aws|gnupg|kube|secrets)\/.*|\.docker\/config\.json|\.dvc\/config\.local)$/i;

/** The reason for leaving out what this very run writes. */
export const OUTPUT = 'output';

export interface LeftOut {
  path: string;
  why: string;
}

/** Paths are from the top of the working tree. */
export interface Roles {
  /** What this run says that it writes. */
  outputs: string[];
  /** What it says that it reads. */
  inputs: string[];
  /** What its arguments name. */
  named: string[];
  /** The digests of what earlier runs wrote, by path. */
  earlier: Map<string, Set<string>>;
}

/** Whose output the file is, if it is one. */
function outputOf(root: string, { path, how }: Change, roles: Roles, stats: Stats): string | undefined {
  const { outputs, inputs, named, earlier } = roles;
  if (inputs.some((input) => isUnder(path, input))) return undefined;
  if (outputs.includes(path)) return OUTPUT;
  if (named.includes(path)) return undefined;
  const inOutput = outputs.some((output) => isUnder(path, output));
  // An edit to a tracked file is code even inside an output folder, unless a run is known to have made it.
  if (how === 'untracked' && inOutput) return OUTPUT;
  const known = stats.isFile() && earlier.get(path)?.has(hashFile(`${root}/${path}`));
  return !known ? undefined : inOutput ? OUTPUT : 'output of an earlier run';
}

function contentFault(root: string, change: Change): string | undefined {
  const text = ifPossible(() => readFileSync(onDisk(root, change), 'latin1'));
  if (text === undefined) return 'unreadable';
  const credential = findCredential(text);
  return credential && `holds ${credential}`;
}

/** The top folders with the most untracked files, as many of them as must go for the rest to be within bounds. */
function crowdedFolders(files: { change: Change; size: number }[]): Set<string> {
  const folders = new Map<string, number>();
  const load = (size: number) => Math.max(1 / MOST.files, size / MOST.bytes);
  for (const { change, size } of files) folders.set(topOf(change), (folders.get(topOf(change)) ?? 0) + load(size));
  let total = 0;
  return new Set(
    [...folders].sort((a, b) => a[1] - b[1]).flatMap(([top, share]) => ((total += share) > 1 ? [top] : [])),
  );
}

const topOf = ({ path }: Change): string => path.slice(0, path.indexOf('/') + 1) || path;

/** An edit to a tracked file is code, so it is taken even with a credential in it. These are the ones that have one. */
export const riskyAmong = (root: string, taken: Change[]): LeftOut[] =>
  taken.flatMap((change) => {
    const stats = change.how === 'edited' || change.how === 'added' ? statsOf(root, change) : undefined;
    const why = stats?.isFile() && stats.size <= LARGEST_FILE && contentFault(root, change);
    return why ? { path: change.path, why } : [];
  });

/** Parts uncommitted work into what a snapshot takes and what it leaves out. */
export function sortChanges(root: string, changes: Change[], roles: Roles): { taken: Change[]; leftOut: LeftOut[] } {
  // In `run … > log.txt`, the shell has made the log before the run begins.
  const streams = [1, 2].map((descriptor) => ifPossible(() => fstatSync(descriptor)));
  const faultOf = (change: Change, stats: Stats | undefined): string | undefined => {
    if (change.how === 'submodule') return 'uncommitted work inside a submodule';
    if (change.how === 'unstaged' || !stats) return undefined;
    if (streams.some((stream) => stream?.ino === stats.ino && stream.dev === stats.dev)) return OUTPUT;
    const output = outputOf(root, change, roles, stats);
    if (output) return output;
    if (change.how !== 'edited' && CREDENTIAL_FILE.test(change.path)) return 'credential file';
    if (change.how !== 'untracked') return undefined;
    return stats.isDirectory() ? 'another repository' : stats.size > LARGEST_FILE ? 'over 1 MiB' : undefined;
  };
  const taken: Change[] = [];
  const leftOut: LeftOut[] = [];
  const untracked: { change: Change; size: number }[] = [];
  for (const change of changes) {
    const stats = statsOf(root, change);
    const why = faultOf(change, stats);
    if (why) leftOut.push({ path: change.path, why });
    else if (change.how === 'untracked' && stats?.isFile()) untracked.push({ change, size: stats.size });
    else taken.push(change);
  }
  const crowded = crowdedFolders(untracked);
  for (const path of crowded) leftOut.push({ path, why: 'too much that is untracked' });
  for (const { change } of untracked) {
    if (crowded.has(topOf(change)) && !roles.named.includes(change.path)) continue;
    const why = contentFault(root, change);
    if (why) leftOut.push({ path: change.path, why });
    else taken.push(change);
  }
  return { taken, leftOut };
}
