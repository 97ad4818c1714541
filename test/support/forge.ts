import { createHash } from 'node:crypto';
import canonicalize from 'canonicalize';

export const TREE = 'refs/somatize/tree';

export const sha = (text) => createHash('sha256').update(text).digest('hex');

/** A journal commit made with git's plumbing alone, as another program might make it. */
export function journalCommit(repo, events, head, parents) {
  const piped = (input, ...args) => repo.exec('git', args, { input }).stdout.trim();
  const tree = piped(`100644 blob ${piped(events, 'hash-object', '-w', '--stdin')}\tevents.jsonl\n`, 'mktree');
  return repo.git(
    'commit-tree',
    tree,
    ...parents.flatMap((parent) => ['-p', parent]),
    '-m',
    `forged\n\nSomatize-Head: ${head}`,
  );
}

/** Appends well-chained events with any content, and gives their hashes. One may be a function of the hashes before it. */
export function forge(repo, events, ref = TREE) {
  const tip = repo.git('for-each-ref', '--format=%(objectname)', ref);
  let head = tip && /Somatize-Head: (\w+)/.exec(repo.git('cat-file', 'commit', tip))[1];
  const hashes = [];
  const lines = events.flatMap((given) => {
    const { body, payload = {}, ...fields } = typeof given === 'function' ? given(hashes) : given;
    const bodyLine = body === undefined ? [] : [JSON.stringify({ body, salt: '0'.repeat(32) })];
    const line = canonicalize({
      actor: 'Stranger <s@example.org>',
      at: '2026-01-01T00:00:00.000Z',
      payload: bodyLine.length > 0 ? { ...payload, body_sha: sha(bodyLine[0]) } : payload,
      prev: head ? [head] : [],
      ref: '',
      v: 1,
      ...fields,
    });
    hashes.push((head = sha(line)));
    return [line, ...bodyLine];
  });
  repo.git('update-ref', ref, journalCommit(repo, `${lines.join('\n')}\n`, head, tip ? [tip] : []));
  return hashes;
}

/** Puts other bytes in place of the last write's events, keeping its trailer and parents. */
export function tamper(repo, change) {
  const raw = repo.git('cat-file', 'commit', TREE);
  const events = repo.exec('git', ['cat-file', 'blob', `${TREE}:events.jsonl`], { encoding: 'buffer' }).stdout;
  const parents = [...raw.matchAll(/^parent (\w+)/gm)].map((match) => match[1]);
  repo.git('update-ref', TREE, journalCommit(repo, change(events), /Somatize-Head: (\w+)/.exec(raw)[1], parents));
}
