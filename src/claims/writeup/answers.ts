// The `answers` block: a write-up's answer as JSON, keyed by question or flat.
import { messageOf } from '../../format/refusal.js';
import { quantitiesOf } from '../evidence/quantities.js';
import { sizeOf, type Figure } from '../reading/figures.js';
import { roundsTo } from '../reading/numerals.js';
import { phrases } from '../reading/phrases.js';
import { Statement } from '../reading/statement.js';
import type { Citable, Investigation, Remark } from './record.js';

/** A number that a finding gives, with the key it is bound under, if any. */
interface Given {
  value: number;
  key?: string;
  by: Citable;
}

interface Answer {
  path: string;
  field: string;
  value: string | boolean;
}

const PAST = phrases(`
  earlier|previous|previously|prior|older|old|superseded|withdrawn|original|originally|formerly, instead of, rather than`);
const NO_ANSWER = /^\w+:\/\/|^[.~]*\/|^[\w.-]*[a-z]\/[\w./-]+$|^(?=.*[a-f])[\da-f]{7,}$/i;

const signed = (text: Statement, figure: Figure): number => {
  const minus =
    /^[-−]$/.test(text.word(figure.from - 1)) && text.tokens[figure.from]?.glued && !text.figureAt(figure.from - 2);
  return minus ? -figure.value : figure.value;
};

function givenBy(by: Citable): Given[] {
  const text = new Statement(by.text);
  const isPast = ({ from }: { from: number }) =>
    text.has(PAST, { from: text.around(from, 6, text.clause(from)).from, to: from });
  const stated = text.amounts.filter((figure) => !isPast(figure) && text.asserts(figure.from));
  return [
    ...stated
      .flatMap((figure) => [signed(text, figure), ...(figure.scales.length ? [sizeOf(figure)] : [])])
      .map((value) => ({ value, by })),
    ...text.statedCounts.filter((span) => !isPast(span)).map(({ k, n }) => ({ value: sizeOf(k) / sizeOf(n), by })),
    ...quantitiesOf(by.values ?? []).flatMap(({ key, value, count, ends }) =>
      [value, ...ends, ...(count ? [count.k, count.n] : [])].map((each) => ({ value: each, key, by })),
    ),
  ];
}

/** Numbers stay text, since `0.30` promises a digit that `0.3` does not. */
function parse(json: string): unknown {
  JSON.parse(json);
  return JSON.parse(
    json.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) => (token[0] === '"' ? token : `"${token}"`)),
  );
}

function answersIn(key: string, root: unknown): Answer[] {
  const answers: Answer[] = [];
  const open = [{ path: key, field: key, value: root }];
  for (const { path, field, value } of open) {
    if (typeof value === 'boolean' || (typeof value === 'string' && value.length <= 80 && !NO_ANSWER.test(value))) {
      answers.push({ path, field, value });
    } else if (typeof value === 'object' && value) {
      for (const [name, inner] of Object.entries(value)) {
        open.push({ path: `${path}.${name}`.slice(-80), field: Array.isArray(value) ? field : name, value: inner });
      }
    }
  }
  return answers;
}

/** One test for each thing that the answer states. */
function testsOf({ field, value }: Answer): ((given: Given) => boolean)[] {
  if (typeof value === 'boolean') return [(given) => given.key === field && given.value === Number(value)];
  const text = new Statement(value);
  const figures = /^-?[\d.e+-]+$/i.test(value) ? text.figures : text.amounts;
  return figures.map(
    (figure) => (given) =>
      given.value < 0 === signed(text, figure) < 0 &&
      [1, ...figure.scales].some((scale) => roundsTo(given.value / scale, figure)),
  );
}

const isCurrent = ({ lifecycle }: Citable): boolean => lifecycle === 'active';

function judge(answer: Answer, findings: Citable[], given: Given[]): [code: string, why: string] | undefined {
  for (const gives of testsOf(answer)) {
    const backing = given.filter(gives);
    const old = backing.find(({ by }) => !isCurrent(by));
    const bindsField = ({ key, by }: Given) => key === answer.field && isCurrent(by);
    const replaced =
      backing.some(({ key, by }) => key === answer.field && !isCurrent(by)) &&
      given.some(bindsField) &&
      !backing.some(bindsField);
    if (!replaced && backing.some(({ by }) => isCurrent(by))) continue;
    if (old) return ['REPORT_ANSWER_STALE', `comes from [[${old.by.name}]], which is ${old.by.lifecycle}`];
    if (findings.length && !findings.some(isCurrent))
      return ['REPORT_ANSWER_STALE', 'has only withdrawn or superseded findings behind it'];
    return ['REPORT_ANSWER_UNBACKED', findings.length ? 'is given by no standing finding' : 'has no finding behind it'];
  }
  return undefined;
}

export function checkAnswers({ json, line }: { json: string; line: number }, investigation: Investigation): Remark[] {
  const error = (code: string, excerpt: string, message: string, below = 0): Remark => ({
    line: line + below,
    level: 'error',
    code,
    excerpt,
    message,
  });
  let block: unknown;
  try {
    block = parse(json);
    if (typeof block !== 'object' || !block || Array.isArray(block)) throw new Error('it is no object');
  } catch (cause) {
    return [
      error(
        'REPORT_ANSWERS_UNREADABLE',
        json.slice(0, 80),
        `the answers block must be a JSON object: ${messageOf(cause)}`,
      ),
    ];
  }
  const everything = investigation.ofKind('finding');
  const lineOf = new Map<string, number>();
  json.split('\n').forEach((row, index) => {
    for (const [, key = ''] of row.matchAll(/"([^"]*)"\s*:/g)) if (!lineOf.has(key)) lineOf.set(key, index + 1);
  });
  let givenByAll: Given[] | undefined;
  return Object.entries(block).flatMap(([key, value]) => {
    const named = investigation.named(key);
    const question = named?.kind === 'question' && named.name;
    const findings = question ? everything.filter((each) => each.questions?.includes(question)) : everything;
    const given = question ? findings.flatMap(givenBy) : (givenByAll ??= everything.flatMap(givenBy));
    return answersIn(key, value).flatMap((answer) => {
      const [code, why] = judge(answer, findings, given) ?? [];
      const excerpt = `${answer.path} = ${answer.value}`;
      return code ? error(code, excerpt, `${excerpt} ${why}`, lineOf.get(key)) : [];
    });
  });
}
