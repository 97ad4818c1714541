import type { Verb } from './support/verb.js';

/** Every verb by name, under its heading in the help. A command loads only its own. */
const GROUPS = {
  'Write the reasoning': {
    ask: () => import('./ask.js'),
    suppose: () => import('./suppose.js'),
    tried: () => import('./tried.js'),
    found: () => import('./found.js'),
    decide: () => import('./decide.js'),
    apply: () => import('./apply.js'),
  },
  Link: {
    hang: () => import('./hang.js'),
    says: () => import('./says.js'),
    combines: () => import('./combines.js'),
    cite: () => import('./cite.js'),
    retract: () => import('./retract.js'),
  },
  Correct: {
    reword: () => import('./reword.js'),
    rename: () => import('./rename.js'),
    withdraw: () => import('./withdraw.js'),
    restore: () => import('./restore.js'),
  },
  'Judge commits': {
    note: () => import('./note.js'),
    verdict: () => import('./verdict.js'),
    keep: () => import('./keep.js'),
  },
  Read: {
    moves: () => import('./moves.js'),
    show: () => import('./show.js'),
    here: () => import('./here.js'),
    why: () => import('./why.js'),
    search: () => import('./search.js'),
    status: () => import('./status.js'),
    go: () => import('./go.js'),
  },
  'Run and compare': {
    run: () => import('./run.js'),
    rerun: () => import('./rerun.js'),
    trials: () => import('./trials.js'),
    plot: () => import('./plot.js'),
    data: () => import('./data.js'),
    diff: () => import('./diff.js'),
    log: () => import('./log.js'),
  },
  Share: {
    init: () => import('./init.js'),
    uninstall: () => import('./uninstall.js'),
    push: () => import('./push.js'),
    pull: () => import('./pull.js'),
    sync: () => import('./sync.js'),
    unpin: () => import('./unpin.js'),
    doctor: () => import('./doctor.js'),
  },
  Trust: {
    head: () => import('./head.js'),
    verify: () => import('./verify.js'),
    review: () => import('./review.js'),
    policy: () => import('./policy.js'),
    check: () => import('./check.js'),
    refusals: () => import('./refusals.js'),
    export: () => import('./export.js'),
    import: () => import('./import.js'),
  },
  See: {
    draw: () => import('./draw.js'),
  },
  'Work with agents': {
    brief: () => import('./brief.js'),
    take: () => import('./take.js'),
    release: () => import('./release.js'),
    order: () => import('./order.js'),
  },
};

type Together<Union> = (Union extends unknown ? (each: Union) => void : never) extends (all: infer All) => void
  ? All
  : never;

export type Loaders = Together<(typeof GROUPS)[keyof typeof GROUPS]>;

const LOADERS = new Map(
  Object.values(GROUPS).flatMap((group) => Object.entries(group)) as [string, () => Promise<unknown>][],
);

export const VERB_NAMES = [...LOADERS.keys()];

export const loadVerb = async (name: string): Promise<Verb | undefined> =>
  ((await LOADERS.get(name)?.()) as { default: Verb } | undefined)?.default;

export interface Group {
  heading: string;
  verbs: { name: string; verb: Verb }[];
}

/** For help, completion and the manual. */
export const loadGroups = (): Promise<Group[]> =>
  Promise.all(
    Object.entries(GROUPS).map(async ([heading, group]) => ({
      heading,
      verbs: await Promise.all(Object.keys(group).map(async (name) => ({ name, verb: (await loadVerb(name))! }))),
    })),
  );
