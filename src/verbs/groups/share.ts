export const share = {
  init: () => import('../init.js'),
  uninstall: () => import('../uninstall.js'),
  push: () => import('../push.js'),
  pull: () => import('../pull.js'),
  sync: () => import('../sync.js'),
  unpin: () => import('../unpin.js'),
  doctor: () => import('../doctor.js'),
};
