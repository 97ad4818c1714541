import { CLAIM_KINDS } from '../../claims/claim.js';
import { type Entry, type Fields, isFields } from '../../format/event.js';
import type { EventKind, Payload } from '../../format/kinds.js';
import { trialWithId } from '../../reasoning/citing.js';
import { derived, type Investigation } from '../../reasoning/investigation.js';
import { reviewsOf } from '../../reasoning/reviews.js';
import { readTrial } from '../../reasoning/trial.js';
import { cut, DEFAULT_POLICY } from '../bundle.js';
import { originOf } from '../carried.js';
import type { Graph } from './graph.js';
import { authorFor, fitted, NOT_RECORDED, proseFor, REVIEWABLE, RUN_STATES, timeFor, TYPES } from './vocabulary.js';

/** An event of the journal, and what it is written into. */
export interface Scene extends Entry {
  tree: Investigation;
  graph: Graph;
  /** Its position in the log. */
  event: number;
  text: string;
  /** The node that it is about. */
  node: string | undefined;
}

/** By the name a move was made with, since a later rename must not change what an earlier export held. */
const namesOf = ({ log }: Investigation, ids: string[] = []): string[] =>
  ids.map((id) => log.payloadOf<'move'>(log.find(id)).name);

const choiceOf = (tree: Investigation, course: unknown, about: string[] | undefined): string =>
  fitted(`The course is ${String(course)}, for ${namesOf(tree, about).join(', ') || 'what it hangs under'}.`, 1500);

/** What a finding's writer declared of it. An empty field takes out the one that was there. */
function claimFields({ body }: Scene, check: string | undefined): Fields {
  const { kind, holds, exposure } = isFields(body?.claim) ? body.claim : ({} as Fields);
  return {
    ...(CLAIM_KINDS.some((each) => each === kind) && { kind }),
    ...(typeof holds === 'string' && { scope: cut(holds.toWellFormed(), 1000) }),
    ...(typeof exposure === 'number' && { exposure }),
    ...(check && { limitations: check === 'unchecked' ? 'It was recorded without its checks.' : '' }),
  };
}

const officialReviews = derived((tree) => {
  const reviews = tree.log.subjectsOf('review').flatMap((move) => reviewsOf(tree, move));
  return new Set(reviews.flatMap(({ event, official }) => (official ? event : [])));
});

/** Only HypGraph's instrument may file a run that it saw, and what that produced. */
const stampFor = ({ stamp }: Graph, kind: unknown) =>
  kind === 'lab' ? { ...stamp, by: DEFAULT_POLICY.instrument } : stamp;

/** The finite values, as far as a result has room for them. */
function valuesFor(values: Fields): Fields {
  let room = 20_000 - 2;
  return Object.fromEntries(
    Object.entries(values).filter((pair) => typeof pair[1] !== 'string' && (room -= JSON.stringify(pair).length) >= 0),
  );
}

