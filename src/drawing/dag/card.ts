import { type Account, accountInWords, atMost } from '../account.js';
import { type Content, type Markup, markup } from '../markup.js';
import { SEPARATOR } from '../words.js';
import { badge, BADGE_HEIGHT, badgeWidth, sign } from './badge.js';
import { CARD } from './routes.js';
import { packed, widthOf, wrapped } from './typeset.js';

const [LEFT, RIGHT, INDENT] = [14, CARD.width - 10, 16];
const ROOM = RIGHT - LEFT;
const [PROSE, SMALL, STRONG, NAME] = [{ size: 12 }, { size: 11 }, { size: 11, bold: true }, { size: 13, bold: true }];
const LINE = 15;
const MOST_LISTED = 3;
const MOST_IN_HOVER = 1000;

/** A strip of a card. It is measured for every card, and drawn only for those in sight. */
interface Strip {
  height: number;
  draw(top: number): Content;
}

const space = (height: number): Strip => ({ height, draw: () => undefined });

const lines = (texts: string[], style: string, x = LEFT): Strip => ({
  height: texts.length * LINE,
  draw: (top) =>
    texts.map((text, row) => markup`<text class="${style}" x="${x}" y="${top + 11 + row * LINE}">${text}</text>`),
});

/** The name runs on to further lines, since it is what a reader types to go there. */
function heading({ name, kind }: Account): Strip {
  const names = lines(wrapped(name, NAME, ROOM - widthOf(kind, SMALL) - 8, 4), 'name');
  return {
    height: names.height + 3,
    draw: (top) => [
      names.draw(top),
      markup`<text class="small hue" x="${RIGHT}" y="${top + 11}" text-anchor="end">${kind}</text>`,
    ],
  };
}

/** The badge, with the first mark beside it if that fits, and the rest beneath. */
function standing({ standing, course, marks }: Account): Strip[] {
  const state = standing ?? course;
  const beneath = (some: string[]) => lines(packed(some, SMALL, ROOM, 2), 'small quiet');
  if (!state) return [beneath(marks)];
  const after = LEFT + badgeWidth(state) + 8;
  const beside = marks.slice(0, 1).filter((mark) => widthOf(mark, SMALL) <= RIGHT - after);
  const draw = (top: number) => [badge(state, LEFT, top + 2), lines(beside, 'small quiet', after).draw(top + 4)];
  return [{ height: BADGE_HEIGHT + 4, draw }, beneath(marks.slice(beside.length))];
}

/** A band across the card's foot. */
function band(name: 'bang' | 'fold', texts: string[], style: string): Strip[] {
  const words = lines(texts, style, LEFT + INDENT);
  const height = words.height + 9;
  const draw = (top: number) => [
    markup`<rect class="wash" x="4" y="${top}" width="${CARD.width - 5}" height="${height - 1}"/>`,
    sign(name, LEFT, top + 6),
    words.draw(top + 4),
  ];
  return texts.length > 0 ? [{ height, draw }] : [];
}

export interface Card {
  account: Account;
  height: number;
  /** Its shapes, from its top left corner. */
  draw(): Markup;
}

export const classesOf = ({ kind, counts, alarms, marks, standing }: Account): string =>
  [
    kind,
    !counts && 'void',
    marks.includes('pruned') && 'pruned',
    counts && (alarms.length > 0 || standing === 'disputed') && 'alarmed',
  ]
    .filter(Boolean)
    .join(' ');

/** `fold` is the count and the reason, for the root of a folded line. */
export function cardOf(account: Account, fold = ''): Card {
  const { name, prose, values, record, says, alarms } = account;
  const strips = [
    space(9),
    heading(account),
    lines(wrapped(prose, PROSE, ROOM, 3), 'prose'),
    space(3),
    lines(packed(atMost(MOST_LISTED, values), STRONG, ROOM, 1), 'small bold'),
    lines(packed(record, SMALL, ROOM, 2), 'small quiet'),
    lines(
      atMost(MOST_LISTED, says).flatMap((edge) => wrapped(edge, STRONG, ROOM, 2)),
      'small bold says',
    ),
    ...standing(account),
    space(6),
    ...band('bang', packed(alarms, STRONG, ROOM - INDENT, 3), 'small bold'),
    ...band('fold', packed(fold.split(SEPARATOR, 4), SMALL, ROOM - INDENT, 3), 'small'),
  ];
  // Even, so that the middle of its side is a whole pixel.
  const height = 2 * Math.ceil(strips.reduce((sum, strip) => sum + strip.height, 0) / 2);
  const draw = () => {
    let top = 0;
    const hover = [name + SEPARATOR + accountInWords(account), prose, fold].map((text) => text.slice(0, MOST_IN_HOVER));
    return markup`<title>${hover.join('\n').trimEnd()}</title><rect class="face" width="${CARD.width}" height="${height}" rx="5"/><path class="hue" d="M5 0a5 5 0 0 0 -5 5V${height - 5}a5 5 0 0 0 5 5z"/><g class="near">${strips.map(
      (strip) => strip.draw((top += strip.height) - strip.height),
    )}</g>`;
  };
  return { account, height, draw };
}
