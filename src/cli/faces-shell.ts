import type { Face } from './faces.js';

export const shellFaces: Record<string, Face> = {};
