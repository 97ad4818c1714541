// Rewrites docs/commands.md, and the keys in docs/tui.md, from the declarations in the source.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle, root } from './bundle.js';
import { declarations } from './reference/declarations.js';
import { commandsPage, withKeys } from './reference/markdown.js';

await bundle();
const declared = declarations();
const tui = join(root, 'docs', 'tui.md');
writeFileSync(join(root, 'docs', 'commands.md'), commandsPage(declared));
writeFileSync(tui, withKeys(readFileSync(tui, 'utf8'), declared));
