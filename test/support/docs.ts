import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './sandbox.js';

export const page = (path) => readFileSync(join(root, path), 'utf8');

/** A page's fenced blocks, in order. */
export const blocksOf = (path) =>
  [...page(path).matchAll(/^```(\w+)\n([^]*?)^```$/gm)].map(([, language, text]) => ({ language, text }));

export const blocksIn = (path, wanted) =>
  blocksOf(path).flatMap(({ language, text }) => (language === wanted ? [text] : []));
