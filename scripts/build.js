import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { dts } from 'rolldown-plugin-dts';
import { bundle, root } from './bundle.js';

await bundle();

// One file of declarations, which needs no other package's. Bundling changed source removes it.
if (!existsSync(join(root, 'dist', 'types', 'index.d.ts'))) {
  await build({
    cwd: root,
    input: { index: 'src/index.ts' },
    platform: 'node',
    checks: { bundlerTimings: false },
    plugins: [dts({ emitDtsOnly: true, eager: true })],
    output: { dir: 'dist/types', format: 'esm' },
  });
}
