import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { briefingText, fitBriefing, type Topic } from '../drawing/briefing.js';
import { type Paint, PLAIN, quoting } from '../drawing/paint.js';
import { summariser, summaryLine } from '../drawing/words.js';
import { harmless } from '../format/text.js';
import { commitsTouching } from '../git/touching.js';
import { agendaOf } from '../reasoning/agenda.js';
import { movesCiting } from '../reasoning/citing.js';
import { citedCommits } from '../reasoning/commits.js';
import { foldRoots } from '../reasoning/courses.js';
import type { Investigation } from '../reasoning/investigation.js';
import { leasesAt } from '../reasoning/leases.js';
import { ordersIn } from '../reasoning/orders.js';
import { samePerson } from '../reasoning/policy.js';
import { allMoves } from '../reasoning/rows.js';
import { coverOf, lineage, placement } from '../reasoning/shape.js';
import { edgesOn, speakers, type Standing, standingOf } from '../reasoning/standing.js';
import { NONE } from '../reasoning/store/store.js';
import type { Move } from '../reasoning/tables.js';
import { lifecycleOf } from '../reasoning/withdrawal.js';
import { moveArgument, number } from './support/fields.js';
import { badInput } from './support/input.js';
import { orderLine, orderRow } from './support/order-rows.js';
import type { Session } from './support/session.js';
import { defineVerb } from './support/verb.js';
import { minuteOf } from './support/wording.js';

const ROOM = 6000;
const ATTRIBUTED: Paint = { ...PLAIN, quote: quoting(200) };

/** The move named, or the moves that cite a commit which changed the path. */
async function startingFrom(session: Session, tree: Investigation, typed: string): Promise<Move[]> {
  const move = session.findMove(tree, typed);
  if (move !== NONE) return [move];
  const { repository } = session;
  const touching = repository ? await commitsTouching(repository, citedCommits(tree), typed) : [];
  if (touching.length === 0 && !existsSync(resolve(session.cwd, typed))) return [session.move(tree, typed)];
  return touching.flatMap((commit) => movesCiting(tree, commit));
}

/** Those moves, all beneath them, and all that they hang from. */
function around(tree: Investigation, moves: Move[]): Set<Move> {
  return new Set([...lineage(tree, moves), ...coverOf(placement(tree), moves)]);
}

function topicsOf(
  tree: Investigation,
  concerns: (move: Move) => boolean,
  seat: string | undefined,
  now: number,
): Topic[] {
  const summarise = summariser(tree, now);
  const line = (move: Move) => summaryLine(summarise(move), ATTRIBUTED);
  const topic = <Item>(heading: string, items: Item[], word: (item: Item) => string): Topic => ({
    heading,
    count: items.length,
    item: (index) => harmless(word(items[items.length - 1 - index]!)),
  });
  const agenda = agendaOf(tree);
  const moves = allMoves(tree).filter(concerns);
  const among = (...lists: Move[][]) => lists.reverse().flat().filter(concerns);
  const standing = (...wanted: Standing[]) => moves.filter((move) => wanted.includes(standingOf(tree, move)!));
  const withFinding = (move: Move) => {
    const speaking = edgesOn(tree, move).map((link) => tree.links.from.at(link));
    return [move, ...speaking.filter(speakers(tree)).slice(-2)].map(line).join('\n    ');
  };
  const orders = ordersIn(tree).filter(({ end, move }) => !end && concerns(move));
  const isMine = (order: { seat: string }) => seat !== undefined && samePerson(order.seat, seat);
  const ordered = (order: (typeof orders)[number]) => orderLine(orderRow(tree, order), ATTRIBUTED);
  const leases = leasesAt(tree, now).filter(({ move }) => concerns(move));
  return [
    topic(
      tree.sealed ? "Your orders (you are working blind: other people's work is not shown)" : 'Your orders',
      orders.filter(isMine),
      ordered,
    ),
    topic('Open questions and hypotheses', among(agenda.open_questions, agenda.open_hypotheses), line),
    topic(
      'Abandoned, and why',
      [...foldRoots(tree)].filter(([root]) => concerns(root)),
      (fold) => fold.map(line).join('\n    '),
    ),
    topic('Refuted', standing('refuted', 'partly-refuted'), withFinding),
    topic('What stands', standing('answered', 'validated', 'partly-validated', 'depends'), withFinding),
    topic(
      'At risk or disputed',
      among(agenda.basis_fell, agenda.disputed, agenda.contested, agenda.at_risk, agenda.basis_changed),
      line,
    ),
    topic('Who is on what', [...orders.filter((order) => !isMine(order)), ...leases], (work) =>
      'until' in work
        ? `${tree.nameOf(work.move)} is taken by ${work.who} until ${minuteOf(work.until)}`
        : ordered(work),
    ),
    topic(
      'Withdrawn attempts',
      moves.filter((move) => tree.kindOf(move) === 'attempt' && lifecycleOf(tree, move) === 'withdrawn'),
      line,
    ),
    topic('Tried, with no finding yet', among(agenda.no_finding), line),
    topic(
      'Other findings',
      moves.filter((move) => tree.kindOf(move) === 'finding' && saysNothing(tree, move)),
      line,
    ),
  ];
}

const saysNothing = (tree: Investigation, finding: Move): boolean =>
  speakers(tree)(finding) && tree.linksFrom(finding).every((link) => tree.verbOf(link) === 'under');

export default defineVerb({
  summary: 'What a newcomer or an agent should know before starting',
  details:
    'Most important first: open questions, what was abandoned and why, what stands, what is at risk, and who is on what.',
  examples: ['brief', 'brief why-recall --max-chars 2000', 'brief train.py'],
  input: {
    name: moveArgument('only what bears on this move, or on this file or folder', {
      value: 'MOVE|PATH',
      also: ['path'],
    }),
    maxChars: number(`the longest that the brief may be; ${ROOM} by default`, { value: 'N' }),
  },
  journalOnly: true,
  async run(session, { name, maxChars = ROOM }) {
    if (maxChars < 1) throw badInput('brief', '--max-chars must be 1 or more');
    const [tree, seat] = await Promise.all([session.read(), session.author()]);
    const concerned = name === undefined ? undefined : around(tree, await startingFrom(session, tree, name));
    const topics = topicsOf(tree, (move) => concerned?.has(move) ?? true, seat, session.now());
    const sections = fitBriefing(topics, maxChars);
    const nothing = topics.some(({ count }) => count > 0)
      ? ''
      : `Nothing is recorded${name === undefined ? ' yet' : ' about that'}.`;
    return { sections, text: briefingText(sections) || nothing.slice(0, maxChars - 1) };
  },
  text: ({ text }) => text,
});
