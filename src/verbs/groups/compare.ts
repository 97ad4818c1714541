export const compare = {
  diff: () => import('../diff.js'),
  log: () => import('../log.js'),
};
