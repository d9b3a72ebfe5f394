import { expect, onTestFinished, test, vi } from 'vitest';
import { ANSWER_EVERY_MS, QueryQueue } from '../../../src/tools/lab/live/query-queue.js';

test('exports asked for in a hurry are spaced out, and none is lost', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const answered = [];
  const queue = new QueryQueue(({ table }) => answered.push(table));
  for (const table of ['frames', 'counters', 'counters', 'news']) queue.ask({ type: 'export', table, language: 'en' });
  expect(answered).toEqual(['frames']);
  vi.advanceTimersByTime(ANSWER_EVERY_MS);
  expect(answered).toEqual(['frames', 'counters']);
  vi.runAllTimers();
  queue.ask({ type: 'export', table: 'frames', language: 'en' });
  expect(answered).toEqual(['frames', 'counters', 'news', 'frames']);
  queue.close();
  expect(vi.getTimerCount()).toBe(0);
});
