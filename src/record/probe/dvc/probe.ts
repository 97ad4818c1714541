import { sha256 } from '#sha256';
import { messageOf, Refusal } from '../../../format/refusal.js';
import type { TreeFile } from '../../../git/trees.js';
import { type CommitFiles, declaresStages, type Graph, type Parts, type ProbedNode } from '../graph.js';
import type { Hashes } from './hashes.js';
import { readMetrics } from './metrics.js';
import { readParams } from './params.js';
import { isOutside, located, Project, upwardFrom } from './project.js';
import { type Recorded, type Stage, stageOfDvcFile, stagesIn } from './stages.js';

/** Which stages write what. An output that is a folder holds the paths beneath it. */
class Producers {
  private readonly exactly = new Map<string, Stage>();
  private readonly beneath = new Map<string, Set<Stage>>();

  constructor(stages: Stage[]) {
    for (const stage of stages) {
      for (const out of stage.outs) {
        this.exactly.set(out, stage);
        for (const folder of isOutside(out) ? [] : upwardFrom(out)) {
          if (!this.beneath.get(folder)?.add(stage)) this.beneath.set(folder, new Set([stage]));
        }
      }
    }
  }

  writerOf(path: string): Stage | undefined {
    for (const each of upwardFrom(path)) if (this.exactly.has(each)) return this.exactly.get(each);
    return undefined;
  }

  feeding(path: string): Stage[] {
    const writer = this.writerOf(path);
    return writer ? [writer] : [...(this.beneath.get(path) ?? [])];
  }
}

const identity = (files: TreeFile[]): string =>
  sha256(files.map(({ path, id }) => `${id} ${path}`).join('\0')).slice(0, 20);

const digestsIn = (records?: Map<string, Recorded>): Parts =>
  Object.fromEntries([...(records ?? [])].map(([path, { digest }]) => [path, digest]));

/** Scripts that the command runs (`train.py`, `-m pkg.train`) although DVC was not told of them. */
function undeclaredIn({ files }: Project, stage: Stage, producers: Producers): Parts {
  const declared = new Set([...stage.deps, ...stage.params.keys()]);
  const modules = [...stage.command.matchAll(/\s-m +([\w.]+)/g)].map(([, name]) => `${name!.replaceAll('.', '/')}.py`);
  const named = [...stage.command.split(/[\s"'=;&|<>()]+/), ...modules].flatMap(
    (word) => files.get(located(stage.folder, word)) ?? [],
  );
  const stray = named.filter(
    ({ path }) => !producers.writerOf(path) && ![...upwardFrom(path)].some((each) => declared.has(each)),
  );
  return Object.fromEntries(stray.map(({ path, id }) => [path, id]));
}

async function nodeOf(project: Project, stage: Stage, producers: Producers, hashes: Hashes): Promise<ProbedNode> {
  const { name, file, command, locked, frozen } = stage;
  const params = await readParams(project, stage);
  const outdated = new Map(frozen ? [] : Object.entries(params.outdated));
  const [code, state] = [new Map<string, string>(), new Map<string, string>()];
  const unconfirmed = [];
  if (locked && locked.command !== command) outdated.set('cmd', 'its command is not the one that last ran');

  for (const path of stage.deps) {
    const [recorded, writer] = [locked?.deps.get(path), producers.writerOf(path)];
    const sources = writer ? [] : project.filesAt(path).filter((each) => !producers.writerOf(each.path));
    if (sources.length > 0) code.set(path, identity(sources));
    else if (recorded && producers.feeding(path).length === 0) state.set(path, recorded.digest);
    if (!locked || frozen) continue;
    const written = writer?.locked?.outs.get(path);
    const matches =
      recorded && ((await hashes.match(project, path, recorded)) ?? (written && written.digest === recorded.digest));
    if (!recorded) outdated.set(path, `it has not run since ${path} became a dependency`);
    else if (matches === false) outdated.set(path, `${path} is not as it was when it last ran`);
    else if (matches === undefined) unconfirmed.push(path);
  }
  for (const path of locked ? stage.outs : []) {
    const recorded = locked!.outs.get(path);
    if (!recorded) outdated.set(path, `it has not run since ${path} became an output`);
    // Of a folder, git may hold any part.
    else if (project.files.has(path) && (await hashes.match(project, path, recorded)) === false) {
      outdated.set(path, `${path} is not what it wrote`);
    }
  }

  const feeding = [...stage.deps, ...stage.params.keys()].flatMap((path) => producers.feeding(path));
  const [inputs, outputs] = [digestsIn(locked?.deps), digestsIn(locked?.outs)];
  const paths = (list: string[]) => list.toSorted().join(', ');
  return {
    name,
    file,
    after: [...new Set(feeding.map((each) => each.name))].filter((other) => other !== name).sort(),
    settings: {
      ...params.settings,
      cmd: command,
      wdir: stage.folder,
      deps: paths(stage.deps),
      outs: paths(stage.outs),
    },
    code: Object.fromEntries(code),
    state: command ? Object.fromEntries(state) : outputs,
    // A stage that never ran has no results to go stale.
    cached: locked !== undefined,
    frozen,
    lastRun: { inputs, outputs, outdated: Object.fromEntries(outdated), unconfirmed },
    undeclared: undeclaredIn(project, stage, producers),
    opaque: params.opaque,
  };
}

/** The stages and data of a DVC project, from `dvc.yaml`, `dvc.lock` and git alone. Nothing is run. */
export async function probeDvc(source: CommitFiles, hashes: Hashes): Promise<Graph> {
  const project = await Project.open(source);
  const unreadable = new Map<string, string>();
  const declared: Stage[][] = [];
  for (const { path } of source.listing.filter(({ path }) => declaresStages(path) && !project.isIgnored(path))) {
    try {
      declared.push(path.endsWith('.dvc') ? [await stageOfDvcFile(project, path)] : await stagesIn(project, path));
    } catch (error) {
      if (error instanceof Refusal) throw error;
      unreadable.set(path, messageOf(error).replace(`${path}: `, ''));
    }
  }
  const stages = declared.flat();
  const producers = new Producers(stages);
  const nodes = [];
  for (const stage of stages) nodes.push(await nodeOf(project, stage, producers, hashes));
  return { nodes, unreadable: Object.fromEntries(unreadable), values: await readMetrics(project, stages) };
}
