import { sha256 } from '#sha256';
import { invocationOf } from '../../drawing/trial-words.js';
import { readKept } from '../../journal/reader.js';
import { ARTIFACT, citedBy } from '../../reasoning/citing.js';
import type { Investigation } from '../../reasoning/investigation.js';
import type { Move } from '../../reasoning/tables.js';
import type { TrialRecord } from '../../reasoning/trial.js';
import { decoded } from './files.js';
import type { Session } from './session.js';

export interface Invocation {
  digest: string;
  /** Null if it is not text, or the journal lacks it. */
  text: string | null;
}

/** The invocations that a move cites, with their bytes where the journal has them. */
export function keptInvocations(session: Session, tree: Investigation, move: Move) {
  return Promise.all(
    citedBy(tree, move, ARTIFACT).map(async (label): Promise<Invocation & { bytes: Uint8Array | undefined }> => {
      const digest = tree.labels.word.at(label);
      const bytes = await readKept(session.reader.source, tree, digest);
      return { digest, text: (bytes && decoded(bytes)) ?? null, bytes };
    }),
  );
}

/** The different commands among some trials, newest first. */
export function trialInvocations(trials: TrialRecord[], most: number) {
  const lines = new Set(
    trials
      .filter(({ argv }) => argv.length > 0)
      .map(invocationOf)
      .reverse(),
  );
  return [...lines].slice(0, most).map((line) => {
    const text = `${line}\n`;
    return { digest: sha256(text), text, bytes: Buffer.from(text) };
  });
}

const MOST_SHOWN = 4000;

export const invocationInWords = ({ digest, text }: Invocation): string =>
  text === null
    ? `${digest} (not text, or not in the journal)`
    : text.trimEnd().slice(0, MOST_SHOWN).toWellFormed() + (text.trimEnd().length > MOST_SHOWN ? '…' : '');
