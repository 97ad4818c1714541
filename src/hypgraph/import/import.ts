import { sha256 } from '#sha256';
import { append, upTo } from '../../format/lists.js';
import { isStoredName } from '../../format/names.js';
import { Refusal } from '../../format/refusal.js';
import type { Draft } from '../../journal/draft.js';
import { keptBy } from '../../reasoning/lookup.js';
import { policyOf } from '../../reasoning/policy.js';
import { NONE } from '../../reasoning/store/store.js';
import { type BundleEvent, isOfficial } from '../bundle.js';
import { type Carried, carriedIn, originOf, type Step } from '../carried.js';
import { fieldsIn } from '../current.js';
import type { VerifiedRecord } from '../verify/verify.js';
import { Intake } from './intake.js';
import { isAbsorbed } from './links.js';
import { Steps } from './steps.js';
import { itemsIn, Survey, textIn } from './survey.js';
import { Translator } from './translator.js';

export interface Imported {
  /** Events of the bundle that were new here, and that were not. */
  added: number;
  known: number;
  /** The names of the new moves. */
  moves: string[];
  trials: number;
  /** What is kept in the journal though nothing here stands for it. */
  no_counterpart: { what: string; items: string[] }[];
  /** Moves whose names were taken. */
  renamed: { from: string; to: string }[];
  /** Those whose reviews count from now on, if the import changed that. */
  reviewers: string[] | null;
  /** The kinds of credential that were taken out. */
  redacted: string[];
}

const isDerived = ({ payload }: BundleEvent): boolean => payload.somatize === '';

/** Who HypGraph counted as a reviewer, as far as the chain shows it. */
function reviewersIn({ kind, ref, by, content = '' }: Step, survey: Survey): string[] {
  if (kind === 'review') return isOfficial(fieldsIn(content)) ? [by] : [];
  const isNaming = (kind === 'create' || kind === 'revise') && survey.typeOf(ref) === 'investigation';
  return isNaming ? itemsIn(fieldsIn(content).reviewers).map(textIn).filter(Boolean) : [];
}

class Import {
  readonly intake: Intake;
  readonly counts = { added: 0, known: 0 };
  /** By what it is, each thing that nothing here stands for. */
  readonly strays = new Map<string, string[]>();
  readonly sources = new Map<string, string>();
  private readonly survey: Survey;
  private readonly translator: Translator;
  /** Whether the tree holds only HypGraph's work so far, and so can take its reviewers. */
  private isAllForeign: boolean;

  constructor(draft: Draft, { tables, events }: VerifiedRecord, carried: (Carried | undefined)[]) {
    this.intake = new Intake(draft);
    this.survey = new Survey(tables);
    this.translator = new Translator(
      this.survey,
      events.filter((event, index) => !isDerived(event) && !carried[index]),
    );
    this.isAllForeign = !this.intake.hasOwnMoves;
  }

  private isNew(origin: string): boolean {
    const known = this.intake.has(origin);
    this.counts[known ? 'known' : 'added']++;
    return !known;
  }

  takeCarried(event: BundleEvent, carried: Carried): void {
    const { intake } = this;
    const { kind, ref } = carried;
    this.translator.meet(event, carried);
    this.isAllForeign &&= kind !== 'move';
    if (!this.isNew(carried.origin)) return;
    const given = kind === 'keep' && carried.bytes !== undefined && Buffer.from(carried.bytes, 'base64');
    const isHeld = kind === 'keep' && keptBy(intake.draft.tree, ref) !== NONE;
    const bytes = given && !isHeld && sha256(given) === ref ? given : undefined;
    // A file must not remove pins, or rule a tree that has work of its own.
    const barred =
      kind === 'unpin' || (kind === 'policy' && intake.hasOwnMoves) || (kind === 'keep' && !isHeld && !bytes);
    if (!barred && intake.add(carried, bytes)) return;
    intake.keep(carried, { somatize: { ...carried, bytes: undefined } });
    append(
      this.strays,
      kind === 'keep' ? 'kept value without its bytes' : `${kind} event`,
      (ref || carried.origin).slice(0, 8),
    );
  }

