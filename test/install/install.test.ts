import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { Repo, root, sandbox } from '../support/sandbox.js';

// These install what is committed, as a user would, so they need the package registry.

function fresh() {
  const box = sandbox();
  rmSync(join(box.path, 'bin', 'git-somatize'));
  const source = box.clone(root, 'source');
  // npm keeps the user's own settings and cache, but not those of the script that started this.
  const inherited = Object.entries(process.env).filter(
    ([key]) => !/^npm_(?!config_(registry|cache|userconfig)$)/.test(key),
  );
  const npm = (folder, ...args) => {
    const ran = new Repo(box, folder.cwd, { ...Object.fromEntries(inherited), HOME: homedir() }).exec('npm', args);
    expect(ran.status, ran.stderr).toBe(0);
    return ran.stdout;
  };
  return { box, source, npm, prefix: join(box.path, 'prefix') };
}

function expectTheSampleToRun(box, bin) {
  const repo = box.init('used').with({ PATH: bin + delimiter + box.env.PATH });
  expect(repo.exec('sh', [join(root, 'fixtures/sample/investigate.sh')])).toMatchObject({ status: 0 });
  expect(repo.ok('moves')).toContain('prime-size · hypothesis · depends');
  expect(repo.ok('go', 'prime-serial')).toContain('--bits 131071');
  repo.ok('draw', '-o', 'page.html');
  repo.git('remote', 'add', 'origin', box.init('remote.git', '--bare').cwd);
  repo.ok('init');
  repo.git('push', '-q', 'origin', 'main');
  expect(repo.git('ls-remote', 'origin')).toContain('refs/somatize/tree');
}

test('a fresh clone runs the demo with one command', () => {
  const { source, npm } = fresh();
  expect(npm(source, 'run', 'demo')).toContain('weak-hash · hypothesis · validated');
});

test('from npm pack: the command, the library and its types', () => {
  const { box, source, npm, prefix } = fresh();
  npm(source, 'pack', '--pack-destination', box.path);
  const tarball = join(
    box.path,
    readdirSync(box.path).find((name) => name.endsWith('.tgz')),
  );
  rmSync(source.cwd, { recursive: true });
  npm(box.at(), 'install', '--global', '--prefix', prefix, tarball);
  expectTheSampleToRun(box, join(prefix, 'bin'));

  const user = box.init('user');
  user.write('package.json', '{"type":"module"}');
  npm(user, 'install', tarball);
  const program = `import { open } from 'git-somatize';
    const tree = await open({ cwd: '.' });
    await tree.ask({ name: 'q', message: 'Why?' });
    const { moves } = await tree.moves();
    console.log(moves[0].standing);
    // @ts-expect-error: a hang needs a parent
    await tree.hang({ child: 'q' }).catch(({ code }) => console.log(code));
    await tree.close();`;
  expect(user.exec('node', [user.write('use.js', program)]).stdout).toBe('open\nbad-input\n');
  const checking = [
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    '--types',
    'node',
    '--typeRoots',
    join(root, 'node_modules/@types'),
  ];
  expect(user.exec(join(root, 'node_modules/.bin/tsc'), [...checking, user.write('use.ts', program)])).toMatchObject({
    status: 0,
    stdout: '',
  });
});

test('globally from a git URL', () => {
  const { box, source, npm, prefix } = fresh();
  npm(box.at(), 'install', '--global', '--prefix', prefix, `git+${pathToFileURL(source.cwd)}`);
  rmSync(source.cwd, { recursive: true });
  expect(lstatSync(join(prefix, 'lib/node_modules/git-somatize')).isDirectory()).toBe(true);
  expectTheSampleToRun(box, join(prefix, 'bin'));
});

test('globally from a fresh clone', () => {
  const { box, source, npm, prefix } = fresh();
  npm(source, 'install', '--global', '--prefix', prefix, '.');
  expect(box.at().exec(join(prefix, 'bin/git-somatize'), ['--version']).stdout).toMatch(/^git-somatize \d/);
});

test('into a project from a git URL', () => {
  const { box, source, npm } = fresh();
  const user = box.init('user');
  user.write('package.json', '{}');
  npm(user, 'install', `git+${pathToFileURL(source.cwd)}`);
  expect(user.exec(join(user.cwd, 'node_modules/.bin/git-somatize'), ['ask', 'Why is it so?']).stdout).toContain(
    'why-so',
  );
});
