/** One finding of `doctor`. */
export interface Check {
  subject: string;
  /** A note is worth knowing, and no fault. */
  state: 'ok' | 'note' | 'problem';
  text: string;
  mend: string | null;
}

const checkOf =
  (state: Check['state']) =>
  (subject: string, text: string, mend: string | null = null): Check => ({ subject, state, text, mend });

export const fine = checkOf('ok');
export const note = checkOf('note');
export const trouble = checkOf('problem');

/** The mend for most of what can go missing. */
export const INIT = 'git somatize init';
