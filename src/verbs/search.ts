import { said } from '../drawing/paint.js';
import { summariser, summaryLine } from '../drawing/words.js';
import { counted, shortId, someOf } from '../format/text.js';
import { isPruned, rulingOn } from '../reasoning/courses.js';
import { search } from '../reasoning/search.js';
import { findingsUnder } from '../reasoning/shape.js';
import { list, number, required } from './support/fields.js';
import { badInput } from './support/input.js';
import { defineVerb } from './support/verb.js';
import { indented, newest, section } from './support/wording.js';

const MOST_FINDINGS = 3;

export default defineVerb({
  summary: 'Find moves and notes by their words: was this tried?',
  details:
    'The best matches come first, and typing slips are forgiven. Each attempt comes with what it found, and each abandoned move with why.',
  examples: ['search threshold short documents'],
  input: {
    words: required(list('what to look for', { positional: true, value: 'WORDS', also: ['query'] })),
    limit: number('how many matches to give; 20 by default', { value: 'N' }),
  },
  journalOnly: true,
  async run(session, { words, limit = 20 }) {
    if (limit < 1) throw badInput('search', '--limit must be 1 or more');
    const tree = await session.read();
    const { log, moves, commits } = tree;
    const remarks = [...log.ofKind('note'), ...log.ofKind('verdict')];
    const textAt = (index: number) =>
      index < moves.length
        ? `${tree.bareNameOf(index)}\n${tree.proseOf(index)}`
        : `\n${log.textOf(remarks[index - moves.length]!)}`;
    const { total, best } = search(words.join(' '), moves.length + remarks.length, textAt, Math.floor(limit));
    const summarise = summariser(tree, session.now());
    const found = best
      .filter((index) => index < moves.length)
      .map((move) => ({
        ...summarise(move),
        abandoned: isPruned(tree, move) ? summarise(rulingOn(tree, move)) : null,
        findings:
          tree.kindOf(move) === 'attempt' ? newest(findingsUnder(tree, move), MOST_FINDINGS).map(summarise) : [],
      }));
    return {
      total,
      tried: found.filter(({ kind }) => kind === 'attempt').map(({ name }) => name),
      moves: found,
      notes: best
        .filter((index) => index >= moves.length)
        .map((index) => remarks[index - moves.length]!)
        .map((event) => ({
          commit: commits.word.at(log.subject.at(event)),
          who: log.actorOf(event),
          text: log.textOf(event),
        })),
    };
  },
  text({ total, tried, moves, notes }, paint) {
    if (total === 0) return 'Nothing matches: no move or note says this was tried.';
    const left = total - moves.length - notes.length;
    return [
      moves.map((move) => [
        summaryLine(move, paint),
        indented([
          move.abandoned &&
            `${move.abandoned.course} by ${move.abandoned.name}: ${said(paint, move.abandoned.prose, move.abandoned.who, 100)}`,
          move.findings.map((finding) => `found: ${summaryLine(finding, paint)}`),
        ]),
      ]),
      section(
        'Notes on commits',
        notes.map(({ commit, who, text }) => `${shortId(commit)} ${said(paint, text, who, 100)}`),
        paint,
      ),
      '',
      paint.faint(
        (tried.length > 0 ? `Tried: ${someOf(tried)}.` : 'No attempt is among these.') +
          (left > 0 ? ` ${counted(left, 'weaker match', 'weaker matches')} left out (--limit N gives more).` : ''),
      ),
    ];
  },
});
