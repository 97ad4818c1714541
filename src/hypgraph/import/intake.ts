import { findCredential, isSecretSetting, REDACTED, redactText } from '../../format/credentials.js';
import { type Fields, isActor } from '../../format/event.js';
import { type EventKind, isEventKind } from '../../format/kinds.js';
import { isStoredName, NAME_LENGTH } from '../../format/names.js';
import { Refusal } from '../../format/refusal.js';
import type { Draft } from '../../journal/draft.js';
import { cut } from '../bundle.js';
import { type Carried, originOf, withHashes } from '../carried.js';
import { carriedJson } from '../verify/fault.js';

/** The times that a journal can spell: the years 0 to 9999. */
const [EARLIEST, LATEST] = [-62_167_219_200_000, 253_402_300_799_999];

/** Brings events into a write, each once, under this journal's own hashes. */
export class Intake {
  /** The kinds of credential that were taken out. */
  readonly redacted = new Set<string>();
  /** Whether anyone had made a move in this tree itself. A stranger's policy does not bind such a tree. */
  readonly hasOwnMoves: boolean;
  /** The name that each renamed move came with, where that was taken. */
  readonly displaced = new Map<string, string>();
  private readonly numbered = new Map<string, number>();
  private readonly local = new Map<string, string>();

  constructor(readonly draft: Draft) {
    const entries = draft.tree.log.entriesFrom(0);
    for (const entry of entries) this.local.set(entry.hash, entry.hash).set(originOf(entry), entry.hash);
    this.hasOwnMoves = entries.some((entry) => entry.kind === 'move' && originOf(entry) === entry.hash);
  }

  has(origin: string): boolean {
    return this.local.has(origin);
  }

  /** Adds the event, unless the rules here refuse it. */
  add({ origin, actor, at, kind, ref, payload, body }: Carried, bytes?: Uint8Array): boolean {
    const { draft } = this;
    const { tree } = draft;
    if (!isEventKind(kind)) return false;
    // What is only kept is not read here, so the hashes in it stay as they came.
    const plain = this.cleaned({ ref, payload, body }, kind === 'foreign' ? new Map() : this.local);
    const wanted = kind === 'move' || kind === 'rename' ? plain.payload.name : undefined;
    const name = typeof wanted === 'string' ? this.nameFor(wanted, plain.ref) : undefined;
    const before = tree.log.length;
    try {
      const event = {
        kind: kind as EventKind,
        ...plain,
        payload: { ...plain.payload, ...(name && { name }), step: payload.step, origin },
        actor: isActor(actor) ? actor.toWellFormed() : 'unknown',
        at: Number.isInteger(at) && at >= EARLIEST && at <= LATEST ? at : draft.now,
      };
      const hash = tree.log.hashOf(draft.add(event, bytes));
      this.local.set(origin, hash);
      if (name && name !== wanted) this.displaced.set(plain.ref || hash, wanted as string);
      else if (name) this.displaced.delete(plain.ref);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal) || kind === 'foreign' || error.code === 'too-large') throw error;
      tree.rewind(before);
      return false;
    }
  }

  keep({ origin, actor, at }: Pick<Carried, 'origin' | 'actor' | 'at'>, body: Fields): void {
    this.add({ origin, actor, at, kind: 'foreign', ref: '', payload: {}, body });
  }

  private nameFor(wanted: string, move: string): string {
    const { tree } = this.draft;
    const holders = tree.named(wanted, 1);
    if (isStoredName(wanted) && holders.every((holder) => tree.idOf(holder) === move)) return wanted;
    const stem = isStoredName(wanted) ? cut(wanted, NAME_LENGTH - 8) : 'imported';
    let count = this.numbered.get(stem) ?? 2;
    while (tree.named(`${stem}-${count}`, 1).length > 0) count++;
    this.numbered.set(stem, count);
    return `${stem}-${count}`;
  }

  /** As the journal may hold it: with this journal's hashes, whole characters and no credentials. */
  private cleaned<Plain>(value: Plain, hashes: Map<string, string>): Plain {
    const json = withHashes(value, hashes);
    if (!/\\ud[89a-f]/.test(json) && !findCredential(json.replace(/\\+n/g, ' ').replaceAll('\\', '')))
      return JSON.parse(json) as Plain;
    const clean = (key: string, each: unknown): unknown => {
      if (typeof each !== 'string') return each;
      const inner = key === 'content' ? carriedJson(each) : undefined;
      if (inner !== undefined) return findCredential(each) ? JSON.stringify(inner, clean) : each;
      const secret = findCredential(each) ?? (isSecretSetting(key, each) && findCredential(`${key}=${each}`));
      if (!secret) return each.toWellFormed();
      this.redacted.add(secret);
      return isSecretSetting(key, each) ? REDACTED : redactText(each).text.toWellFormed();
    };
    return JSON.parse(json, clean) as Plain;
  }
}
