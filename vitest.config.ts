import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

/** These mock a module. */
const ISOLATED = 'api,cli,node/config';
/** Hundreds of simulated games, and kills that take real time. They would double the time of `npm test`. */
const FAULTS =
  'test/{tools/simulator/{seeds,teeth,cheats},core/peer/{recovery,sick-networks,guarded,forged-frames,false-troubles},tools/lab/long-lesson,e2e/recovery,api/large-ring}.test.ts';

/** A folder of test/ with its own npm script, or its own need of a fresh dist/. */
function suite(
  name: string,
  timeoutMs: number,
  { builds, setup = [] }: { builds: boolean; setup?: string[] },
): TestProjectInlineConfiguration {
  return {
    test: {
      name,
      include: [`test/${name}/**/*.test.{ts,tsx}`],
      exclude: [FAULTS],
      testTimeout: timeoutMs,
      hookTimeout: timeoutMs,
      // Its tests only drive other processes.
      isolate: name !== 'e2e',
      globalSetup: [...(builds ? ['test/build-dist.ts'] : []), ...setup],
    },
  };
}

// Workers and the processes that they start inherit it, so tests read English on a machine set to Portuguese too.
process.env.LC_ALL = 'C.UTF-8';

export default defineConfig({
  test: {
    // Tests of real processes often wait, and one more worker fills those gaps.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: [
            `test/{${ISOLATED},e2e,terminal,docker,net,browser,conformance,package,released,strength,windows,classroom}/**`,
            FAULTS,
          ],
          // Loading and warming the modules again for each file would take longer than most tests do.
          isolate: false,
          restoreMocks: true,
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'isolated',
          include: [`test/{${ISOLATED}}/**/*.test.ts`],
          exclude: [FAULTS],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        test: {
          name: 'faults',
          include: [FAULTS],
          isolate: false,
          restoreMocks: true,
          testTimeout: 300_000,
          globalSetup: ['test/build-dist.ts'],
        },
      },
      suite('e2e', 120_000, { builds: true }),
      suite('terminal', 120_000, { builds: true }),
      suite('classroom', 120_000, { builds: true }),
      suite('net', 300_000, { builds: true }),
      suite('windows', 300_000, { builds: true }),
      suite('browser', 300_000, { builds: true }),
      suite('conformance', 300_000, { builds: false }),
      suite('strength', 300_000, { builds: false }),
      suite('docker', 600_000, { builds: false }),
      suite('package', 600_000, { builds: false }),
      suite('released', 120_000, { builds: true, setup: ['test/released/release.ts'] }),
    ],
  },
});
