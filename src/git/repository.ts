import { join } from 'node:path';
import { Refusal } from '../format/refusal.js';
import { Config } from './config.js';
import { Objects } from './objects.js';
import type { ObjectFormat, Pack } from './pack.js';
import { gitFailed, type GitProcess, type Place, type Ran, runGit, type RunOptions, startGit } from './process.js';
import { Refs } from './refs.js';
import { Storage } from './storage.js';

// In a bare repository the last of these fails, after the others are printed.
const LOCATE = [
  'rev-parse',
  '--path-format=absolute',
  '--git-dir',
  '--git-common-dir',
  '--show-object-format',
  '--is-shallow-repository',
  '--show-toplevel',
];

const PLAIN_NAME = /^\w[^<>\n]*\w$/;

const readConfig = async (place: Place) =>
  new Config((await runGit(place, ['config', '--list', '-z'])).stdout.toString());

/** A repository, reached only through the user's own git. */
export class Repository {
  readonly place: Place;
  /** This worktree's own git directory. */
  readonly gitDir: string;
  /** The git directory that all worktrees share. */
  readonly commonDir: string;
  readonly objectFormat: ObjectFormat;
  readonly shallow: boolean;
  /** The top of the working tree, if there is one. */
  readonly workTree: string | undefined;
  readonly refs: Refs;
  private readonly storage: Storage;
  private author: Promise<string | undefined> | undefined;

  private constructor(
    place: Place,
    located: string[],
    public config: Config,
    readonly objects: Objects,
    manyWrites: boolean,
  ) {
    const [gitDir, commonDir, objectFormat, shallow, workTree] = located;
    this.gitDir = gitDir!;
    this.commonDir = commonDir!;
    this.objectFormat = objectFormat as ObjectFormat;
    this.shallow = shallow === 'true';
    this.workTree = workTree || undefined;
    // These may be relative, and git is also run from other folders.
    const tied = place.env.GIT_DIR !== undefined || place.env.GIT_WORK_TREE !== undefined;
    this.place = tied ? { ...place, env: { ...place.env, GIT_DIR: gitDir, GIT_WORK_TREE: this.workTree } } : place;
    this.refs = new Refs(place);
    this.storage = new Storage(place, join(this.commonDir, 'objects'), manyWrites);
  }

  static async open(place: Place, { manyWrites = false } = {}): Promise<Repository> {
    const asked = Promise.all([runGit(place, LOCATE), readConfig(place)]);
    const objects = new Objects(place);
    const [{ stdout, stderr }, config] = await asked;
    const located = stdout.toString().split('\n');
    if (located.length > 4) return new Repository(place, located, config, objects, manyWrites);
    objects.close();
    throw new Refusal(
      'not-a-repository',
      stderr.trim().replace(/^fatal: /, ''),
      'Run this inside a git repository, or make one with: git init',
    );
  }

  /** Runs git, whatever its status. */
  run(args: string[], options?: RunOptions): Promise<Ran> {
    return runGit(this.place, args, options);
  }

  start(args: string[], options?: RunOptions): GitProcess {
    return startGit(this.place, args, options);
  }

  /** Git's output without its last newline. A failure is refused in git's own words. */
  async text(args: string[], options?: RunOptions): Promise<string> {
    const { status, stdout, stderr } = await this.run(args, options);
    if (status !== 0) throw gitFailed(args, stderr);
    return stdout.toString().replace(/\n$/, '');
  }

  /** Git's output in records: lines, or what NUL ends if `-z` is among the arguments. */
  async records(args: string[], options?: RunOptions): Promise<string[]> {
    return (await this.text(args, options)).split(args.includes('-z') ? '\0' : '\n').filter(Boolean);
  }

  async rereadConfig(): Promise<void> {
    this.config = await readConfig(this.place);
  }

  /** `Name <email>`, as git would sign a commit here, or nothing if git would refuse to. */
  async identity(): Promise<string | undefined> {
    const { place, config } = this;
    const [name = '', email = ''] = ['name', 'email'].map(
      (part) =>
        place.env[`GIT_AUTHOR_${part.toUpperCase()}`] ?? config.get(`author.${part}`) ?? config.get(`user.${part}`),
    );
    // Git guesses at what is missing and trims what is odd. Only then is it worth a process to ask.
    if (PLAIN_NAME.test(name) && PLAIN_NAME.test(email)) return `${name} <${email}>`;
    return (this.author ??= this.run(['var', 'GIT_AUTHOR_IDENT']).then(
      ({ stdout }) => /^.*>/.exec(stdout.toString())?.[0],
    ));
  }

  /** Starts the process that stores a write, so that it is ready once that is drafted. */
  prepareToWrite(): void {
    this.storage.prepare();
  }

  /** Stores the objects. They are on disk when this resolves. */
  store(pack: Pack): Promise<void> {
    return this.storage.store(pack);
  }

  close(): void {
    this.objects.close();
    this.refs.close();
    this.storage.close();
  }
}
