/** One input of a verb. The command's flag, the library's key, the `apply` key and the MCP schema all come from it. */
export interface Field<Value = unknown, Given = unknown> {
  form: 'text' | 'list' | 'flag' | 'number' | 'data';
  help: string;
  /** What stands for its value in help: `MOVE`, `REV`, `FILE`… Those three, and `MOVE|REV`, can be completed. */
  value?: string;
  short?: string;
  /** Given by position, in the order of declaration. */
  positional?: boolean;
  /** The words after `--`, exactly as typed. */
  trailing?: boolean;
  required?: boolean;
  choices?: readonly string[];
  /** Added to the refusal of a word that is not among the choices. */
  otherwise?: string;
  /** Other keys that mean this one. */
  also?: string[];
  /** A flag that stays undefined when it is left out, so that false means something. */
  threeWay?: boolean;
  /** Not offered on the command line or over MCP. */
  libraryOnly?: boolean;
  /** Prose, which the command also takes from `-F`, and from standard input or the editor when this says it is needed. */
  prose?: (input: Record<string, unknown>) => boolean;
  /** Never set: it carries the types. */
  types?: [Value, Given];
}

export type Fields = Record<string, Field>;

type Options = Omit<Field, 'form' | 'help' | 'types'>;
type Optional<Value> = Field<Value | undefined, Value | undefined>;

export const text = (help: string, options?: Options): Optional<string> => ({ form: 'text', help, ...options });

export const number = (help: string, options?: Options): Optional<number> => ({ form: 'number', help, ...options });

export const flag = (help: string, options?: Options): Field<boolean, boolean | undefined> => ({
  form: 'flag',
  help,
  ...options,
});

export const setting = (help: string): Optional<boolean> => ({ form: 'flag', help, threeWay: true });

/** Repeated for several values. */
export const list = (help: string, options?: Options): Field<string[], string | string[] | undefined> => ({
  form: 'list',
  help,
  ...options,
});

export const choice = <const Word extends string>(
  help: string,
  choices: readonly Word[],
  options?: Options,
): Optional<Word> => ({
  form: 'text',
  help,
  choices,
  ...options,
});

/** Anything that a program hands over. The verb checks it. */
export const data = <Value>(help: string): Optional<Value> => ({ form: 'data', help, libraryOnly: true });

export const required = <Value, Given>(field: Field<Value, Given>) =>
  ({ ...field, required: true }) as Field<NonNullable<Value>, NonNullable<Given>>;

/** The input as a handler gets it. */
export type Parsed<F extends Fields> = { [Key in keyof F]: NonNullable<F[Key]['types']>[0] };

type GivenFor<F extends Field> = NonNullable<F['types']>[1];

/** The input as a caller gives it. */
export type Given<F extends Fields> = {
  [Key in keyof F as undefined extends GivenFor<F[Key]> ? never : Key]: GivenFor<F[Key]>;
} & {
  [Key in keyof F as undefined extends GivenFor<F[Key]> ? Key : never]?: GivenFor<F[Key]>;
};

export const kebab = (key: string): string => key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** How a field is called in help and in refusals. */
export const labelOf = (key: string, field: Field): string =>
  field.positional || field.trailing ? (field.value ?? key.toUpperCase()) : `--${kebab(key)}`;

// The fields that several verbs share.

export const moveArgument = (help: string, options?: Options) =>
  text(help, { positional: true, value: 'MOVE', ...options });

export const moveList = (help: string) => list(help, { value: 'MOVE' });

export const revisionArgument = (help: string) => text(help, { positional: true, value: 'REV' });

export const message = (help: string, needed: NonNullable<Field['prose']> = () => true) =>
  text(help, { short: 'm', value: 'TEXT', prose: needed });
