import { type Parts, partOf } from '../graph.js';
import { entriesOf, settingsOf } from '../settings.js';
import { fieldOf, selected } from './documents.js';
import { located, type Project } from './project.js';
import type { Stage } from './stages.js';

export interface Params {
  settings: Parts;
  outdated: Parts;
  opaque: Parts;
}

const flattened = (values: [key: string, value: unknown][], prefix: string): Parts =>
  Object.fromEntries(
    values.flatMap(([key, value]) => (value === undefined ? [] : Object.entries(settingsOf(value, prefix + key)))),
  );

/** The parameters that a stage reads, and those of them that its lock has otherwise. */
export async function readParams(project: Project, { params, folder, locked }: Stage): Promise<Params> {
  const [settings, outdated, opaque] = [
    new Map<string, string>(),
    new Map<string, string>(),
    new Map<string, string>(),
  ];
  for (const [file, keys] of params) {
    const prefix = file === located(folder, 'params.yaml') ? '' : `${file}:`;
    const pick = (from: unknown, read: typeof fieldOf) =>
      flattened(keys.length > 0 ? keys.map((key) => [key, read(from, key)]) : (entriesOf(from) ?? []), prefix);
    const then = pick(locked?.params.get(file), fieldOf);
    const document = await project.document(file).catch(() => undefined);
    let now = pick(document, selected);
    // A file that another stage writes is not in git, and Python has more literals than are read here.
    const unread =
      document === undefined || (file.endsWith('.py') && Object.keys(then).some((name) => !Object.hasOwn(now, name)));
    if (unread) now = { ...then, ...now };
    if (unread && project.files.has(file)) opaque.set(file, project.files.get(file)!.id);
    for (const [name, value] of Object.entries(now)) settings.set(name, value);
    for (const name of locked ? Object.keys({ ...now, ...then }) : []) {
      const [is, was] = [partOf(now, name), partOf(then, name)];
      if (is !== was) outdated.set(name, `${name} is ${is ?? 'unset'}, and was ${was ?? 'unset'} when it last ran`);
    }
  }
  return {
    settings: Object.fromEntries(settings),
    outdated: Object.fromEntries(outdated),
    opaque: Object.fromEntries(opaque),
  };
}