  takeNative(event: BundleEvent, step: Step): void {
    const { intake, survey } = this;
    const origin = originOf(event);
    const translations = this.translator.translate(event, step, origin);
    if (!this.isNew(origin)) return;
    const stamp = { actor: step.by, at: Date.parse(step.at) };
    intake.keep({ origin, ...stamp }, { hypgraph: step });
    const board = policyOf(intake.draft.tree).reviewers;
    const joining = this.isAllForeign ? reviewersIn(step, survey).filter((who) => !board.includes(who)) : [];
    if (joining.length > 0) {
      const payload = { reviewers: [...board, ...joining], step: origin };
      intake.add({ origin: sha256(`${origin} policy`), ...stamp, kind: 'policy', ref: '', payload });
    }
    const taken = translations.filter((each) => intake.add({ ...each, ...stamp }));
    this.account(step, taken.length > 0);
  }

  private account({ kind, ref, payload }: Step, translated: boolean): void {
    const { survey, sources } = this;
    const code = (node: unknown) => String(survey.tables.nodes.get(node as string)?.code ?? node);
    const type = survey.typeOf(ref) ?? 'node';
    if (translated) for (const end of [ref, payload.dst]) sources.delete(end as string);
    else if (kind === 'create' && type === 'source') sources.set(ref, code(ref));
    else if (kind === 'create') append(this.strays, type, code(ref));
    else if (kind === 'link') {
      const isPart = isAbsorbed(survey, survey.tables.edges.get(payload.edge as number)!);
      if (!isPart) append(this.strays, `${String(payload.rel)} link`, `${code(ref)} → ${code(payload.dst)}`);
    } else if (kind !== 'revise' || type !== 'run') append(this.strays, `${kind} event`, code(ref));
  }
}

/** Gives each move the name it came with, if that has become free, and lists the others. */
function settleNames({ draft, displaced }: Intake): Imported['renamed'] {
  const { tree } = draft;
  return [...displaced].flatMap(([ref, name]) => {
    if (tree.named(name, 1).length > 0 || !isStoredName(name))
      return { from: name, to: tree.nameOf(tree.moveWithId(ref)) };
    draft.add({ kind: 'rename', ref, payload: { name } });
    return [];
  });
}

/** Drafts all of a verified record that the journal does not have yet. */
export function importRecord(draft: Draft, record: VerifiedRecord): Imported {
  const { tree } = draft;
  const before = { moves: tree.moves.length, trials: tree.trials.length, policy: policyOf(tree) };
  const allCarried = record.events.map(({ payload }) => carriedIn(payload));
  const [work, steps] = [new Import(draft, record, allCarried), new Steps(record.tables)];
  for (const [index, event] of record.events.entries()) {
    const carried = allCarried[index];
    try {
      if (carried) work.takeCarried(event, carried);
      else if (!isDerived(event)) work.takeNative(event, steps.of(event));
    } catch (error) {
      if (!(error instanceof RangeError) && !(error instanceof Refusal && error.code === 'too-large')) throw error;
      throw new Refusal(
        'too-large',
        `event ${event.seq} of the bundle is too large or too deeply nested for a journal`,
        'A journal takes 1 MiB an event.',
      );
    }
    steps.see(event);
    // The tree was open for the first event. What follows may close it, and go on after a merge.
    draft.finishing = draft.events.length > 0;
  }
  const renamed = settleNames(work.intake);
  for (const code of work.sources.values()) append(work.strays, 'source', code);
  const { reviewers } = policyOf(tree);
  return {
    ...work.counts,
    moves: tree.namesOf(upTo(tree.moves.length, before.moves)),
    trials: tree.trials.length - before.trials,
    no_counterpart: [...work.strays].map(([what, items]) => ({ what, items })),
    renamed,
    reviewers: String(reviewers) === String(before.policy.reviewers) ? null : reviewers,
    redacted: [...work.intake.redacted],
  };
}
