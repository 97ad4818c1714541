import { counted } from '../format/text.js';
import { verifyJournal } from '../journal/verify.js';
import { text } from './support/fields.js';
import { defineVerb } from './support/verb.js';
import { indented, someOf } from './support/wording.js';

export default defineVerb({
  summary: 'Check every hash of the journal',
  details: "It reads git's objects, never the cache, and names the first event that fails. The exit status is then 1.",
  examples: ['verify', 'verify --head 43e3f1c35f0986ad'],
  input: { head: text('a published head at which the chain must end: 16 digits or more', { value: 'HEX' }) },
  journalOnly: true,
  run: (session, { head }) => verifyJournal(session.reader, head),
  status: ({ ok }) => (ok ? 0 : 1),
  text({ ok, problem, head, checked = 0, commits = 0, absent = [], ignored, anchored }, paint) {
    if (!ok) return `${paint.alarm('failed')}: ${problem}`;
    return [
      head
        ? `ok: ${counted(checked, 'event')} in ${counted(commits, 'commit')}, head ${head}`
        : 'ok: the journal is empty',
      indented([
        anchored && 'it ends at the head given',
        absent.length > 0 && `incomplete: the body or the bytes are absent for ${someOf(absent)}`,
        !!ignored && `${counted(ignored, 'event')} kept and ignored; status says why`,
      ]),
    ];
  },
});
