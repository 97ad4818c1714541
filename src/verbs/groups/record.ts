export const record = {
  run: () => import('../run.js'),
  rerun: () => import('../rerun.js'),
  trials: () => import('../trials.js'),
  plot: () => import('../plot.js'),
  data: () => import('../data.js'),
};
