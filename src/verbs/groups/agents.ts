export const agents = {
  brief: () => import('../brief.js'),
  take: () => import('../take.js'),
  release: () => import('../release.js'),
  order: () => import('../order.js'),
};
