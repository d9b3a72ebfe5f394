import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Result } from '../../src/tools/classroom/check/verdict.js';

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

/** The interpreter itself: a version manager's wrapper may take longer to start than a game takes to play. */
const PYTHON = [
  execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).trim(),
  '-S',
];
export const REFERENCE = [...PYTHON, path('../../examples/classroom/station.py')];
export const TEXT_STATION = [...PYTHON, path('fixtures/text_station.py')];
export const EDITED_REFERENCE = [...PYTHON, path('fixtures/game_station.py')];

export async function outcomes(checking: AsyncIterable<Result>) {
  const results: Result[] = [];
  for await (const result of checking) results.push(result);
  const ids = (outcome: string) => results.filter((result) => result.outcome === outcome).map(({ id }) => id);
  const evidence = JSON.stringify(
    results.filter(({ outcome }) => outcome === 'fail'),
    null,
    1,
  );
  return { failed: ids('fail'), untried: ids('untried'), evidence };
}
