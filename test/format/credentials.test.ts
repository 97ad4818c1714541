import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findCredential, redactText } from '../../src/format/credentials.js';

// Put together here, so that no scanner takes this file for a leak.
const noise = (length) => 'q7Rw2Zk9Xp4Lm8Tb'.repeat(8).slice(0, length);
const pem = (word) => `-----${word} OPENSSH PRIVATE KEY-----`;

describe('a recognisable credential', () => {
  it.each([
    ['a GitHub token', 'pushed with ', `ghp_${noise(36)}`, '.'],
    ['a GitLab token', '', `glpat-${noise(20)}`, ''],
    ['an AWS access key', 'id ', `AKIA${noise(16).toUpperCase()}`, ''],
    ['a Hugging Face token', 'login -t', `hf_${noise(34)}`, ''],
    ['an API key', '"', `sk-ant-api03-${noise(9)}-${noise(70)}`, '"'],
    ['an API key', '', `sk-${noise(48)}`, ''],
    ['a JSON web token', '', `eyJ${noise(20)}.eyJ${noise(30)}.${noise(20)}`, ''],
    ['a private key', 'key:\n', `${pem('BEGIN')}\n${noise(64)}\n${pem('END')}`, '\nafter'],
    ['a password in a URL', 'postgres://app:', 'p@ss#1', '@db.example.org/x'],
    ['a password in a URL', 's3://id:', `${noise(9)}/${noise(9)}+a`, '@bucket/x'],
    ['a token in a URL', 'https://', noise(24), '@example.org/x.git'],
    ['an authorization token', 'sent Bearer ', noise(30), ' twice'],
    ['the value of WANDB_API_KEY', 'WANDB_API_KEY=', '0a1b2c3d4e'.repeat(4), ' python x.py'],
    ['the value of access_token', 'https://example.org/?a=1&access_token=', noise(20), '&b=2'],
    ['the value of --password', 'ran with --password ', 'hunter22', ' today'],
  ])('is found and taken out: %s', (kind, before, secret, after) => {
    const text = before + secret + after;
    expect(findCredential(text)).toBe(kind);
    expect(redactText(text).text).toBe(`${before}[redacted]${after}`);
    expect(findCredential(redactText(text).text)).toBeUndefined();
  });
});

it.each([
  'the token count is 512',
  'password: required',
  'The secret: more data.',
  'token: the smallest unit; key: 3847d0c1a9f04be2b7c1d0e9f8a7b6c5',
  'an sk-learn-compatible-estimator-wrapper with task-0123456789abcdefghij',
  'commit 9fceb02d0ae598e95dc970b74767f19372d61af8, cache_key=9fceb02d0ae598e95dc970b747',
  'ssh://git@example.org:22/x and https://user:password@example.org and http://example.org:80?to=a@example.org',
  `files that begin with ${pem('BEGIN')} are skipped`,
  'export HF_TOKEN=$HF_TOKEN, api_key=<your key>',
  'docker://ubuntu:22.04@sha256:0a1b and http://example.org:8080/users/a@example.org',
  'Basic understanding of the Bearer scheme',
  'forward pass: 12.5ms, second pass=layer12',
])('lets honest prose pass: %s', (text) => expect(findCredential(text)).toBeUndefined());

describe('settings', () => {
  it.each([
    ['train --api-key abc --lr 1', 'train --api-key [redacted] --lr 1'],
    ['{"dbPassword": "a \\" b", "lr": 1}', '{"dbPassword": "[redacted]", "lr": 1}'],
    ['lr: 1\r\ndb:\r\n  password: two words\r\n', 'lr: 1\r\ndb:\r\n  password: [redacted]\r\n'],
    ['x --password $ecret', 'x --password [redacted]'],
    ['x --password {a9!', 'x --password [redacted]'],
    ['x --password <k8s', 'x --password [redacted]'],
    ['x --pass hunter2', 'x --pass [redacted]'],
    ['x --auth-token=123456', 'x --auth-token=[redacted]'],
    ['Server=db;Pwd=abc', 'Server=db;Pwd=[redacted]'],
    ["PGPASSWORD='x y' psql", "PGPASSWORD='[redacted]' psql"],
    ['curl -H "Authorization: Bearer abc" x', 'curl -H "Authorization: Bearer [redacted]" x'],
    [`https://example.org/b?sv=1&sig=${noise(20)}%3D`, 'https://example.org/b?sv=1&sig=[redacted]'],
  ])('lose their secret and nothing else: %s', (text, clean) => {
    expect(redactText(text)).toEqual({ text: clean, redacted: [expect.any(String)] });
  });

  it.each([
    'token = next(stream)\npassword = args.password',
    '--max-tokens 512 --max-token 512 --tokenizer bert --token 7',
    '--eos-token </s> pad_token=PAD use_auth_token=True --sort-key name --key id',
    '--password $db_pass --token {token} --secret {{secret}} PWD=/srv/a --pass forward {"token": {"a": 1}}',
    '--password-file secrets.txt --password --verbose --no-password data.csv --pass 2',
  ])('are left alone when they hold none: %s', (text) => expect(redactText(text)).toEqual({ text, redacted: [] }));
});

it('leaves nothing to find after redacting, whatever the text', () => {
  const pieces = [
    'token',
    'password',
    '--',
    '=',
    ':',
    ' ',
    '"',
    '\n',
    '&',
    '://',
    '@',
    'Bearer ',
    'ghp_',
    noise(32),
    'a',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 12 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, (each) => findCredential(redactText(each).text) === undefined),
    { seed: 1, numRuns: 3000 },
  );
});

it.each(['key=', 'token ', '://a:', 'sk-', 'eyJaaaaaaaa-', 'a', `${pem('BEGIN')} `, 'key="', ' '])(
  'gets through a megabyte of %j',
  (piece) => expect(findCredential(piece.repeat(2 ** 20 / piece.length))).toBeUndefined(),
);
