export const write = {
  ask: () => import('../ask.js'),
  suppose: () => import('../suppose.js'),
  tried: () => import('../tried.js'),
  found: () => import('../found.js'),
  decide: () => import('../decide.js'),
  apply: () => import('../apply.js'),
};

export const link = {
  hang: () => import('../hang.js'),
  says: () => import('../says.js'),
  combines: () => import('../combines.js'),
  cite: () => import('../cite.js'),
  retract: () => import('../retract.js'),
};

export const correct = {
  reword: () => import('../reword.js'),
  rename: () => import('../rename.js'),
  withdraw: () => import('../withdraw.js'),
  restore: () => import('../restore.js'),
};

export const commits = {
  note: () => import('../note.js'),
  verdict: () => import('../verdict.js'),
  keep: () => import('../keep.js'),
};

export const read = {
  moves: () => import('../moves.js'),
  show: () => import('../show.js'),
  here: () => import('../here.js'),
  why: () => import('../why.js'),
  search: () => import('../search.js'),
  status: () => import('../status.js'),
  go: () => import('../go.js'),
};

export const chain = {
  head: () => import('../head.js'),
  verify: () => import('../verify.js'),
};
