import type { Answer } from '../../../src/tools/lab/common/scene.js';
import { Playback, type Request } from '../../../src/tools/lab/simulated/index.js';
import type { Scenario, Setup } from '../../../src/tools/lab/simulated/scenario.js';

export const SETUP: Setup = {
  game: 'fodinha',
  rules: { lives: 50 },
  dealing: 'dealer',
  stations: 4,
  paceMs: 700,
  graceMs: 600_000,
  seed: 1,
};

/** The simulated lab, with no page. */
export function open(setup: Partial<Setup> = {}, more: Partial<Scenario> = {}) {
  const answers: Answer[] = [];
  const playback = new Playback({ setup: { ...SETUP, ...setup }, actions: [], at: 0, ...more }, (one) =>
    answers.push(one),
  );
  const work = (ms = 0) => playback.work(ms, () => false);
  work();
  function ask(request: Request) {
    playback.ask(request);
    work();
    return answers.pop() as never;
  }
  function run(ms: number) {
    ask({ type: 'speed', speed: 'real' });
    for (let left = ms; left > 0; left -= 100) work(Math.min(left, 100));
  }
  const told = (): string[] => ask({ type: 'lesson' }).lesson.news.map(({ text }) => text.en);
  function frames(only = {}) {
    let whole = '';
    for (let from = 0; from !== undefined; ) {
      const { text, next } = ask({ type: 'export', table: 'frames', language: 'en', from, ...only });
      [whole, from] = [whole + text, next];
    }
    return whole
      .trimEnd()
      .split('\r\n')
      .slice(1)
      .map((line) => line.replaceAll('"', '').split(','));
  }
  return { playback, ask, run, told, frames, scene: () => playback.scene() };
}
