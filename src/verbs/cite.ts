import { redactText } from '../format/credentials.js';
import { firstLine } from '../format/text.js';
import { type Citation, citationInWords } from '../format/vocabulary.js';
import { citesByHand } from '../reasoning/citing.js';
import { resolveKept } from '../reasoning/lookup.js';
import { list, moveArgument, required, revisionArgument } from './support/fields.js';
import { badInput } from './support/input.js';
import { defineWrite } from './support/verb.js';
import type { Writing } from './support/writing.js';

const DOI = /^(?:doi:\s*|https?:\/\/(?:dx\.)?doi\.org\/)?(10\.\d{4,9}\/\S+)$/i;

/** One spelling for each DOI, so that one paper cited two ways is one line of evidence. */
function sourceFrom(writing: Writing, typed: string): string {
  const doi = DOI.exec(typed.trim())?.[1];
  if (doi) return doi.toLowerCase().toWellFormed();
  if (!/^[a-z][a-z\d+.-]*:\/\/\S+$/i.test(typed.trim())) {
    throw badInput('cite', `${firstLine(typed)} is neither a URL nor a DOI`, 'Give https://… or 10.1234/…');
  }
  const { text, redacted } = redactText(typed.trim().toWellFormed());
  if (redacted.length > 0) writing.notices.push(`redacted from the URL: ${redacted.join(', ')}`);
  return text;
}

export default defineWrite({
  summary: 'Cite a commit, an invocation or an outside source from a move',
  examples: ['cite at-2.0', 'cite at-2.0 HEAD~2', 'cite short-lost --source 10.1000/182'],
  input: {
    name: required(moveArgument('an attempt or a finding', { also: ['move', 'from'] })),
    rev: { ...revisionArgument('the commit; HEAD if nothing else is cited'), also: ['cites'] },
    ran: list('an invocation, as a digest that keep printed', { value: 'DIGEST' }),
    source: list('outside evidence, which a hypothesis may cite too', { value: 'URL|DOI' }),
  },
  async plan(writing, { name, rev, ran, source }) {
    const { tree, draft } = writing;
    const move = writing.move(name);
    const cites: Citation[] = [
      ...ran.map((digest): Citation => ({ what: 'artifact', id: resolveKept(tree, digest) })),
      ...source.map((typed): Citation => ({ what: 'source', id: sourceFrom(writing, typed) })),
    ];
    if (rev !== undefined || cites.length === 0)
      cites.unshift({ what: 'commit', id: await writing.citable(rev ?? 'HEAD') });
    for (const citation of cites) {
      if (!citesByHand(tree, move, citation))
        draft.add({ kind: 'cite', ref: tree.idOf(move), payload: { ...citation } });
    }
    draft.subject = `cite ${tree.nameOf(move)}`;
    return () => ({ name: tree.nameOf(move), cites });
  },
  text: ({ name, cites }, paint) => `${paint.strong(name)} cites ${cites.map(citationInWords).join(', ')}`,
});
