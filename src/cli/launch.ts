import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { ifPossible } from '../format/possible.js';
import { replaceFile } from '../journal/files.js';

// Compiling the bundle costs half as much again as starting Node. So V8's compiled code is kept beside the bundle, a
// file for each command, wherever that can be written. Node 22 has this built in; Node 20 does not.

type Compiled = Map<string, Buffer>;

/** V8 trusts what it is given, so the file is checksummed: its sum, a JSON line of chunk sizes, then the chunks. */
function readCompiled(path: string): Compiled | undefined {
  const bytes = readFileSync(path);
  if (bytes.readUInt32LE(0) !== crc32(bytes.subarray(4))) return undefined;
  let at = bytes.indexOf('\n', 4) + 1;
  const sizes = JSON.parse(bytes.toString('utf8', 4, at)) as [string, number][];
  return new Map(sizes.map(([chunk, size]) => [chunk, bytes.subarray(at, (at += size))]));
}

function writeCompiled(path: string, compiled: () => Compiled): void {
  replaceFile(path, () => {
    const chunks = [...compiled()];
    const sizes = JSON.stringify(chunks.map(([chunk, code]) => [chunk, code.length]));
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(`${sizes}\n`), ...chunks.map(([, code]) => code)]);
    bytes.writeUInt32LE(crc32(bytes.subarray(4)), 0);
    return bytes;
  });
}

/** Runs `git somatize` with the words after it, and exits. */
export async function launch(words: string[]): Promise<never> {
  const command = /^[a-z]{1,16}$/.test(words[0] ?? '') ? words[0]! : 'bare';
  const path = join(__dirname, 'compiled', `${command}-${process.versions.v8}-${process.arch}`);
  const compiled = ifPossible(() => readCompiled(path)) ?? new Map<string, Buffer>();
  const loaded = new Map<string, { script: Script; exports: object }>();

  function load(chunk: string): unknown {
    // eslint-disable-next-line @typescript-eslint/no-require-imports
    if (!/^\.\/.*\.cjs$/.test(chunk)) return require(chunk);
    if (loaded.has(chunk)) return loaded.get(chunk)!.exports;
    const filename = join(__dirname, chunk);
    const source = `(function (exports, require, module, __filename, __dirname) {${readFileSync(filename, 'utf8')}\n})`;
    const module = { script: new Script(source, { filename, cachedData: compiled.get(chunk) }), exports: {} };
    loaded.set(chunk, module);
    (module.script.runInThisContext() as (...scope: unknown[]) => void)(
      module.exports,
      load,
      module,
      filename,
      __dirname,
    );
    return module.exports;
  }

  const status = await (load('./main.cjs') as typeof import('./main.js')).main(words);
  if (status === 0 && [...loaded].some(([, { script }]) => script.cachedDataRejected !== false)) {
    const fresh = () => [...loaded].map(([chunk, { script }]) => [chunk, script.createCachedData()] as const);
    ifPossible(() => writeCompiled(path, () => new Map([...compiled, ...fresh()])));
  }
  process.exit(status);
}
