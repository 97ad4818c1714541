// npm runs this before it packs, and when it installs from a folder or a git URL.
import './dependencies.js';
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { join, sep } from 'node:path';

await import('./build.js');
const { root } = await import('./bundle.js');

// Installing globally from a git URL, npm links the package's place to its temporary clone, unpacks through that link,
// and then deletes the clone. An empty folder in the link's place makes the files land where they stay.
const { npm_config_global: global, npm_config_global_prefix: prefix } = process.env;
if (global === 'true' && prefix && root.includes(`${sep}git-clone`)) {
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'git-somatize');
  if (lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink() && realpathSync(place) === realpathSync(root)) {
    unlinkSync(place);
    mkdirSync(place);
  }
}
