// Builds the sample investigation in ./demo, or in the folder given, and shows its outline.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { bundle, root } from './bundle.js';

const cwd = resolve(process.argv[2] ?? join(root, 'demo'));
const bin = join(cwd, '.git', 'demo-bin');
if (existsSync(cwd) && !existsSync(bin)) {
  console.error(`${cwd} exists and is not an earlier demo. Give another folder.`);
  process.exit(2);
}

await bundle();
rmSync(cwd, { recursive: true, force: true });
execFileSync('git', ['init', '-q', '--initial-branch=main', cwd]);
mkdirSync(bin);
symlinkSync(join(root, 'bin', 'git-somatize.cjs'), join(bin, 'git-somatize'));

// The demo has its own author, and none of the user's hooks or signing.
const settings = join(bin, 'gitconfig');
writeFileSync(settings, '[user]\nname = Demo\nemail = demo@example.org\n');
const env = { ...process.env, PATH: bin + delimiter + process.env.PATH, GIT_CONFIG_GLOBAL: settings };
execFileSync('sh', [join(root, 'fixtures', 'sample', 'investigate.sh')], { cwd, env, stdio: 'pipe' });
execFileSync('git', ['somatize', 'moves'], { cwd, env, stdio: 'inherit' });
console.log(`\nTo look around:\n  export PATH="${bin}:$PATH"; cd "${cwd}"; git somatize status`);
