import { type Check, fine, note } from '../sharing/check.js';
import { examine } from '../sharing/doctor.js';
import { manualStatus } from './support/manual.js';
import { mannerOf } from './support/remotes.js';
import type { Session } from './support/session.js';
import { defineVerb } from './support/verb.js';
import { indented } from './support/wording.js';

async function checkManual({ env }: Session): Promise<Check> {
  const manual = await manualStatus(env);
  if (manual.state === 'found') return fine('manual', 'git somatize --help shows it');
  if (manual.state === 'no-man') return note('manual', 'man is not installed', 'Use: git somatize -h');
  return note('manual', 'man does not find it, so git somatize --help fails', manual.install);
}

export default defineVerb({
  summary: 'Check the hooks, the refspec, the pins, the chain and the remotes',
  details: 'It fetches the journal, sends nothing, and says how to mend what it finds. The exit status is then 1.',
  examples: ['doctor'],
  input: {},
  async run(session) {
    const checks = [...(await examine(session.site, () => mannerOf(session))), await checkManual(session)];
    return { ok: checks.every(({ state }) => state !== 'problem'), checks };
  },
  status: ({ ok }) => (ok ? 0 : 1),
  text: ({ checks }, paint) =>
    checks.map(({ subject, state, text, mend }) => [
      `${(state === 'problem' ? paint.alarm : paint.faint)(state.padEnd(7))} ${paint.strong(subject)}: ${text}`,
      // Lines of shell are for pasting, and a here-document's end cannot be indented.
      mend?.includes('<<') ? mend : indented(mend, ' '.repeat(10)),
    ]),
});
