import { loadYoga, type Yoga } from 'yoga-layout/load';

// Ink's layout engine in the bundle. The package's own entry awaits at the top level, which CommonJS cannot.
let yoga: Yoga;

export { yoga as default };

/** Must have finished before Ink renders. */
export async function loadLayout(): Promise<void> {
  yoga = await loadYoga();
}
