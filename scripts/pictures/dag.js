// Makes the README's picture of the DAG from the sample investigation.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root } from '../bundle.js';

// One line of the investigation, since the whole is too wide to read in a README.
const [move, title] = ['weak-hash', 'Is the hash to blame for the false hits?'];

const folder = mkdtempSync(join(tmpdir(), 'somatize-picture-'));
const [cwd, images] = [join(folder, 'demo'), join(root, 'docs', 'images')];
try {
  execFileSync(process.execPath, [join(root, 'scripts', 'demo.js'), cwd]);
  mkdirSync(images, { recursive: true });
  const draw = ['draw', move, '--title', title, '-o', join(images, 'dag.svg')];
  execFileSync(process.execPath, [join(root, 'bin', 'git-somatize.cjs'), ...draw], { cwd, stdio: 'inherit' });
} finally {
  rmSync(folder, { recursive: true, force: true });
}
