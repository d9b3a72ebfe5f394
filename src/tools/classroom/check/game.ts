/** Checks a station of the game ring: plays the games of each chapter with it, a fresh process for each. */

import type { Texts } from '../../../core/language.js';
import { seededRandom } from '../../../core/random.js';
import { LOOPBACK } from '../../../hosting/ports.js';
import { UsageError } from '../../../hosting/process/failure.js';
import { BOT_SEAT_NAMES, seatElsewhere } from '../../../hosting/table-config.js';
import { type Config, findSeat } from '../../../node/config/index.js';
import type { GameSettings } from '../game/table.js';
import { datagramLabeller } from '../game/words.js';
import { formatGameConfig, loadGameConfig } from '../station/game-config.js';
import { resolve, sparePort } from '../station/udp.js';
import { Bench, type Subject } from './bench.js';
import { CHAPTER_TITLES, GAME_CHECKS, ONE_GAME, SCENARIOS, type Scenario } from './chapters.js';
import { GameRing } from './game-ring.js';
import { LUCKY_CASES, type LuckyCaseName } from './lucky-cases.js';
import { Referee } from './referee.js';
import { AFTER_FAILURE, Failed, type Result, STARTS } from './verdict.js';

export interface GameCheckOptions {
  chapter: number;
  seed: number;
  seat?: string | undefined;
  patienceMs: number;
  startMs: number;
}

const NEVER_AROSE: Texts = { en: 'the case never arose', pt: 'o caso não ocorreu' };
const MOST_REPLAYS = 12;

export async function* checkGame(
  subject: Subject,
  options: GameCheckOptions,
  signal: AbortSignal,
  games: readonly Scenario[] = SCENARIOS,
): AsyncGenerator<Result> {
  const { chapter, seed, patienceMs, startMs } = options;
  const scenarios: readonly Scenario[] =
    'attach' in subject ? [{ ...ONE_GAME, chapter }] : games.filter((game) => game.chapter <= chapter);
  const tried = new Set<string>();
  const missing = new Set(scenarios.flatMap(({ until = [] }) => until));
  let failure: Result | undefined;
  for (const [scenario, replay] of withReplays(scenarios, missing)) {
    const { bench, table } = await seatPlayer(subject, scenario, options.seat, signal);
    const random = seededRandom(seed, JSON.stringify(scenario), replay);
    const ring = new GameRing(bench, patienceMs);
    const referee = new Referee(ring, { ...scenario, ...table }, random, startMs);
    try {
      await referee.play();
    } catch (error) {
      if (!(error instanceof Failed)) throw error;
      const firstTask = table.dealer === table.seat ? 'deal' : 'relay';
      const blamed = referee.blamed === 'starts' && ring.hasHeard ? firstTask : referee.blamed;
      const lanes = bench.lanes.map((name, seat) => `${seat} ${name}`);
      failure = bench.failure(blamed === 'starts' ? STARTS : { id: blamed, ...GAME_CHECKS[blamed] }, error, lanes);
      break;
    } finally {
      for (const id of referee.tried) tried.add(id);
      for (const name of referee.arisen) missing.delete(name);
      await bench.close();
    }
  }
  const checks = Object.entries(GAME_CHECKS).map(([id, check]) => ({ id, ...check }));
  for (const { id, title, chapter: own } of [{ ...STARTS, chapter: 1 }, ...checks]) {
    const later = { en: `add --chapter ${own}`, pt: `acrescente --chapter ${own}` };
    const missed = [...missing].map((name) => LUCKY_CASES[name]).find(({ check }) => check === id)?.missed;
    if (failure?.id === id) yield failure;
    else if (own > chapter) yield { id, title, outcome: 'untried', why: later, group: CHAPTER_TITLES[own - 1] };
    else if (tried.has(id) && !missed) yield { id, title, outcome: 'pass' };
    else yield { id, title, outcome: 'untried', why: failure ? AFTER_FAILURE : (missed ?? NEVER_AROSE) };
  }
}

/** Each game, and again for as long as a case that it is meant to bring about is `missing`. */
function* withReplays(games: readonly Scenario[], missing: ReadonlySet<LuckyCaseName>): Generator<[Scenario, number]> {
  for (const game of games) {
    yield [game, 0];
    for (let replay = 1; replay <= MOST_REPLAYS && game.until?.some((name) => missing.has(name)); replay++)
      yield [{ ...game, careless: true }, replay];
  }
}

export interface SeatedTable extends GameSettings {
  /** The student's. */
  readonly seat: number;
}

/** Starts a student's station at the `wanted` table, or takes the one of its own config. The caller closes the bench. */
export async function seatPlayer(
  subject: Subject,
  wanted: SeatedTable,
  namedSeat: string | undefined,
  signal: AbortSignal,
): Promise<{ bench: Bench; table: SeatedTable }> {
  const given =
    'attach' in subject && subject.attach !== undefined ? await ownTable(subject.attach, namedSeat) : undefined;
  const table = given?.table ?? wanted;
  const { seat } = table;
  const names = given?.players.map(({ name }) => name) ?? BOT_SEAT_NAMES.slice(0, table.seats);
  const bench = new Bench(names, seat, datagramLabeller(names), signal);
  try {
    const players: Config['players'] = [];
    for (const [id, name] of names.entries()) {
      const place = await resolve(given?.players[id] ?? { addr: LOOPBACK, port: id === seat ? await sparePort() : 0 });
      if (id === seat) bench.target = place;
      players.push({ id, name, addr: place.ip, port: id === seat ? place.port : await bench.listen(id, place) });
    }
    await bench.launch(subject, { name: 'config.json', text: formatGameConfig(players, table) }, { seat });
    return { bench, table };
  } catch (error) {
    await bench.close();
    throw error;
  }
}

async function ownTable(
  path: string,
  named: string | undefined,
): Promise<{ players: Config['players']; table: SeatedTable }> {
  const { config, settings } = loadGameConfig(path);
  const away = await seatElsewhere(config);
  if (named !== undefined && !away)
    return { players: config.players, table: { ...settings, seat: findSeat(config, named) } };
  throw new UsageError({
    en: 'Our stations take every other seat of that config. All must be on this machine, and --seat must name yours.',
    pt: 'As nossas estações ocupam os outros lugares dessa configuração. Todos devem estar nesta máquina, e --seat deve indicar o seu.',
  });
}
