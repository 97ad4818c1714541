import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const json = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));

function isInstalled(name, locked) {
  const folder = `node_modules/${name}`;
  return (
    existsSync(join(root, folder, 'package.json')) && json(folder, 'package.json').version === locked[folder].version
  );
}

// Run or imported, this installs the locked packages unless they are there. The flags undo what a global or production
// install of this package would otherwise hand down.
const { packages } = json('package-lock.json');
if (!Object.keys(packages[''].devDependencies).every((name) => isInstalled(name, packages))) {
  const flags =
    '--ignore-scripts --include=dev --include=optional --global=false --location=project --dry-run=false --prefix=.';
  execSync(`npm ci ${flags} --no-audit --no-fund`, { cwd: root, stdio: ['ignore', 2, 2] });
}
