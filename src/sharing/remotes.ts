import type { Config } from '../git/config.js';

/** A remote that was set up: the only kind that is ever sent anything. */
export interface Remote {
  name: string;
  /** Where its journals are fetched to, such as `refs/somatize-remotes/origin/`. A renamed remote keeps the old one. */
  namespace: string;
}

export const OURS = 'refs/somatize/';
export const TRACKING = 'refs/somatize-remotes/';
const NAMED_TREES = `${OURS}trees/`;

// The wildcard takes in the named trees, and lets a fetch succeed where the remote has no journal yet.
export const refspecOf = ({ namespace }: Remote): string => `+${OURS}tree*:${namespace}tree*`;
const REFSPEC = /^\+refs\/somatize\/tree\*:(refs\/somatize-remotes\/.+\/)tree\*$/;

/** Whether one side of a refspec takes in a ref. */
export function covers(side: string, ref: string): boolean {
  const [start, end] = side.replace(/^\+/, '').split('*');
  return end === undefined ? start === ref : ref.startsWith(start!) && ref.endsWith(end);
}

export const trackingRefOf = ({ namespace }: Remote, ref: string): string => namespace + ref.slice(OURS.length);

/** In the order they were added. */
export const remoteNames = (config: Config): string[] =>
  config.keys().flatMap((key) => (key.startsWith('remote.') && key.endsWith('.url') ? key.slice(7, -4) : []));

export const remotesSetUp = (config: Config): Remote[] =>
  remoteNames(config).flatMap((name) => {
    const [namespace] = config.all(`remote.${name}.fetch`).flatMap((refspec) => REFSPEC.exec(refspec)?.[1] ?? []);
    return namespace ? { name, namespace } : [];
  });

export const ifSetUp = (config: Config, name: string | undefined): Remote | undefined =>
  remotesSetUp(config).find((remote) => remote.name === name);

/** The remote that this repository was cloned from, whatever it is called: the first that a branch follows. */
export function homeRemote(config: Config): string | undefined {
  const names = remoteNames(config);
  const followed = config.keys().flatMap((key) => (/^branch\..+\.remote$/.test(key) ? config.all(key) : []));
  return names.find((name) => followed.includes(name)) ?? names[0];
}

/** The remote as it is, or would be, set up. A renamed one may still use the namespace of that name. */
export function remoteNamed(config: Config, name: string): Remote {
  const others = remotesSetUp(config);
  let namespace = `${TRACKING}${name}/`;
  for (let count = 2; others.some((other) => other.namespace === namespace); count++) {
    namespace = `${TRACKING}${name}-${count}/`;
  }
  return ifSetUp(config, name) ?? { name, namespace };
}

/** The setting that lists the named trees which a remote is sent. It follows the remote through a rename. */
export const sharedTreesKey = (remote: string): string => `remote.${remote}.somatizetree`;

/** The refs of the trees that a remote is sent. */
export const treesSharedWith = (config: Config, { name }: Remote): string[] => [
  `${OURS}tree`,
  ...config.all(sharedTreesKey(name)).map((tree) => NAMED_TREES + tree),
];

/** The tree's name, or nothing for the default one. */
export const treeNameOf = (ref: string): string | undefined =>
  ref.startsWith(NAMED_TREES) ? ref.slice(NAMED_TREES.length) : undefined;
