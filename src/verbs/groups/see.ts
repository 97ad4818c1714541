export const see = {
  draw: () => import('../draw.js'),
};
