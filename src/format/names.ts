export const NAME_LENGTH = 80;

const NOT_A_BRANCH = /^[.-]|\.\.|\.$|\.lock$|^HEAD$/;
const PLAIN = /^[\w.-]{1,80}$/;
// Which characters are letters depends on the Unicode version, and every reader must accept the same events.
const STORED = /^[\w.\xa1-\u2027\u202f-\u2065\u206a-\ud7ff\ue000-\u{10ffff}-]{1,80}$/u;

/** Whether a reader accepts the name. A writer is stricter. */
export const isStoredName = (name: string): boolean =>
  (PLAIN.test(name) || STORED.test(name)) && !NOT_A_BRANCH.test(name);

/** Why a writer may not use the name, if it may not. */
export function nameProblem(name: string): string | undefined {
  if (!PLAIN.test(name)) {
    const stray = /[^\p{L}\p{M}\p{Nd}._-]/u.exec(name)?.[0];
    if (stray) return `it holds ${JSON.stringify(stray)}`;
    if (name === '') return 'it is empty';
    if (!STORED.test(name)) return `it is longer than ${NAME_LENGTH} characters`;
  }
  return NOT_A_BRANCH.test(name) ? 'git would not take it as a branch name' : undefined;
}

/** Two names are the same name when they fold alike. */
export const foldName = (name: string): string =>
  PLAIN.test(name) ? name.toLowerCase() : name.toLowerCase().toUpperCase().toLowerCase().normalize('NFC');

const FILLER = new Set(
  'a an the is are was were be do does did of to in on at by for with it its and or that this we i'.split(' '),
);

/** The words of a text in lower case, without those that tell nothing unless there are no others. */
export function tellingWords(text: string): string[] {
  const folded = text.toLowerCase().normalize('NFC').replace(/['’]/g, '');
  // Unicode classes take a millisecond to compile.
  const word = /^[ -~\n]*$/.test(folded) ? /[a-z\d]+(?:\.\d+)*/g : /[\p{L}\p{M}\p{Nd}]+(?:\.\d+)*/gu;
  const words = folded.match(word) ?? [];
  const telling = words.filter((each) => !FILLER.has(each));
  return telling.length > 0 ? telling : words;
}

/** A name made from the start of a text. */
export function nameFrom(text: string, fallback: string): string {
  const name = tellingWords(text.slice(0, 400)).slice(0, 4).join('-');
  return (
    [...name]
      .slice(0, 40)
      .join('')
      .replace(/[.-]+$/, '') || fallback
  );
}
