/** The dishonest peer gains nothing, and would if any of the holes that it looks for were open. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { FairDeal } from '../../../src/core/dealing/fair.js';
import { Foul } from '../../../src/core/dealing/index.js';
import { verifyRecords } from '../../../src/core/peer/index.js';
import { EpochCeiling } from '../../../src/core/ring/membership/epoch-ceiling.js';
import { Table } from '../../../src/core/table/index.js';
import { Roster } from '../../../src/core/table/roster.js';
import { findGame, GAMES } from '../../../src/games/catalog.js';
import { makeScenario, simulate } from '../../../src/tools/simulator/index.js';
import { World } from '../../../src/tools/simulator/world.js';
import { asFirstRelease, finish, tamper, told } from './stage.js';

afterEach(() => vi.restoreAllMocks());

test('a fixed set of games with a cheat gives it nothing', () => {
  const results = Array.from({ length: 50 }, (_, seed) => simulate(makeScenario(seed, { faults: ['cheat'] })));
  expect(results.flatMap(({ failure }) => failure ?? [])).toEqual([]);
  expect(results.filter(({ tried }) => tried).length).toBeGreaterThan(38);
});

function plotted(seed, trick, game, nodes) {
  const scenario = makeScenario(seed, { faults: ['cheat'], game: findGame(game), nodes });
  return { ...scenario, plot: { ...scenario.plot, trick, fromEntry: trick === 'false-dispute' ? 5 * nodes : 1 } };
}

/** Has the table blame nobody for these fouls. */
const blameNobody = (...codes) =>
  tamper(Table.prototype, 'convict', (convict, foul) =>
    convict(codes.includes(foul.reason.code) ? new Foul(null, foul.reason) : foul),
  );
const believeAnyRing = () => vi.spyOn(Roster.prototype, 'couldForm').mockReturnValue(true);

const HOLES = [
  { hole: 'any ring entry counts', trick: 'false-ring', gain: 'framed', open: believeAnyRing },
  {
    hole: 'any ring entry counts, and one word is enough against a disclosure',
    trick: 'false-overdue',
    gain: 'framed',
    open() {
      believeAnyRing();
      tamper(Roster.prototype, 'accuse', (accuse, accuser, node) => accuse(accuser, node) && [node]);
    },
  },
  {
    hole: 'a deck that came out right is not audited further',
    trick: 'marked-card',
    nodes: 2,
    gain: 'won',
    open() {
      tamper(FairDeal.prototype, 'shuffle', function (shuffle) {
        const { check, wasSoundFor } = this.audit;
        const { nodes } = this.order;
        this.audit.check = function* (roots) {
          if (!nodes.every((node) => wasSoundFor(node, roots))) return yield* check(roots);
        };
        return shuffle();
      });
    },
  },
  {
    hole: 'a wrong digest names nobody',
    trick: 'false-result',
    gain: 'unnamed',
    open: () => blameNobody('false_announcement'),
  },
  {
    hole: 'a dispute of an unaudited deal names nobody',
    trick: 'false-dispute',
    gain: 'unnamed',
    open: () => blameNobody('idle_dispute', 'false_dispute'),
  },
  {
    hole: 'a dispute in a game with no deal names nobody',
    trick: 'false-dispute',
    game: 'pandemic-chess',
    nodes: 2,
    gain: 'unnamed',
    open: () => blameNobody('idle_dispute'),
  },
];

const LAST_EPOCH = {
  hole: 'any epoch is believed',
  trick: 'last-epoch',
  gain: 'unnamed',
  open: () => vi.spyOn(EpochCeiling.prototype, 'at').mockReturnValue(Infinity),
};

/** The first of 30 games in which the trick pays. */
function firstToPay({ trick, gain, game = 'fodinha', nodes = 4 }) {
  const seeds = Array.from({ length: 30 }, (_, seed) => seed);
  const seed = seeds.find((one) => simulate(plotted(one, trick, game, nodes)).gain === gain);
  expect(seed, `no game is ${gain}`).toBeDefined();
  return plotted(seed, trick, game, nodes);
}

describe('with a hole put back, the checker fails', () => {
  test.for([...HOLES, LAST_EPOCH])('$hole: $gain', (hole) => {
    hole.open();
    const scenario = firstToPay(hole);
    vi.restoreAllMocks();
    expect(simulate(scenario)).toMatchObject({ verdict: 'finished', tried: true });
  });
});

describe('of a game that was played with a hole open, among nodes of the first release, verify names the cheat', () => {
  test.for(HOLES)('$hole', (hole) => {
    hole.open();
    const scenario = firstToPay(hole);
    const world = asFirstRelease(new World(scenario));
    world.run(scenario.startMs);
    finish(world);
    vi.restoreAllMocks();
    const { seat, victim } = scenario.plot;
    const witness = world.hosts.find((host) => host.seat !== seat && (host.seat !== victim || host.outcome));
    expect(told(world, witness.seat, 'weakened')).toHaveLength(1);
    expect(verifyRecords(GAMES, witness.records)).toMatchObject({ ok: false, seat });
  });
});
