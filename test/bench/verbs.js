import { casesFor } from './cases.js';
import { commandLine, FACES } from './faces.js';

export async function run(bench) {
  let count = 0;
  for (const [face, connect] of Object.entries(FACES)) {
    const { call, offers, close } = await connect(bench);
    for (const { verb, label = verb, input, before, unseen, target, writes, slow, only = face } of casesFor(bench)) {
      if (only !== face || (offers && !offers.includes(verb))) continue;
      // In process, a write is held to git's own.
      const against = face === 'command' ? { target } : writes ? { unit: 'notes', target: 2 } : {};
      await bench.time(face, label, () => call(verb, ...input(count)), {
        ...against,
        // One turn of the scheduler is as long as a write in process, so their median needs more of them.
        runs: slow && bench.large ? 3 : bench.runs * (against.unit === 'notes' ? 3 : 1),
        async before() {
          count++;
          if (!before) return;
          bench.somatize(commandLine(...before(count)));
          if (close && !unseen) await call('show', { name: bench.names.found[0] });
        },
      });
    }
    await close?.();
    bench.reset();
  }
}
