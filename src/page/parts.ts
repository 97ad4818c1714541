import type { Account } from '../drawing/account.js';
import { badge, BADGE_HEIGHT, badgeWidth } from '../drawing/dag/badge.js';
import { type Content, markup } from '../drawing/markup.js';
import type { Reason } from '../drawing/overview.js';
import { firstLine } from '../format/text.js';
import type { Move } from '../reasoning/tables.js';
import type { Reader } from './reader.js';

// Pieces that the panel's faces share.

const MOST_LISTED = 50;

export function badgeOf({ kind, standing, course }: Account): Content {
  const state = standing ?? course;
  return (
    state &&
    markup`<svg class="dag badge" width="${badgeWidth(state) + 2}" height="${BADGE_HEIGHT + 2}"><g class="${kind}">${badge(state, 1, 1)}</g></svg>`
  );
}

/** A heading and its content, or nothing if there is none. */
export const section = (heading: Content, content: Content): Content =>
  markup`${content}`.source !== '' && markup`<section><h3>${heading}</h3>${content}</section>`;

export function list<Item>(items: Item[], show: (item: Item) => Content): Content {
  const more = items.length > MOST_LISTED && markup`<li class="quiet">and ${items.length - MOST_LISTED} more</li>`;
  const shown = items.slice(0, MOST_LISTED).map((item) => markup`<li>${show(item)}</li>`);
  return items.length > 0 && markup`<ul>${shown}${more}</ul>`;
}

export const table = (rows: [Content, Content][]): Content =>
  rows.length > 0 && markup`<dl>${rows.map(([term, meaning]) => markup`<dt>${term}</dt><dd>${meaning}</dd>`)}</dl>`;

/** In the reader's own time zone. */
export const momentOf = (when: string): string =>
  new Date(when).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** A move that can be gone to, with what it has to do with the one in hand. */
export function moveButton(reader: Reader, move: Move, relation?: Content, reasons: Reason[] = []): Content {
  const account = reader.scene.account(move);
  const { name, kind, counts, alarms, prose } = account;
  return markup`<button class="move ${kind}${!counts && ' void'}" data-move="${move}">${[
    relation && markup`<span class="relation">${relation}</span>`,
    markup`<span class="head"><b>${name}</b><span class="kind">${kind}</span>${badgeOf(account)}</span>`,
    markup`<span class="words">${firstLine(prose, 140)}</span>`,
    reasons.map(({ move, word }) => {
      const { kind, prose } = reader.scene.account(move);
      return markup`<span class="reason ${kind}"><b>${word}</b> ${firstLine(prose, 140)}</span>`;
    }),
    alarms.map((alarm) => markup`<span class="alarm">${alarm}</span>`),
  ]}</button>`;
}
