import { fileURLToPath } from 'node:url';

const ours = (file) => fileURLToPath(new URL(`../src/tui/screen/${file}`, import.meta.url));

const IN_INK = /node_modules[\\/]ink[\\/]/;

/** What Ink imports, and what it is given instead. Each of these files says why. */
const REPLACED = {
  './output.js': ours('canvas.ts'),
  './measure-text.js': ours('measure.ts'),
  'widest-line': ours('widest.ts'),
  'yoga-layout': ours('yoga.ts'),
};

/** The TUI cuts its own lines, and these take longer to load than all the rest of Ink. */
const UNUSED = ['./wrap-text.js', 'wrap-ansi'];

const FOR_DEBUGGER = /await (?:import\('\.\/devtools\.js'\)|loadPackageJson\(\))/g;

/** Fits Ink into the command's CommonJS bundle, and within the time that a first frame and a key may take. */
export function leanInk() {
  const met = new Set();
  return {
    name: 'lean-ink',
    resolveId(id, importer) {
      if (!IN_INK.test(importer ?? '')) return null;
      met.add(id);
      return UNUSED.includes(id) ? '\0as-it-is' : (REPLACED[id] ?? null);
    },
    load: (id) => (id === '\0as-it-is' ? 'export default (text) => text;' : null),
    // Ink awaits at the top level only to load its debugger, and CommonJS cannot.
    transform: { filter: { id: IN_INK }, handler: (code) => code.replace(FOR_DEBUGGER, 'undefined') },
    buildEnd(error) {
      const missed = [...Object.keys(REPLACED), ...UNUSED].filter((id) => !met.has(id));
      if (!error && missed.length > 0) this.error(`this version of Ink does not import ${missed.join(', ')}`);
    },
  };
}
