import { sha256 } from '#sha256';
import { type Fields, seal } from '../format/event.js';
import type { EventKind, Payload } from '../format/kinds.js';
import { LIMITS, tooLarge } from '../format/limits.js';
import { Refusal } from '../format/refusal.js';
import type { Investigation } from '../reasoning/investigation.js';
import { keptBy } from '../reasoning/lookup.js';
import { policyOf } from '../reasoning/policy.js';
import { applyEntry } from '../reasoning/replay.js';
import { NONE } from '../reasoning/store/store.js';
import { Parcel } from './parcel.js';

export interface NewEvent<Kind extends EventKind> {
  kind: Kind;
  ref?: string;
  payload?: Payload<Kind> & Fields;
  /** Free text (as `text`), invocations and values. It must be plain JSON. */
  body?: Fields;
  /** Another author and time, for what is imported. */
  actor?: string;
  at?: number;
}

/** These reopen a closed tree, finish what was begun, or remove what should not be there. */
const ALWAYS_ALLOWED: EventKind[] = ['policy', 'outcome', 'release', 'order-end', 'rewrite', 'unpin'];

let salts = '';

/** 16 random bytes in hex. They are drawn in batches, for bulk writes. */
function salt(): string {
  salts ||= process
    .getBuiltinModule('node:crypto')
    .randomBytes(16 * 64)
    .toString('hex');
  const drawn = salts.slice(0, 32);
  salts = salts.slice(32);
  return drawn;
}

/** A write in the making. Each event takes effect on `tree` at once, and all are undone if the write fails. */
export class Draft {
  /** The commit's subject, such as `ask why-recall`. */
  subject = '';
  readonly events = new Parcel();
  /** The commits to keep alive. They must be in this repository. */
  readonly pins = new Set<string>();
  /** Lets a write into an archived or published tree: the end of a run that began before it was closed. */
  finishing = false;

  constructor(
    readonly tree: Investigation,
    readonly actor: string,
    readonly now: number,
  ) {}

  /** Gives the event's position in the log, or refuses it. */
  add<Kind extends EventKind>(event: NewEvent<Kind>, bytes?: Uint8Array): number {
    const { kind, ref = '', payload = {}, body, actor = this.actor, at = this.now } = event;
    const { tree } = this;
    const { state } = policyOf(tree);
    if (state !== 'active' && !this.finishing && !ALWAYS_ALLOWED.includes(kind)) {
      throw new Refusal(
        'closed-tree',
        `this tree is ${state}, and takes no writes`,
        'Reopen it with: git somatize policy --state active',
      );
    }
    const sealed = seal({ actor, at, kind, ref, payload, prev: tree.head ? [tree.head] : [], body }, body && salt());
    const problem = applyEntry(tree, sealed.entry);
    if (problem) throw problem;
    this.events.add(sealed, bytes);
    return tree.log.length - 1;
  }

  /** Stores bytes, once however often they are given, and gives their digest. A `body` says where they came from. */
  keep(bytes: Uint8Array, body?: Fields): string {
    if (bytes.length > LIMITS.kept)
      throw tooLarge('the value', LIMITS.kept, 'Keep a summary of it, or record it by hash with run --output.');
    const digest = sha256(bytes);
    const fresh = keptBy(this.tree, digest) === NONE;
    if (fresh || body)
      this.add({ kind: 'keep', ref: digest, payload: { size: bytes.length }, body }, fresh ? bytes : undefined);
    return digest;
  }
}
