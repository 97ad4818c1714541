import { posix } from 'node:path';
import { entriesOf } from '../settings.js';
import { fieldOf, listOf } from './documents.js';
import { located, type Project, upwardFrom } from './project.js';
import { type FlagStyle, instancesOf, resolved, type Variables } from './template.js';

/** What a lock file says of one path. */
export interface Recorded {
  /** Whichever of DVC's hashes it has. */
  digest: string;
  md5?: string;
  size?: number;
  files?: number;
}

export interface Locked {
  command: string;
  deps: Map<string, Recorded>;
  outs: Map<string, Recorded>;
  /** By file, then by key. */
  params: Map<string, unknown>;
}

/** A stage with its templates filled in and its paths taken from the repository's root. */
export interface Stage {
  name: string;
  file: string;
  folder: string;
  command: string;
  deps: string[];
  outs: string[];
  /** Those of its outputs that hold values. */
  metrics: string[];
  /** The keys it reads of each file. None means all. */
  params: Map<string, string[]>;
  frozen: boolean;
  locked?: Locked;
}

const commandOf = (stage: unknown): string => listOf(fieldOf(stage, 'cmd')).map(String).join('\n');

function recordsOf(entries: unknown, folder: string): Map<string, Recorded> {
  const records = listOf(entries).map((entry): [string, Recorded] => {
    const [md5, size, files] = ['md5', 'size', 'nfiles'].map((key) => fieldOf(entry, key) ?? undefined);
    const others = () =>
      [entry, ...listOf(fieldOf(entry, 'files')), fieldOf(entry, 'repo')].flatMap((each) =>
        ['md5', 'etag', 'checksum', 'version_id', 'rev_lock'].flatMap((key) => listOf(fieldOf(each, key))),
      );
    const digest = md5 === undefined ? others().join(' ') : String(md5);
    const count = (value: unknown) => (typeof value === 'bigint' ? Number(value) : undefined);
    const record = { digest, md5: md5 === undefined ? undefined : digest, size: count(size), files: count(files) };
    return [located(folder, String(fieldOf(entry, 'path'))), record];
  });
  return new Map(records);
}

const lockedOf = (entry: unknown, folder: string): Locked => ({
  command: commandOf(entry),
  deps: recordsOf(fieldOf(entry, 'deps'), folder),
  outs: recordsOf(fieldOf(entry, 'outs'), folder),
  params: new Map(entriesOf(fieldOf(entry, 'params'))?.map(([file, values]) => [located(folder, file), values])),
});

/** An output is a path, or a mapping from its path to its options. */
export const pathsOf = (entries: unknown, folder: string): string[] =>
  listOf(entries)
    .flatMap((entry) => entriesOf(entry)?.map(([path]) => path) ?? String(entry))
    .map((path) => located(folder, path));

function paramsOf(entries: unknown, folder: string): Stage['params'] {
  const params: Stage['params'] = new Map();
  const pairs = (entry: unknown): [string, unknown][] => entriesOf(entry) ?? [['params.yaml', entry]];
  for (const [name, given] of listOf(entries).flatMap(pairs)) {
    const [file, keys] = [located(folder, name), listOf(given).map(String)];
    const known = params.get(file);
    params.set(file, keys.length === 0 || known?.length === 0 ? [] : [...(known ?? []), ...keys]);
  }
  return params;
}

/** An entry of `vars` is a mapping, a file, or `file:key,key`. */
async function variablesOf(project: Project, entries: unknown, folder: string): Promise<Variables> {
  const scopes = listOf(entries).map(async (entry) => {
    if (typeof entry !== 'string') return entry;
    const [path = '', keys] = entry.split(':');
    const document = await project.document(located(folder, path));
    return keys ? new Map(keys.split(',').map((key) => [key, fieldOf(document, key)])) : document;
  });
  return (await Promise.all(scopes)).reverse();
}

async function flagStyleOf(project: Project, folder: string): Promise<FlagStyle> {
  const path = [...upwardFrom(folder)]
    .map((each) => located(each, '.dvc/config'))
    .find((each) => project.files.has(each));
  const config = (path && (await project.text(path))) ?? '';
  return { negated: /\bbool *= *boolean_optional/i.test(config), repeated: /\blist *= *append/i.test(config) };
}

/** The stages of one `dvc.yaml`, each with its entry in the `dvc.lock` beside it. */
export async function stagesIn(project: Project, file: string): Promise<Stage[]> {
  const home = posix.dirname(file);
  const pipeline = await project.document(file);
  const definitions = entriesOf(fieldOf(pipeline, 'stages')) ?? [];
  if (definitions.length === 0) return [];
  const lock = await project.document(located(home, 'dvc.lock'));
  // Before DVC 2, a lock file was its stages alone.
  const entries = fieldOf(lock, 'schema') === undefined ? lock : fieldOf(lock, 'stages');
  const style = await flagStyleOf(project, home);
  const shared = await variablesOf(project, ['params.yaml', ...listOf(fieldOf(pipeline, 'vars'))], home);
  const stages: Stage[] = [];
  for (const [group, template] of definitions) {
    for (const { name, definition, own } of instancesOf(group, template, shared, style)) {
      const folder = located(home, String(resolved(fieldOf(definition, 'wdir'), [own, ...shared], style) ?? '.'));
      const variables = [own, ...(await variablesOf(project, fieldOf(definition, 'vars'), folder)), ...shared];
      const field = (key: string) => resolved(fieldOf(definition, key), variables, style);
      const entry = fieldOf(entries, name);
      stages.push({
        name: home === '.' ? name : `${file}:${name}`,
        file,
        folder,
        command: commandOf({ cmd: field('cmd') }),
        deps: pathsOf(field('deps'), folder),
        outs: ['outs', 'metrics', 'plots'].flatMap((key) => pathsOf(field(key), folder)),
        metrics: pathsOf(field('metrics'), folder),
        params: paramsOf(field('params'), folder),
        frozen: field('frozen') === true,
        locked: entry === undefined ? undefined : lockedOf(entry, folder),
      });
    }
  }
  return stages;
}

/** A `.dvc` file is its own lock. It stands for data; before DVC 1 it could hold a command too. */
export async function stageOfDvcFile(project: Project, file: string): Promise<Stage> {
  const document = await project.document(file);
  const folder = located(posix.dirname(file), String(fieldOf(document, 'wdir') ?? '.'));
  const locked = lockedOf(document, folder);
  const { command, deps, outs } = locked;
  const frozen = fieldOf(document, 'frozen') === true;
  return {
    name: file,
    file,
    folder,
    command,
    deps: command ? [...deps.keys()] : [],
    outs: [...outs.keys()],
    metrics: [],
    params: new Map(),
    frozen,
    locked,
  };
}
