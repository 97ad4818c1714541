// `apply` cannot record a run, and running tens of thousands would take an hour. So trials are written into the events.
import canonicalize from 'canonicalize';
import { createHash } from 'node:crypto';

const sha256 = (text) => createHash('sha256').update(text).digest('hex');

/** The same lines of a journal, but each attempt has a trial on its commit, which the findings under it cite. */
export function withTrials(text) {
  const [lines, newIds, trialOf] = [[], new Map(), new Map()];
  let head;
  const add = (event, body) => {
    const bodyLine = body && canonicalize({ body, salt: sha256(String(head)).slice(0, 32) });
    const payload = { ...event.payload, body_sha: bodyLine && sha256(bodyLine) };
    const line = canonicalize({ ...event, payload, prev: head ? [head] : [] });
    lines.push(line, ...(bodyLine ? [bodyLine] : []));
    return (head = sha256(line));
  };
  for (const [, line, bodyLine] of text.matchAll(/^(\{"actor".*)\n(\{"body".*)?/gm)) {
    const event = JSON.parse(line.replace(/[0-9a-f]{64}/g, (id) => newIds.get(id) ?? id));
    const body = bodyLine && JSON.parse(bodyLine).body;
    const { kind, cites, under } = event.payload;
    const seenIn = kind === 'finding' && trialOf.get(under[0]);
    if (kind === 'attempt') event.payload.cites = undefined;
    if (seenIn) Object.assign(event.payload, { check: 'checked', cites: [{ what: 'trial', id: seenIn }] });
    const id = add(event, seenIn ? { ...body, claim: { seeds: 1, values: [{ key: 'loss', value: 0.25 }] } } : body);
    newIds.set(sha256(line), id);
    if (kind !== 'attempt') continue;
    const argv = ['python', 'train.py', '--seed', String(trialOf.size)];
    trialOf.set(id, add({ ...event, kind: 'trial', ref: id, payload: { commit: cites[0].id } }, { argv }));
    const values = { loss: 0.25, recall: (trialOf.size % 997) / 997 };
    add({ ...event, kind: 'outcome', ref: head, payload: { state: 'done' } }, { exit: 0, took_ms: 2, values });
  }
  return `${lines.join('\n')}\n`;
}
