import { isDigest } from '../format/kinds.js';
import { counted, firstLine, shortId, someOf } from '../format/text.js';
import { sealedWork } from '../reasoning/orders.js';
import { shortAuthor } from '../reasoning/policy.js';
import { flag } from './support/fields.js';
import { fixesIn } from './support/refusals/fixes.js';
import { readLog, refusalLogOf } from './support/refusals/log.js';
import type { Replayed } from './support/refusals/replay.js';
import { type RefusalRow, type Tally, tallied } from './support/refusals/tally.js';
import { defineVerb } from './support/verb.js';
import { indented, minuteOf, more, newest, section } from './support/wording.js';

const tallyInWords = ({ refused, fixed, open }: Omit<Tally, 'codes'>): string =>
  `${refused} refused, ${fixed} fixed, ${open} open`;

function stateInWords({ state, fixed_by, replay }: RefusalRow): string {
  const by = fixed_by && isDigest(fixed_by) ? shortId(fixed_by) : fixed_by;
  const then = { open: 'open', fixed: `fixed by ${by}`, unchecked: `recorded unchecked as ${by}` }[state];
  if (replay?.outcome === 'accepted') return `${then} · accepted today`;
  return replay?.outcome === 'different' ? `${then} · today ${replay.codes.join(', ')}` : then;
}

export default defineVerb({
  summary: 'List the writes that were refused here, by author and rule',
  details: 'The log stays in this clone, with a hash chain of its own. It exits 1 if that chain is broken.',
  examples: ['refusals', 'refusals --replay'],
  input: { replay: flag("run each through today's rules") },
  cutsLists: true,
  async run(session, { replay }, most) {
    const path = refusalLogOf(session);
    const { logged, broken } = await readLog(path);
    const tree = await session.read();
    if (tree.sealed) throw sealedWork();
    const replayed = replay
      ? await (await import('./support/refusals/replay.js')).replay(session, tree, logged)
      : undefined;
    const fixOf = fixesIn(tree, logged);
    const rows = logged.map((each): RefusalRow => {
      const { detail, ...row } = each;
      return { ...row, cause: detail.problems[0]?.message ?? '', ...fixOf(each), replay: replayed?.get(each) };
    });
    const fixed = rows.filter(({ state }) => state === 'fixed').length;
    const count = (outcome: Replayed['outcome']) => rows.filter((row) => row.replay?.outcome === outcome).length;
    return {
      ok: broken.length === 0,
      log: path,
      broken_lines: broken,
      refused: rows.length,
      fixed,
      open: rows.length - fixed,
      by_author: tallied(rows, ({ author }) => [author]).map(([author, tally]) => ({ author, ...tally })),
      by_type: tallied(rows, ({ type }) => [type]).map(([type, tally]) => ({ type, ...tally })),
      by_rule: tallied(rows, ({ codes }) => codes).map(([code, { refused, fixed, open }]) => ({
        code,
        refused,
        fixed,
        open,
      })),
      replay: replay
        ? { same: count('same'), different: count('different'), accepted: count('accepted'), skipped: count('skipped') }
        : null,
      refusals: newest(rows, most),
    };
  },
  text(report, paint) {
    const { ok, log, broken_lines, refused, by_author, by_type, by_rule, replay, refusals } = report;
    const lines = refusals.map((row) => [
      `${paint.faint(minuteOf(row.at))} ${shortAuthor(row.author)} · ${row.verb} · ${row.codes.join(', ')} · ${paint.strong(stateInWords(row))}`,
      indented(firstLine(row.type === 'claim' ? row.statement : row.cause, 100)),
    ]);
    return [
      refused > 0 ? tallyInWords(report) : 'No write has been refused here.',
      !ok &&
        paint.alarm(
          `the chain of ${log} is broken at ${counted(broken_lines.length, 'line')}: ${someOf(broken_lines.map(String))}`,
        ),
      replay &&
        `today's rules: ${Object.entries(replay)
          .map(([outcome, count]) => `${count} ${outcome}`)
          .join(', ')}`,
      section(
        'By author',
        by_author.map((each) => `${each.author}: ${tallyInWords(each)}`),
        paint,
      ),
      section(
        'By type',
        by_type.map((each) => `${each.type}: ${tallyInWords(each)}`),
        paint,
      ),
      section(
        'By rule',
        by_rule.map((each) => `${each.code}: ${tallyInWords(each)}`),
        paint,
      ),
      section('Refusals', [more(refused, refusals, paint), lines], paint),
    ];
  },
  status: ({ ok }) => (ok ? 0 : 1),
});
