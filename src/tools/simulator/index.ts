/**
 * A seeded network and clock around real peers. A `Scenario` decides everything, so one seed replays any failure.
 * `Safety` checks the ring's first three promises after every step, and `checkLiveness` the fourth at the end.
 */
import type { Cheat } from './cheat/index.js';
import { type Gain, isEnding, judge } from './gains.js';
import { checkLiveness } from './liveness.js';
import type { Scenario } from './scenario.js';
import { type Moment, World } from './world.js';

export { FAULT_KINDS, type FaultKind } from './faults.js';
export { GAINS } from './gains.js';
export { type Choices, makeScenario, type Scenario } from './scenario.js';
export { describeMoment } from './story.js';

/** Of virtual time in which nothing is delivered but new rings. */
const PATIENCE_MS = 5 * 60 * 1000;

/** A cheat may stall a game. This is long enough for it to run out anyone's grace, if it can. */
const STALL_MS = 20_000;

const ROUND_MS = 10_000;

export interface Result {
  /** `stopped`: the faults took the majority away for good, and the rest gave up as they should. */
  verdict: 'finished' | 'stopped' | 'failed';
  failure?: string;
  entries: number;
  datagrams: number;
  faults: number;
  /** Whether a cheat struck, and what it gained. */
  tried: boolean;
  gain?: Gain['gain'];
}

export function simulate(scenario: Scenario, listen?: (moment: Moment) => void): Result {
  const world = new World(scenario, listen);
  const totals = (): Omit<Result, 'verdict'> => ({
    entries: world.safety.log.length,
    datagrams: world.network.sent,
    faults: world.story.filter(({ kind }) => kind === 'fault').length,
    tried: world.cheat?.struck ?? false,
  });
  try {
    world.run(world.calmAtMs + ROUND_MS);
    if (world.cheat) return { ...playAgainst(world, world.cheat), ...totals() };
    playOut(world, PATIENCE_MS);
    return { verdict: checkLiveness(world) ? 'finished' : 'stopped', ...totals() };
  } catch (error) {
    return { verdict: 'failed', failure: error instanceof Error ? error.message : String(error), ...totals() };
  }
}

/** Until all have stopped from whom anything can be demanded, or the game has stood still for `patienceMs`. */
function playOut(world: World, patienceMs: number): void {
  const { hosts, safety, sick, agenda, scenario } = world;
  const playing = (): boolean =>
    hosts.some(
      ({ seat, peer, seated, meddler }) => peer && (seated || safety.log.length === 0) && !sick.has(seat) && !meddler,
    );
  const patient = (): boolean =>
    agenda.now < Math.max(world.movedAtMs, world.calmAtMs) + patienceMs * (scenario.stretch ?? 1);
  while (playing() && patient()) world.run(ROUND_MS);
}

/** A stall is allowed, and lasting damage is not: once the cheat stops cheating, the game must end. */
function playAgainst(world: World, cheat: Cheat): Pick<Result, 'verdict' | 'failure' | 'gain'> {
  const hasEnded = (): boolean =>
    world.story.some((moment) => moment.kind === 'event' && moment.node !== cheat.plot.seat && isEnding(moment.event));
  playOut(world, STALL_MS);
  if (!hasEnded()) {
    world.reform(cheat);
    playOut(world, 3 * STALL_MS);
  }
  const found = judge(world, cheat);
  if (found)
    return {
      verdict: 'failed',
      failure: `the cheat (${cheat.plot.trick}) got its way: ${found.how}`,
      gain: found.gain,
    };
  return { verdict: hasEnded() ? 'finished' : 'stopped' };
}
