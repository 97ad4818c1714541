import { compareCounts, significant } from '../arithmetic.js';
import { about, type Rule } from '../evidence/case.js';
import { absenceAsserted, causesAsserted } from '../vocabulary.js';

export const causalWithoutIntervention: Rule = ({ text, claim }) =>
  about(text, claim.intervention ? [] : causesAsserted(text), 'CAUSAL_WITHOUT_INTERVENTION', (said) => [
    `${said} names a cause, but the values were observed and nothing was varied to test it.`,
    'Test it in an attempt under a hypothesis, or say what goes with what.',
  ]);

export const exclusionWithoutPower: Rule = ({ text, claim, kind, counts: [a, b] }) => {
  if (claim.power) return [];
  const worded = absenceAsserted(text);
  const spans = kind === 'exclusion' && !worded.length ? [text.whole] : worded;
  return about(text, spans, 'EXCLUSION_WITHOUT_POWER', (said) => {
    const missed = a && b && significant(compareCounts(a.count, b.count).detectable * 100, 2);
    return [
      `${said} rules something out, but nothing shows that the test could have found it.` +
        (missed ? ` Counts of this size could miss a difference of under ${missed} points.` : ''),
      'Show that the test finds a planted effect and declare its power, or say only what was seen.',
    ];
  });
};