/** What each kind of event writes. One that is not here, or writes nothing, is only carried. */
export const TRANSLATIONS: { [Kind in EventKind]?: (payload: Payload<Kind>, scene: Scene) => void } = {
  move({ kind, name, course, check, scope, under = [], based_on = [], cites = [] }, scene) {
    const { tree, graph, hash, text } = scene;
    const commits = cites.flatMap(({ what, id }) => (what === 'commit' ? `, at commit ${id}` : []));
    const particular = {
      question: () => ({}),
      hypothesis: () => ({ predictions: [NOT_RECORDED] }),
      attempt: () => ({
        protocol: fitted(`The attempt ${name}${commits.join('')}.`, 4000),
        success_criteria: NOT_RECORDED,
      }),
      finding: () => ({ legacy: { name }, ...claimFields(scene, check) }),
      decision: () => ({ kind: course, choice: choiceOf(tree, course, scope) }),
    }[kind]();
    graph.nodes.set(
      hash,
      graph.create(originOf(scene), TYPES[kind], { ...proseFor(TYPES[kind], text), ...particular }),
    );
    graph.versions.set(hash, 1);
    for (const parent of new Set(under)) graph.tie(hash, 'under', parent);
    for (const basis of new Set(based_on)) graph.tie(hash, 'based-on', basis);
    for (const citation of cites) graph.cite(hash, citation);
  },

  reword({ scope, course, check }, scene) {
    const { tree, graph, hash, ref, node, text } = scene;
    if (!node) return;
    const type = graph.writer.typeOf(node)!;
    const kind = course ?? graph.bodyOf(node).kind ?? 'pursue';
    const about = scope ?? tree.log.payloadOf<'move'>(tree.log.find(ref)).scope;
    const decided = type === 'decision' && (scope || course) && { kind, choice: choiceOf(tree, kind, about) };
    graph.revise(
      node,
      { ...(text && proseFor(type, text)), ...decided, ...(type === 'claim' && claimFields(scene, check)) },
      'Reworded.',
    );
    graph.versions.set(hash, graph.writer.versionOf(node).v);
  },

  hang({ under }, { tree: { links, log }, graph, ref, event }) {
    if (links.aside.at(log.subject.at(event)) !== 1) graph.tie(ref, 'under', under);
  },

  says: ({ says, to, partly, scope }, { tree, graph, ref }) =>
    graph.tie(ref, says, to, { partly: partly || undefined, about: namesOf(tree, scope) }),
  retract: ({ says, to }, { graph, ref, text }) => graph.untie(ref, says, to, text || 'Retracted.'),
  cite: (citation, { graph, ref }) => graph.cite(ref, citation),

  trial({ commit, reported, uses = [] }, scene) {
    const { tree, graph, hash, node } = scene;
    const { writer } = graph;
    const { argv, inputs } = readTrial(tree, trialWithId(tree, hash));
    const kind = reported ? 'agent' : 'lab';
    const stamp = stampFor(graph, kind);
    const body = { kind, state: 'running', code: commit && [commit], args: argv.slice(0, 100), started: stamp.at };
    const run = graph.create(originOf(scene), 'run', body, stamp);
    graph.nodes.set(hash, run);
    if (node && writer.typeOf(node) === 'experiment') writer.link(stamp, run, 'executes', node);
    for (const { digest, path } of inputs.filter((input) => uses.includes(input.digest))) {
      writer.link(stamp, run, 'uses', graph.artifact(digest, path), { data: { role: 'data' } });
    }
  },

  outcome({ state, agrees }, scene) {
    const { tree, graph, ref, node: run } = scene;
    if (!run) return;
    const { writer } = graph;
    const { values, as_found, exit, outputs } = readTrial(tree, trialWithId(tree, ref));
    const { repeats = '', differs = 'same_code' } = tree.log.payloadOf<'trial'>(tree.log.find(ref));
    const stamp = stampFor(graph, graph.bodyOf(run).kind);
    graph.revise(run, { state: RUN_STATES[state], exit_code: exit, finished: stamp.at }, `It ended: ${state}.`, stamp);
    const summary = `The values that the trial reported${as_found ? ', some from a file that it did not write' : ''}.`;
    const body = { summary, kind: 'computed', values: valuesFor(values) };
    if (Object.keys(body.values).length > 0) {
      graph.results.set(ref, graph.create(originOf(scene), 'result', body, stamp));
      writer.link(stamp, run, 'produced', graph.results.get(ref)!);
    }
    for (const { digest, path } of outputs) writer.link(stamp, run, 'produced', graph.artifact(digest, path));
    if (agrees && graph.nodes.has(repeats))
      writer.link(stamp, run, 'replicates', graph.nodes.get(repeats)!, { data: { differs } });
  },

  review({ verdict, on }, scene) {
    const { tree, graph, node, text, event } = scene;
    const { writer, stamp } = graph;
    if (!node || !REVIEWABLE.includes(writer.typeOf(node)!)) return;
    const official = officialReviews(tree).has(event);
    const [id, on_v] = [`n${originOf(scene).slice(0, 12)}`, graph.versions.get(on) ?? 1];
    const body = {
      verdict: official ? verdict : 'comment',
      official,
      method: 'See the notes.',
      notes: fitted(text, 4000),
    };
    writer.review(stamp, id, node, body, { on_v });
    writer.link(stamp, id, 'reviews', node, { dst_v: on_v });
    if (official) graph.reviewers.add(stamp.by);
  },

  policy({ reviewers, constants, state }, { graph }) {
    const changes = { reviewers: reviewers?.slice(0, 20).map(authorFor), constants: constants?.slice(0, 60), state };
    graph.revise(graph.inv, JSON.parse(JSON.stringify(changes)) as Fields, 'The policy changed.');
  },

  take: ({ until }, { graph, node, text }) =>
    node && graph.writer.lease(graph.stamp, 'take', node, { expires: timeFor(Date.parse(until)), note: text }),
  release: (_, { graph, node, text }) => node && graph.writer.lease(graph.stamp, 'release', node, { note: text }),

  order({ for: seat, blind }, scene) {
    const { graph, hash, node, text } = scene;
    if (!node) return;
    graph.nodes.set(
      hash,
      graph.create(originOf(scene), 'task', { assignee: authorFor(seat), objective: cut(text, 2000), blind }),
    );
    graph.writer.link(graph.stamp, graph.nodes.get(hash)!, 'works_on', node);
  },

  'order-end'({ order }, { graph, text }) {
    if (graph.nodes.has(order)) graph.writer.lease(graph.stamp, 'release', graph.nodes.get(order)!, { note: text });
  },
};
