import { harmless } from '../format/text.js';

/** A stranger's text as it must be spelled in HTML or XML, between tags or in a quoted attribute. */
export const escaped = (text: string): string =>
  harmless(text.toWellFormed()).replace(/[<>&"\ufffe\uffff]/g, (mark) =>
    mark > '~' ? '\ufffd' : `&#${mark.charCodeAt(0)};`,
  );

/** Text that is markup already. Anything else is escaped on its way into some. */
export class Markup {
  constructor(readonly source: string) {}
}

export type Content = Markup | string | number | false | null | undefined | Content[];

function spelled(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(spelled).join('');
  if (typeof content === 'number') return String(Math.round(content * 10) / 10);
  return content ? escaped(content) : '';
}

/** A template of HTML or SVG. Numbers are lengths, and are rounded to a tenth. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  // Joined, since a string built by adding keeps all its pieces, and a large figure has millions.
  return new Markup(parts.map((part, index) => part + spelled(contents[index])).join(''));
}
