import type { EdgeVerb } from '../../format/vocabulary.js';
import type { EdgeRow } from '../bundle.js';
import type { Survey } from './survey.js';

/** What one node's move says of another's, or which node's trial or source it cites. */
export type Tie = [from: string, verb: EdgeVerb | 'under' | 'trial' | 'source', to: string];

/** Relations that are part of a node's own translation, by the type at their far end or by any. */
const ABSORBED = new Set([
  'part_of investigation',
  'produced artifact',
  'uses artifact',
  'replicates run',
  'executes experiment',
]);

export const isAbsorbed = (survey: Survey, { rel, src, dst }: EdgeRow): boolean =>
  rel === 'reviews' ||
  (ABSORBED.has(`${rel} ${survey.typeOf(dst)}`) && (rel === 'part_of' || survey.typeOf(src) === 'run'));

/**
 * What a link means here. Links that only give structure become hangs, but never so that a claim ends up beneath an
 * experiment: it would then fall with that experiment, which it does not in HypGraph.
 */
export function tiesOf(survey: Survey, { src, rel, dst }: EdgeRow): Tie[] {
  const [from, to] = [survey.typeOf(src), survey.typeOf(dst)];
  const tie = (verb: Tie[1], holds = true): Tie[] => (holds ? [[src, verb, dst]] : []);
  const placed = survey.from(src, 'answers').length > 0 || survey.producersOf(src).length > 0;
  const placing = tie('under', !placed && (to === 'hypothesis' || from === 'result'));
  switch (rel) {
    case 'part_of':
    case 'tests':
    case 'executes':
      return tie('under');
    case 'motivated_by':
      return tie('under', from === 'experiment' || to === 'question' || to === 'hypothesis');
    case 'answers':
      return [...tie('under'), ...tie('answers', from === 'claim')];
    case 'supports':
      if (from === 'source') return [[dst, 'source', src]];
      return [...tie(to === 'hypothesis' ? 'validates' : 'supports'), ...placing];
    case 'challenges':
      return [...tie(to === 'hypothesis' ? 'refutes' : 'challenges'), ...placing];
    case 'produced':
      return [
        [dst, 'trial', src],
        [dst, 'under', src],
      ];
    case 'derived_from':
      if (to === 'result')
        return [...tie('requires'), ...(from === 'claim' ? [[dst, 'supports', src] satisfies Tie] : [])];
      return to === 'run' ? tie('trial') : [...tie('source', from === 'claim'), ...tie('requires')];
    // A cited source is evidence here. In HypGraph it is so only for a claim, and for a result that is a quotation.
    case 'cites':
      return tie('source', from === 'claim' || from === 'experiment' || survey.bodyOf(src).kind === 'cited');
    case 'based_on':
      return tie('based-on');
    case 'requires':
    case 'supersedes':
    case 'corrects':
      return tie(rel, from !== 'run');
    default:
      return [];
  }
}
