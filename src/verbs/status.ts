import { NO_MOVES, type Summary, summariser, summaryLine } from '../drawing/words.js';
import { upTo } from '../format/lists.js';
import { counted, shortId, someOf } from '../format/text.js';
import { type Agenda, agendaOf } from '../reasoning/agenda.js';
import { clashesIn } from '../reasoning/clashes.js';
import { leasesAt } from '../reasoning/leases.js';
import { ordersIn } from '../reasoning/orders.js';
import { risks, shakenDecisions } from '../reasoning/risk.js';
import type { Move } from '../reasoning/tables.js';
import { refreshNotes } from '../sharing/notes.js';
import { orderLine, orderRow } from './support/order-rows.js';
import { addedLines, remotesLines, sharingReport } from './support/sharing-lines.js';
import { defineVerb } from './support/verb.js';
import { indented, more, newest, section } from './support/wording.js';

const HEADINGS = {
  basis_fell: 'Decisions whose basis fell',
  basis_changed: 'Decisions whose basis changed',
  disputed: 'Disputed',
  contested: 'Contested in review',
  at_risk: 'At risk',
  needs_revalidation: 'Reworded since review',
  unchecked: 'Recorded unchecked',
  open_questions: 'Open questions',
  open_hypotheses: 'Open hypotheses',
  no_finding: 'Attempts with no finding',
  taken: 'Taken',
} satisfies Record<keyof Agenda | 'taken', string>;

type List = keyof typeof HEADINGS;
const LISTS = Object.keys(HEADINGS) as List[];
const byList = <T>(make: (list: List) => T) =>
  Object.fromEntries(LISTS.map((list) => [list, make(list)])) as Record<List, T>;

export default defineVerb({
  summary: 'The daily view: what is open, disputed, shaken, clashing or unsent',
  examples: ['status'],
  input: {},
  journalOnly: true,
  cutsLists: true,
  async run(session, _, most) {
    // A writer that was killed may have left the notes behind the journal.
    if (session.repository) await refreshNotes(session.site, session.journal);
    const tree = await session.read();
    const { log, ignored } = tree;
    const agenda = { ...agendaOf(tree), taken: leasesAt(tree, session.now()).map(({ move }) => move) };
    const summarise = summariser(tree, session.now());
    const listed = (move: Move): Summary & { fell?: string[] } => {
      const fell = shakenDecisions(tree).get(move) ?? risks(tree).get(move);
      return fell ? { ...summarise(move), fell } : summarise(move);
    };
    const clashes = clashesIn(tree);
    const orders = ordersIn(tree).filter(({ end }) => !end);
    return {
      tree: session.treeName,
      head: tree.head ?? null,
      moves: tree.moves.length,
      sealed: tree.sealed,
      ...byList((list) => newest(agenda[list], most).map(listed)),
      orders: newest(orders, most).map((order) => orderRow(tree, order)),
      clashes: newest(clashes, most),
      ignored: newest(upTo(ignored.length), most).map((row) => ({
        event: log.hashOf(ignored.event.at(row)),
        reason: ignored.reason.at(row),
      })),
      counts: {
        ...byList((list) => agenda[list].length),
        orders: orders.length,
        clashes: clashes.length,
        ignored: ignored.length,
      },
      sharing: await sharingReport(session, tree, summarise, most),
    };
  },
  text(status, paint) {
    const { counts, clashes, orders, ignored } = status;
    const moveLines = (list: List) => [
      status[list].map((move) => [
        summaryLine(move, paint),
        move.fell && indented(`it rested on ${someOf(move.fell)}`),
      ]),
      more(counts[list], status[list], paint),
    ];
    const clashLines = clashes.map(({ kind, about, text, hint }) => [
      `${kind} · ${paint.strong(about)} · ${text}`,
      indented(paint.faint(hint)),
    ]);
    const ignoredLines = ignored.map(({ event, reason }) => `${shortId(event)}: ${reason}`);
    return [
      status.head ? `${counted(status.moves, 'move')}, head ${shortId(status.head)}` : NO_MOVES,
      status.sealed && paint.alarm("You hold a blind order: other people's work is not shown."),
      status.head && Object.values(counts).every((count) => count === 0) && 'Nothing is open, disputed or clashing.',
      remotesLines(status.sharing, paint),
      addedLines(status.sharing, paint),
      section('Clashes', [clashLines, more(counts.clashes, clashes, paint)], paint),
      LISTS.map((list) => section(HEADINGS[list], moveLines(list), paint)),
      section(
        'Open orders',
        [orders.map((order) => orderLine(order, paint)), more(counts.orders, orders, paint)],
        paint,
      ),
      section('Events kept and ignored', [ignoredLines, more(counts.ignored, ignored, paint)], paint),
    ];
  },
});
