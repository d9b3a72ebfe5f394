import { expect, test } from 'vitest';
import { lessonReport } from '../../../src/tools/lab/page/report.js';
import type { Scenario } from '../../../src/tools/lab/simulated/scenario.js';
import { open } from './playback.js';

const MINUTE_MS = 60_000;

test('a fault of a lesson’s first minute is in its report and its CSV fifty minutes later', () => {
  const actions: Scenario['actions'] = [
    [5000, { type: 'strike', fault: 'drop' }],
    [20 * MINUTE_MS, { type: 'kill', seat: 2 }],
    [21 * MINUTE_MS, { type: 'restart', seat: 2 }],
    [40 * MINUTE_MS, { type: 'partition', side: [2, 3] }],
    [43 * MINUTE_MS, { type: 'heal' }],
  ];
  const { ask, frames } = open({}, { actions, at: 50 * MINUTE_MS });
  const all = frames();
  const dropped = all.filter((cells) => cells.includes('dropped'));
  expect(dropped).toHaveLength(1);
  const [time, , , , , , , hop] = dropped[0];
  expect(Number(time)).toBeLessThan(MINUTE_MS);
  expect(Number(all.at(-1)[0])).toBeGreaterThan(49 * MINUTE_MS);
  const report = lessonReport(ask({ type: 'lesson' }).lesson, 'en', true);
  expect(report).toMatch(new RegExp(`sent hop ${hop} again.*>token ${hop} · dropped.*>token ${hop} · again`, 's'));
});
