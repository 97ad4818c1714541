export const record = {
  run: () => import('../run.js'),
};
