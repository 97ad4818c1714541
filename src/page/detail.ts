import { boundsInWords } from '../claims/arithmetic.js';
import { type Content, markup } from '../drawing/markup.js';
import { edgeInWords, foldInWords, SEPARATOR } from '../drawing/words.js';
import { shortId } from '../format/text.js';
import { ARTIFACT, citedBy, commitsOf, SOURCE } from '../reasoning/citing.js';
import { baseOf, eventsAboutCommit, verdictOn } from '../reasoning/commits.js';
import { foldRoots, rulingOn } from '../reasoning/courses.js';
import { historyRow } from '../reasoning/history.js';
import type { Investigation } from '../reasoning/investigation.js';
import { shortAuthor } from '../reasoning/policy.js';
import { edgeRow, edgesFrom, isEdge, moveRow } from '../reasoning/rows.js';
import { reasonForStanding } from '../reasoning/standing.js';
import { NONE } from '../reasoning/store/store.js';
import type { Move } from '../reasoning/tables.js';
import { badgeOf, list, momentOf, moveButton, section } from './parts.js';
import type { Reader } from './reader.js';
import { trials } from './trials.js';

function happened(tree: Investigation, event: number): Content {
  const { when, who, did, text, kind } = historyRow(tree, event);
  const isProse = kind === 'move' && tree.moves.wording.at(tree.log.subject.at(event)) === event;
  return markup`<span class="quiet">${momentOf(when)} ${shortAuthor(who)}</span> ${did}${text && !isProse && markup`<span class="words prose">${text}</span>`}`;
}

function commit(tree: Investigation, id: string): Content {
  const [verdict, base] = [verdictOn(tree, id), baseOf(tree, id)];
  return [
    markup`<code>${id.slice(0, 12)}</code> `,
    verdict && markup`<b class="${verdict === 'invalid' && 'alarm'}">${verdict}</b> `,
    base && `a snapshot of uncommitted work on ${shortId(base)}`,
    list(eventsAboutCommit(tree, id), (event) => happened(tree, event)),
  ];
}

function standing(reader: Reader, move: Move): Content {
  const { tree, view } = reader.scene;
  const { alarms, marks } = reader.scene.account(move);
  const { at_risk, basis_fell = [], bounds = [], exposure, seeds } = moveRow(tree, move, view.now);
  const fell = [...new Set([...at_risk, ...basis_fell])];
  const reason = reasonForStanding(tree, move);
  return [
    reason && markup`<p class="quiet">Because ${reason}.</p>`,
    alarms.map((alarm) => markup`<p class="alarm">${alarm}</p>`),
    fell.length > 0 && markup`<p>It rests on ${fell.join(', ')}, which fell.</p>`,
    bounds.map((bound) => markup`<p class="quiet">${bound.key}: ${boundsInWords(bound, exposure ?? undefined)}</p>`),
    seeds === 1 && markup`<p class="quiet">It is from one seed.</p>`,
    marks.length > 0 && markup`<p class="quiet">${marks.join(SEPARATOR)}</p>`,
    foldRoots(tree).has(move) &&
      reader.cardOf(move)?.folded &&
      markup`<p>${foldInWords(tree, move)} <button data-action="line">Unfold</button></p>`,
  ];
}

/** All that the journal says of one move. */
export function detail(reader: Reader, move: Move, kept: Map<string, string>): Content {
  const { tree } = reader;
  const account = reader.scene.account(move);
  const moves = (some: Move[]) => list(some, (each) => moveButton(reader, each));
  const edges = (links: number[], other: 'from' | 'to') =>
    list(links, (link) => {
      const row = edgeRow(tree, link);
      const words = edgeInWords(other === 'from' ? { ...row, to: 'it' } : row) + (row.withdrawn ? ' (withdrawn)' : '');
      return moveButton(reader, tree.links[other].at(link), words);
    });
  const labels = (what: number) => citedBy(tree, move, what).map((label) => tree.labels.word.at(label));
  const ruling = rulingOn(tree, move);
  const heard = tree.linksTo(move).filter((link) => isEdge(tree, link));
  const sections: Record<string, Content> = {
    'Said of it': edges(heard, 'from'),
    'It says': edges(edgesFrom(tree, move), 'to'),
    Trials: trials(tree, move),
    About: moves(tree.scopeOf(move)),
    'Based on': moves(tree.targetsOf(move, 'based-on')),
    'The basis of': moves(tree.sourcesOf(move, 'based-on')),
    'Decided by': ruling !== NONE && ruling !== move && moves([ruling]),
    Commits: list(commitsOf(tree, move), (id) => commit(tree, id)),
    Invocation: list(
      labels(ARTIFACT),
      (digest) => markup`<pre>${kept.get(digest) ?? `${digest} (not in this page)`}</pre>`,
    ),
    Sources: list(labels(SOURCE), (source) => source),
    Under: moves(tree.targetsOf(move, 'under')),
    'Beneath it': moves(reader.childrenOf(move)),
    History: list(tree.eventsAbout(move).reverse(), (event) => happened(tree, event)),
  };
  return markup`<article class="${account.kind}">
<h2>${account.name}</h2>
<p class="head"><span class="kind">${account.kind}</span>${badgeOf(account)}</p>
<p class="prose lead">${account.prose}</p>
${standing(reader, move)}${Object.entries(sections).map(([heading, content]) => section(heading, content))}</article>`;
}
