import { posix } from 'node:path';
import { leavesOf } from '../settings.js';
import { fieldOf } from './documents.js';
import type { Project } from './project.js';
import { pathsOf, type Stage } from './stages.js';

/** The numbers in the metrics files that git holds. With several files, each name starts with its file's. */
export async function readMetrics(project: Project, stages: Stage[]): Promise<Record<string, number>> {
  const pipelines = [...new Set(stages.map(({ file }) => file))];
  const topLevel = await Promise.all(
    pipelines.map(async (file) => pathsOf(fieldOf(await project.document(file), 'metrics'), posix.dirname(file))),
  );
  const files = [...new Set([...stages.flatMap(({ metrics }) => metrics), ...topLevel.flat()])].filter((file) =>
    project.files.has(file),
  );
  const documents = await Promise.all(files.map((file) => project.document(file).catch(() => undefined)));
  const values = files.flatMap((file, index) =>
    leavesOf(documents[index])
      .filter(([, value]) => typeof value === 'bigint' || Number.isFinite(value))
      .map(([key, value]) => [key && files.length === 1 ? key : key ? `${file}:${key}` : file, Number(value)] as const),
  );
  return Object.fromEntries(values);
}
