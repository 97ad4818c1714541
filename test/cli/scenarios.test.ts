import { expect, test } from 'vitest';
import { jsonLines, repository } from '../support/sandbox.js';

test.each(jsonLines('fixtures/reasoning.jsonl'))('$id', ({ steps, expect: expected }) => {
  const repo = repository(9);
  for (const step of steps) {
    if (!step.refused) {
      repo.ok(...step);
      continue;
    }
    const before = repo.refs();
    expect(repo.run(step.refused)).toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: .+\nhint: .+/) });
    expect(repo.refs()).toBe(before);
  }
  const { moves, says } = repo.json('moves');
  const standings = Object.fromEntries(
    moves.filter(({ standing }) => standing).map(({ name, standing }) => [name, standing]),
  );
  expect(standings).toEqual(expected.standings);
  expect(
    moves
      .filter(({ pruned }) => pruned)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(expected.pruned.toSorted());
  expect(
    says
      .filter(({ withdrawn }) => withdrawn)
      .map((edge) => [edge.from, edge.says, edge.to])
      .sort(),
  ).toEqual(expected.withdrawn.toSorted());
});
