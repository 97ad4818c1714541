import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { leanInk } from './lean-ink.js';
import { writeNotices } from './notices.js';
import { pageScript } from './page-script.js';
import { declarations } from './reference/declarations.js';
import { manualPage } from './reference/manual.js';

export const root = fileURLToPath(new URL('..', import.meta.url));
const stamp = join(root, 'dist', 'build-id');

function digestOfSource() {
  const hash = createHash('sha256').update(readFileSync(join(root, 'package.json')));
  for (const folder of ['src', 'scripts']) {
    for (const file of readdirSync(join(root, folder), { recursive: true }).sort()) {
      if (/\.\w+$/.test(file)) hash.update(file).update(readFileSync(join(root, folder, file)));
    }
  }
  return hash.digest('hex').slice(0, 16);
}

/** Builds the command, the library and the manual page, unless they are up to date. */
export async function bundle() {
  const id = digestOfSource();
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === id) return;
  rmSync(join(root, 'dist'), { recursive: true, force: true });
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  const modules = [];
  const common = {
    cwd: root,
    platform: 'node',
    resolve: { alias: { pako: join(root, 'src/git/inflate.ts') } },
    // yargs has one use of import.meta.resolve, on a path that is never taken here.
    checks: { emptyImportMeta: false, bundlerTimings: false },
    transform: {
      target: 'node20.19',
      define: {
        SOMATIZE_BUILD: JSON.stringify(id),
        SOMATIZE_VERSION: JSON.stringify(version),
        'process.env.NODE_ENV': '"production"',
        'process.env.DEV': '"false"',
      },
    },
    plugins: [pageScript((ids) => modules.push(...ids))],
  };
  const built = await build([
    {
      // CommonJS, because Node 20 starts its ES module loader more slowly than all of this runs.
      ...common,
      input: { main: 'src/cli/main.ts' },
      plugins: [...common.plugins, leanInk()],
      output: {
        dir: 'dist/cli',
        format: 'cjs',
        entryFileNames: '[name].cjs',
        chunkFileNames: '[name]-[hash].cjs',
        comments: false,
        dynamicImportInCjs: false,
        // One character beyond ASCII makes a whole file slower to decode, and twice as large in memory.
        charset: 'ascii',
        // What most commands need is one file: each further file costs as much as 20 KB of code.
        codeSplitting: {
          groups: [
            { name: 'core', test: /src.(?!cli.main)/, tags: ['$initial'] },
            { name: 'common', test: /src.(?!cli.main)/, minShareCount: 8 },
          ],
        },
      },
    },
    { ...common, input: 'src/cli/launch.ts', output: { file: 'dist/cli/launch.cjs', format: 'cjs', comments: false } },
    {
      ...common,
      input: { index: 'src/index.ts' },
      output: { dir: 'dist/lib', format: 'esm', comments: false },
    },
  ]);
  for (const { output } of built) modules.push(...output.flatMap((chunk) => chunk.moduleIds ?? []));
  writeNotices(join(root, 'dist', 'THIRD-PARTY-NOTICES'), modules);
  mkdirSync(join(root, 'dist', 'man'));
  writeFileSync(join(root, 'dist', 'man', 'git-somatize.1'), manualPage(declarations()));
  writeFileSync(stamp, id);
}
