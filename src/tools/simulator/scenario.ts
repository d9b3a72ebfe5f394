import { z } from 'zod';
import { type TableSettings, tableSettingsSchema } from '../../core/peer/index.js';
import { type Random, seededRandom } from '../../core/random.js';
import type { Game, Seat } from '../../core/table/game.js';
import { GAMES } from '../../games/catalog.js';
import { makePlot, type Plot } from './cheat/index.js';
import { type Fault, type FaultKind, MISHAPS, makeAilment, makeStrikes } from './faults.js';
import { CLEAR, type Weather } from './network.js';
import { ROLL_CALL } from './roll-call.js';

/** Everything that decides a simulated game. */
export interface Scenario {
  seed: number;
  game: Game;
  settings: TableSettings;
  weather: Weather;
  faults: readonly Fault[];
  /** Of the one dishonest node. */
  plot?: Plot | undefined;
  /** Of the nodes that do not have the default timings. */
  silenceMs?: Readonly<Record<Seat, number>>;
  /** How many times longer than on a LAN things may take. */
  stretch?: number;
  graceMs: number;
  /** A bot thinks for up to this long. */
  paceMs: number;
  /** Nodes start at random times up to this. */
  startMs: number;
  /** The chance that a player says something on its turn. */
  chatter: number;
  watch: boolean;
}

/** Whatever is left out is picked by the seed. */
export interface Choices {
  game?: Game;
  nodes?: number;
  dealing?: TableSettings['dealing'];
  faults?: readonly FaultKind[];
}

const NAMES = ['Ana', 'Bia', 'Caio', 'Davi', 'Eva', 'Fabi', 'Gil', 'Hugo'];
/** A fair game takes ten times the work, and the ring is the same under it. */
const FAIR_SHARE = 0.05;
const LARGE_SHARE = 0.01;

export function seatsFor(count: number): TableSettings['seats'] {
  return Array.from({ length: count }, (_, id) => ({ id, name: NAMES[id] ?? `N${id}` }));
}

export function makeScenario(seed: number, choices: Choices = {}): Scenario {
  const random = seededRandom('scenario', seed);
  const kinds = choices.faults ?? MISHAPS;
  const cheat = choices.faults?.includes('cheat');
  /** A costly fault is in every game if it was asked for, and otherwise only in some. */
  const often = (share: number): boolean => choices.faults !== undefined || random.fraction() < share;
  const level = (kind: FaultKind, levels: number[]): number => (kinds.includes(kind) ? random.pick(levels) : 0);
  const count = choices.nodes ?? pickSize(random, choices.game, cheat ? 0 : LARGE_SHARE);
  const fitting = GAMES.filter(({ seatCounts }) => seatCounts.includes(count));
  const game = choices.game ?? (fitting.length > 0 ? random.pick(fitting) : ROLL_CALL);
  // Ids need be neither consecutive nor in ring order.
  const odd = random.fraction() < 0.7 || count > NAMES.length ? [] : random.shuffled([1, 2, 3, 5, 8, 13, 210, 3400]);
  const seats = seatsFor(count).map(({ id, name }) => ({ id: odd[id] ?? id, name }));
  const ids = seats.map(({ id }) => id);
  const dealing = cheat ? 'fair' : (choices.dealing ?? (random.fraction() < FAIR_SHARE ? 'fair' : 'dealer'));
  const weather = {
    loss: level('loss', [0, 0.01, 0.05, 0.2]),
    duplication: level('duplication', [0, 0.02, 0.2]),
    corruption: level('corruption', [0, 0.01, 0.05]),
    latencyMs: often(0.08) ? level('latency', [80, 160, 250, 500, 1000]) : 0,
    delayMs: level('delay', [2, 10, 40]) || CLEAR.delayMs,
    straggling: level('delay', [0, 0.002, 0.02]),
  };
  const ailment = often(0.2) ? makeAilment(random, kinds, ids) : [];
  const slowest = Math.max(0, ...ailment.map((fault) => (fault.kind === 'slow' ? fault.latencyMs : 0)));
  const stretch = 1 + (count * (weather.latencyMs + weather.delayMs / 2) + 2 * slowest) / 500;
  const silences = often(0.1) ? ids.map(() => level('timings', [0, 500, 4000])) : [];
  return {
    seed,
    game,
    settings: { game: game.name, rules: houseRules(game, random), dealing, seats, dealer: random.pick(seats).id },
    weather,
    faults: [...ailment, ...makeStrikes(random, kinds, ids, stretch)],
    silenceMs: Object.fromEntries(silences.flatMap((ms, place) => (ms > 0 ? [[ids[place], ms]] : []))),
    stretch,
    graceMs: Math.round(random.pick([3000, 8000]) * stretch * Math.max(1, ...silences.map((ms) => ms / 1000))),
    paceMs: random.pick([50, 300, 600]),
    startMs: random.pick([0, 1500]),
    chatter: 0.1,
    watch: random.fraction() < 0.2,
    plot: cheat ? makePlot(random, game, ids) : undefined,
  };
}

/** Small rings more often: they have the tightest majorities, and cost the least. */
function pickSize(random: Random, game: Game | undefined, largeShare: number): number {
  if (game === undefined && random.fraction() < largeShare) return random.pick([12, 20, 32]);
  const sizes = [...new Set((game ? [game] : GAMES).flatMap(({ seatCounts }) => seatCounts))];
  return Math.min(random.pick(sizes), random.pick(sizes));
}

const ruleSchema = z
  .object({ type: z.string(), enum: z.array(z.string()), minimum: z.number(), maximum: z.number() })
  .partial();

/** Any house rules, with numbers near their least, so that games are short and eliminations many. */
function houseRules(game: Game, random: Random): TableSettings['rules'] {
  const rules: Record<string, unknown> = {};
  for (const [key, property] of Object.entries(z.toJSONSchema(game.rules).properties ?? {})) {
    const { type, enum: words, minimum, maximum = Infinity } = ruleSchema.safeParse(property).data ?? {};
    if (words) rules[key] = random.pick(words);
    else if (type === 'boolean') rules[key] = random.below(2) === 0;
    else if (minimum !== undefined) rules[key] = Math.min(minimum + random.below(3), maximum);
  }
  return tableSettingsSchema.shape.rules.parse(game.rules.safeParse(rules).data ?? game.rules.parse({}));
}
