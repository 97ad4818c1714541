import { fileURLToPath } from 'node:url';

/** A file of the installed package. This module is two folders deep in the source and in each bundle. */
export const packageFile = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
