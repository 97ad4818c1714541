export const evidence = {
  review: () => import('../review.js'),
  policy: () => import('../policy.js'),
  check: () => import('../check.js'),
  refusals: () => import('../refusals.js'),
};
