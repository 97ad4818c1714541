import type { Face } from './faces.js';

export const hookFaces: Record<string, Face> = {
  hook: { load: () => import('./hooks/main.js') },
};
