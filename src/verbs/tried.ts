import { type Citation, citationInWords } from '../format/vocabulary.js';
import { trialId } from '../reasoning/citing.js';
import { resolveKept, resolveTrial } from '../reasoning/lookup.js';
import { list } from './support/fields.js';
import { make, newMove, written, writtenLine } from './support/making.js';
import { defineWrite } from './support/verb.js';
import { indented } from './support/wording.js';

export default defineWrite({
  summary: 'Record an attempt: what was tried, and at which commit',
  details:
    'A cited commit is pinned, so that rebase and gc cannot lose it. An attempt that was never run cites nothing.',
  examples: [
    'tried at-2.0 --under too-strict --cites HEAD -m "Threshold 2.0"',
    'tried at-3.0 --cites HEAD --ran "$(git somatize keep args.txt)" -m "Threshold 3.0"',
  ],
  input: {
    ...newMove('what was tried'),
    cites: list('the commit that ran', { value: 'REV' }),
    ran: list('the invocation, as a digest that keep printed', { value: 'DIGEST' }),
    trial: list('a recorded trial that it rests on', { value: 'TRIAL' }),
  },
  async plan(writing, input) {
    const { tree } = writing;
    const cites: Citation[] = [];
    for (const revision of input.cites) cites.push({ what: 'commit', id: await writing.citable(revision) });
    for (const digest of input.ran) cites.push({ what: 'artifact', id: resolveKept(tree, digest) });
    for (const trial of input.trial) cites.push({ what: 'trial', id: trialId(tree, resolveTrial(tree, trial)) });
    const move = make(writing, 'attempt', input, { cites: cites.length > 0 ? cites : undefined });
    return () => ({ ...written(tree, move), cites });
  },
  text: (attempt, paint) => [
    writtenLine(attempt, paint),
    indented(
      attempt.cites.length > 0
        ? `cites ${attempt.cites.map(citationInWords).join(', ')}`
        : paint.faint(`cites no commit; if it ran at HEAD: git somatize cite ${attempt.name}`),
    ),
  ],
});
