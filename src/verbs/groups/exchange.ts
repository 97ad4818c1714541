export const exchange = {
  export: () => import('../export.js'),
  import: () => import('../import.js'),
};
