import { z } from 'zod';
import type { Seat } from '../games/game.js';
import { type AnyGame, GAMES } from '../games/index.js';
import { type Random, seededRandom } from '../games/random.js';
import { type TableSettings, tableSettingsSchema } from '../peer/index.js';
import { CLEAR, type Link, type Weather } from './network.js';

/** What survives a crash: everything written, only what was synced and perhaps some more, or only the secrets. */
export type Disk = 'intact' | 'unsynced' | 'lost';

/** `forMs` may be Infinity. */
export type Fault = { atMs: number } & (
  | { kind: 'crash'; node: Seat; disk: Disk; forMs: number }
  | { kind: 'pause'; node: Seat; forMs: number }
  | { kind: 'cut'; links: readonly Link[]; forMs: number }
  | { kind: 'quit'; node: Seat }
);

/** Everything that decides a simulated game. */
export interface Scenario {
  seed: number;
  settings: TableSettings;
  weather: Weather;
  faults: readonly Fault[];
  graceMs: number;
  /** A bot thinks for up to this long. */
  paceMs: number;
  /** Nodes start at random times up to this. */
  startMs: number;
  /** The chance that a player says something on its turn. */
  chatter: number;
  watch: boolean;
}

export const FAULT_KINDS = [
  'loss',
  'duplication',
  'delay',
  'corruption',
  'crash',
  'unsynced',
  'lost-journal',
  'pause',
  'partition',
  'quit',
] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

/** Whatever is left out is picked by the seed. */
export interface Choices {
  game?: AnyGame;
  nodes?: number;
  dealing?: TableSettings['dealing'];
  faults?: readonly FaultKind[];
}

const NAMES = ['Ana', 'Bia', 'Caio', 'Davi', 'Eva', 'Fabi', 'Gil', 'Hugo'];
/** A fair game takes ten times the work, and the ring is the same under it. */
const FAIR_SHARE = 0.05;

export function seatsFor(count: number): TableSettings['seats'] {
  return NAMES.slice(0, count).map((name, id) => ({ id, name }));
}

export function partition(side: readonly Seat[], others: readonly Seat[]): Link[] {
  return side.flatMap((a) =>
    others.flatMap((b): Link[] => [
      [a, b],
      [b, a],
    ]),
  );
}

export function makeScenario(seed: number, choices: Choices = {}): Scenario {
  const random = seededRandom('scenario', seed);
  const kinds = choices.faults ?? FAULT_KINDS;
  const sizes = [...new Set((choices.game ? [choices.game] : GAMES).flatMap(({ seatCounts }) => seatCounts))];
  // Small rings more often: they have the tightest majorities, and cost the least.
  const count = choices.nodes ?? Math.min(random.pick(sizes), random.pick(sizes));
  const game = choices.game ?? random.pick(GAMES.filter(({ seatCounts }) => seatCounts.includes(count)));
  // Ids need be neither consecutive nor in ring order.
  const ids = random.fraction() < 0.7 ? [...NAMES.keys()] : random.shuffled([1, 2, 3, 5, 8, 13, 210, 3400]);
  const seats = seatsFor(count).map(({ name }, place) => ({ id: ids[place] ?? place, name }));
  const dealing = choices.dealing ?? (random.fraction() < FAIR_SHARE ? 'fair' : 'dealer');
  const level = (kind: FaultKind, levels: number[]): number => (kinds.includes(kind) ? random.pick(levels) : 0);
  const weather = {
    loss: level('loss', [0, 0.01, 0.05, 0.2]),
    duplication: level('duplication', [0, 0.02, 0.2]),
    corruption: level('corruption', [0, 0.01, 0.05]),
    delayMs: level('delay', [2, 10, 40]) || CLEAR.delayMs,
    straggling: level('delay', [0, 0.002, 0.02]),
  };
  return {
    seed,
    settings: { game: game.name, rules: houseRules(game, random), dealing, seats, dealer: random.pick(seats).id },
    weather,
    faults: makeFaults(random, kinds, ids.slice(0, count)),
    graceMs: random.pick([3000, 8000]),
    paceMs: random.pick([50, 300, 600]),
    startMs: random.pick([0, 1500]),
    chatter: 0.1,
    watch: random.fraction() < 0.2,
  };
}

const ruleSchema = z
  .object({ type: z.string(), enum: z.array(z.string()), minimum: z.number(), maximum: z.number() })
  .partial();

/** Any house rules, with numbers near their least, so that games are short and eliminations many. */
function houseRules(game: AnyGame, random: Random): TableSettings['rules'] {
  const rules: Record<string, unknown> = {};
  for (const [key, property] of Object.entries(z.toJSONSchema(game.rules).properties ?? {})) {
    const { type, enum: words, minimum, maximum = Infinity } = ruleSchema.safeParse(property).data ?? {};
    if (words) rules[key] = random.pick(words);
    else if (type === 'boolean') rules[key] = random.below(2) === 0;
    else if (minimum !== undefined) rules[key] = Math.min(minimum + random.below(3), maximum);
  }
  return tableSettingsSchema.shape.rules.parse(game.rules.safeParse(rules).data ?? game.rules.parse({}));
}

function makeFaults(random: Random, kinds: readonly FaultKind[], nodes: readonly Seat[]): Fault[] {
  const timed = kinds.filter((kind) => FAULT_KINDS.indexOf(kind) >= FAULT_KINDS.indexOf('crash'));
  const faults: Fault[] = [];
  let atMs = random.below(2500);
  for (let left = timed.length > 0 ? 1 + random.below(8) : 0; left > 0; left--) {
    const kind = random.pick(timed);
    const node = random.pick(nodes);
    const forMs = random.pick([50, 700, 2000, 5000, 12_000]) * (0.5 + random.fraction());
    if (kind === 'partition') faults.push({ atMs, kind: 'cut', links: makeCut(random, nodes), forMs });
    else if (kind === 'pause') faults.push({ atMs, kind, node, forMs });
    else if (kind === 'quit') faults.push({ atMs, kind, node });
    else {
      const disk = kind === 'unsynced' ? 'unsynced' : kind === 'lost-journal' ? 'lost' : 'intact';
      faults.push({ atMs, kind: 'crash', node, disk, forMs: random.below(12) === 0 ? Infinity : forMs });
    }
    // The next one strikes at once, in the relink that this one causes, as it heals, or in ordinary play.
    atMs += random.pick([0, 1000, 1300, forMs, 2500]) + random.below(120);
  }
  return faults;
}

function makeCut(random: Random, nodes: readonly Seat[]): Link[] {
  const mixed = random.shuffled(nodes);
  const size = 1 + random.below(nodes.length - 1);
  const links = partition(mixed.slice(0, size), mixed.slice(size));
  const oneWay = links.filter((_, at) => at % 2 === 0);
  const ragged = partition(nodes, nodes).filter(() => random.fraction() < 0.15);
  return random.pick([links, links, links, oneWay, links.slice(0, 2), links.slice(0, 1), ragged]);
}
