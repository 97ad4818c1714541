import { boundsInWords, isCount, isUnanimous } from '../arithmetic.js';
import { quantitiesOf } from '../evidence/quantities.js';
import { phrases, type Span } from '../reading/phrases.js';
import type { Statement } from '../reading/statement.js';
import { hundredPercents, isIdiom } from '../rules/absolute-words.js';
import { absenceAsserted, causesAsserted, significanceAsserted, significanceDenied } from '../vocabulary.js';
import type { Citable, Remark } from './record.js';

/** A remark, with the token it is about in place of a line. */
export type Said = Pick<Remark, 'level' | 'code' | 'message'> & { at: number };

export interface Citation {
  move: Citable;
  at: number;
}

const SETTLED = phrases(`
  confirm|confirms|confirmed|establish|establishes|established|show|shows|showed|shown|holds|verified|settled,
  demonstrate|demonstrates|demonstrated|prove|proves|proved|proven|definitive|definitively|conclusive|conclusively,
  we found|find, is true|correct|known, beyond doubt`);
const NOT_SETTLED = phrases('as shown, shown in|below|above, to confirm|establish|show|demonstrate|prove');
const QUALIFIER = phrases(`
  contested|disputed|objection|objections|challenged|unresolved|unchecked|unreviewed|unverified|stale|withdrawn|withdrew,
  retracted|superseded|supersedes|replaced|replaces|corrected|corrects|failed|rejected|refuted|dropped|earlier|older,
  previous|previously|prior|original|originally|inconclusive|wrong|mistaken|invalid|invalidated|outdated|preliminary,
  provisional|provisionally|tentative|tentatively, under|awaiting|pending review, at risk, no longer, not yet`);

function weakness({ kind, review, atRisk, refuted, skippedChecks }: Citable): string | undefined {
  if (review === 'contested') return 'is contested';
  if (atRisk) return 'rests on something that has fallen';
  if (refuted) return 'is refuted';
  if (skippedChecks && review !== 'checked') return 'was recorded unchecked';
  if (kind !== 'finding' && kind !== 'hypothesis') return undefined;
  if (review === 'needs_revalidation') return 'was reworded after its review';
  return review === 'unchecked' ? 'has not been reviewed' : undefined;
}

/** `asserting` is false for a question or a quotation. */
export function judgeCitations(text: Statement, citations: Citation[], asserting: boolean): Said[] {
  if (!citations.length || text.has(QUALIFIER)) return [];
  const [settled] = asserting ? text.asserted(SETTLED, NOT_SETTLED) : [];
  return citations.flatMap(({ move, at }): Said[] => {
    const say = (level: Said['level'], code: string, message: string) => [{ level, code, at, message }];
    const cited = `[[${move.name}]]`;
    const weak = weakness(move);
    if (move.lifecycle === 'withdrawn')
      return say('error', 'REPORT_CITES_WITHDRAWN', `${cited} was withdrawn; say so, or cite what stands`);
    if (move.lifecycle === 'superseded')
      return say('warning', 'REPORT_CITES_SUPERSEDED', `${cited} was superseded; say so, or cite what replaced it`);
    if (settled && weak)
      return say(
        'error',
        'REPORT_OVERSTATES_STANDING',
        `'${text.quote(settled)}' treats ${cited} as settled, but it ${weak}`,
      );
    const disputed = move.review === 'contested' || move.atRisk;
    return disputed ? say('warning', 'REPORT_OMITS_DISPUTE', `${cited} ${weak}, and the sentence does not say so`) : [];
  });
}

const ABSOLUTE = phrases(`
  never|always|impossible|guarantee|guarantees|guaranteed|eliminates|proves|proven|certainly|entirely,
  completely safe, without exception, no|zero risk`);
const INSTRUCTION = phrases(`
  if|when|use|run|keep|never|always|do|don't|avoid|make|set|check|ask|write|cite|report|say|prefer|only|please|note|remember`);
const STATES_TEST = phrases(`
  p|q|p-value|padj =|<|>|≤|≥|<=|>=|≈|of|is|was #, p value of|is|was #, # % ci|interval|confidence|credible`);

export function judgeWording(text: Statement, citations: Citation[]): Said[] {
  const standing = citations.map(({ move }) => move).filter(({ lifecycle }) => lifecycle !== 'withdrawn');
  const findings = standing.filter(({ kind }) => kind === 'finding');
  const say = ([span]: Span[], level: Said['level'], code: string, message: string): Said[] =>
    span ? [{ level, code, at: span.from, message: `'${text.quote(span)}' ${message}` }] : [];

  const absolutes = text.starts(INSTRUCTION, 0)
    ? []
    : [...text.asserted(ABSOLUTE).filter(({ from }) => !isIdiom(text, from)), ...hundredPercents(text)];
  const counts = findings.flatMap(({ values = [] }) => values.flatMap(Object.values)).filter(isCount);
  const backing = counts.find(isUnanimous);
  const excludes = findings.some(({ claimKind }) => claimKind === 'exclusion' || claimKind === 'inconclusive');
  const isTested = ({ tested, values = [] }: Citable) =>
    tested || quantitiesOf(values).some(({ p }) => p !== undefined);
  const [claimed, denied] = [significanceAsserted(text), significanceDenied(text)];
  const untested = claimed.length + denied.length > 0 && !text.has(STATES_TEST) && !standing.some(isTested);
  return [
    ...(backing
      ? say(absolutes, 'note', 'REPORT_BOUND', `means ${boundsInWords(backing)}`)
      : say(absolutes, 'error', 'REPORT_ABSOLUTE_UNBACKED', 'needs a cited finding whose count has no exception')),
    ...say(
      excludes ? [] : absenceAsserted(text),
      'error',
      'REPORT_ABSENCE_UNBACKED',
      'needs a cited finding of the kind exclusion or inconclusive',
    ),
    ...say(
      untested ? [...claimed, ...denied] : [],
      claimed.length ? 'error' : 'warning',
      'REPORT_SIGNIFICANCE_UNBACKED',
      'needs a p-value or an interval, here or in a cited move',
    ),
    ...say(
      citations.length ? [] : causesAsserted(text),
      'warning',
      'REPORT_CAUSAL_UNCITED',
      'names a cause and cites nothing',
    ),
  ];
}
