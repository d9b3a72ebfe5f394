/**
 * A seeded network and clock around real peers. A `Scenario` decides everything, so one seed replays any failure.
 * `Safety` checks the ring's first three promises after every step, and `checkLiveness` the fourth at the end.
 */
import { checkLiveness } from './liveness.js';
import type { Scenario } from './scenario.js';
import { type Moment, World } from './world.js';

export { type Choices, FAULT_KINDS, type FaultKind, makeScenario, type Scenario } from './scenario.js';
export { describeMoment } from './story.js';

/** Of virtual time; the longest games take a tenth of it. */
const PATIENCE_MS = 2 * 60 * 60 * 1000;

const ROUND_MS = 10_000;

export interface Result {
  /** `stopped`: the faults took the majority away for good, and the rest gave up as they should. */
  verdict: 'finished' | 'stopped' | 'failed';
  failure?: string;
  entries: number;
  datagrams: number;
  faults: number;
}

export function simulate(scenario: Scenario, listen?: (moment: Moment) => void): Result {
  const world = new World(scenario, listen);
  const totals = (): Omit<Result, 'verdict'> => ({
    entries: world.safety.log.length,
    datagrams: world.network.sent,
    faults: world.story.filter(({ kind }) => kind === 'fault').length,
  });
  try {
    world.run(world.calmAtMs + ROUND_MS);
    const playing = (): boolean => world.hosts.some(({ peer, seated }) => peer && seated);
    while (playing() && world.agenda.now < PATIENCE_MS) world.run(ROUND_MS);
    return { verdict: checkLiveness(world) ? 'finished' : 'stopped', ...totals() };
  } catch (error) {
    return { verdict: 'failed', failure: error instanceof Error ? error.message : String(error), ...totals() };
  }
}
