/** `anel botwars`: game after game between two bots, each on a two-node ring of its own. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { BotName } from '../../bots/bot.js';
import type { Report } from '../../core/peer/events.js';
import type { Seat } from '../../core/table/game.js';
import { isArgentinoView } from '../../games/argentino/rules/index.js';
import { findBot } from '../../games/catalog.js';
import { botwarsGateway, describeFault } from '../../gateways/botwars/gateway.js';
import { BOTWARS_GAME, type BotFault } from '../../gateways/botwars/index.js';
import { type MoveOptions, randomFor, seatBot } from '../../hosting/bots.js';
import { playGames } from '../../hosting/index.js';
import { playLocalRing } from '../../hosting/local-ring.js';
import { EXIT } from '../../hosting/process/failure.js';
import { withInterrupts } from '../../hosting/process/interrupts.js';
import { print, warn } from '../../hosting/process/messages.js';
import type { ScreenOptions } from '../../hosting/screens.js';
import { type Gateway, together } from '../../hosting/seating.js';
import { localConfig, type TableOptions } from '../../hosting/table-config.js';
import type { WebTable } from '../../ui/web/index.js';
import { describeRate } from './report.js';
import { rateOf } from './statistics.js';

const FAULTS_TOLD = 10;
/** For those who watch, a game's result stays up for as long as this many moves take. */
const RESULT_PACES = 5;

export interface SeriesOptions extends MoveOptions, TableOptions, ScreenOptions {
  url: string;
  /** Another bot's URL. Without it, our `bot` plays. */
  opponent: string | undefined;
  bot: BotName;
  games: number;
  pace: number;
}

interface Result {
  winners: Seat[];
  points: number[];
}

/** One side of the series. Its index is its seat. */
class Side {
  wins = 0;
  faults = 0;
  forfeits = 0;
  /** The last game that it lost by a fault. */
  forfeited: number | undefined;

  constructor(readonly name: string) {}
}

export async function playSeries(options: SeriesOptions): Promise<number> {
  const urls = [options.url, options.opponent];
  const names = urls.map((url) => url ?? options.bot);
  const sides = names.map((name, seat) => new Side(names[0] === names[1] ? `${name} (${seat + 1})` : name));
  const tell = (event: object, words: string): void => print(options.json ? JSON.stringify(event) : words);
  let game = 1;

  function noteFault(side: Side, seat: Seat, fault: BotFault): void {
    side.faults++;
    if (fault.loses === 'game') {
      side.forfeits++;
      side.forfeited = game;
    }
    if (options.json) print(JSON.stringify({ event: 'fault', game, bot: seat, ...fault }));
    if (side.faults <= FAULTS_TOLD) warn(`Game ${game}: ${describeFault(side.name, fault)}`);
    if (side.faults === FAULTS_TOLD) warn(`Further faults of ${side.name} are only counted; --json lists them all.`);
  }

  const gateways = sides.map((side, seat) => {
    const url = urls[seat];
    return url ? botwarsGateway(url, options, (fault) => noteFault(side, seat, fault)) : ownBot(options);
  });

  function noteResult({ winners, points }: Result): void {
    // Where both sides fail, the one that is a moment slower about it has won nothing.
    const winner = winners.find((seat) => sides[seat]?.forfeited !== game);
    const side = winner === undefined ? undefined : sides[winner];
    if (side) side.wins++;
    const forfeit = sides.some(({ forfeited }) => forfeited === game);
    const how = forfeit ? 'by forfeit' : points.toSorted((a, b) => b - a).join(' to ');
    const standing = sides.map(({ wins }) => wins).join('-');
    tell(
      { event: 'game', game, winner: winner ?? null, points, forfeit },
      `Game ${game} of ${options.games}: ${side ? `${side.name} wins ${how}` : 'both bots failed'} (${standing})`,
    );
  }

  const web = await openSpectators(options);
  await withInterrupts(({ signal }) =>
    playGames({
      signal,
      seed: options.seed,
      play: ({ number, seed }) => playOnce(number, gateways, { ...options, seed }, web, signal),
      async again(result) {
        if (!result) return false;
        noteResult(result);
        if (web) await sleep(RESULT_PACES * options.pace, undefined, { signal }).catch(() => {});
        return ++game <= options.games;
      },
    }),
  ).finally(() => Promise.all([...gateways.map((gateway) => gateway.release()), web?.close()]));
  const games = game - 1;
  const bots = sides.map(({ name, wins, faults, forfeits }) => ({ name, wins, faults, forfeits }));
  const standings = games === 0 ? ['No game was finished.'] : sides.map((side) => describeSide(side, games));
  tell({ event: 'result', games, bots }, standings.join('\n'));
  return games < options.games || sides.some(({ forfeits }) => forfeits === games) ? EXIT.failed : EXIT.ok;
}

/** Undefined if it was cut short. */
async function playOnce(
  game: number,
  gateways: readonly Gateway[],
  { rule, dealing = 'dealer', seed, opponent, bot }: SeriesOptions,
  web: WebTable | undefined,
  signal: AbortSignal,
): Promise<Result | undefined> {
  let ending: Result | undefined;
  const observe = (report: Report): void => {
    const { event } = report;
    if (event.event !== 'game_over') return;
    const view = report.view();
    if (!isArgentinoView(view)) return;
    ending = { winners: event.winners, points: view.seats.map((seat) => view.score[seat] ?? 0) };
  };
  // The first bot is mano in the odd games.
  const config = localConfig(['Bot 1', opponent ? 'Bot 2' : bot], { game: BOTWARS_GAME, rule, dealing }, game % 2);
  const seats = gateways.map(({ player }, seat) => {
    const onlooker = seat === 0 ? web?.onlooker : undefined;
    return { seat, player: together(onlooker, player), seed, observers: [{ report: observe }] };
  });
  await playLocalRing({ config, seats, signal });
  return ending;
}

async function openSpectators({ web, webHost: host }: SeriesOptions): Promise<WebTable | undefined> {
  if (web === undefined) return undefined;
  const { openWeb } = await import('../../hosting/web.js');
  return openWeb("The series, from the first bot's seat", { port: web, host });
}

function ownBot({ bot, pace, seed }: SeriesOptions): Gateway {
  const random = randomFor(seed, 'bot');
  return {
    // A new bot for each game, since one may remember what it has seen.
    player: (controls) => seatBot({ name: bot, paceMs: pace, decide: findBot(bot), random })(controls),
    release: async () => {},
  };
}

function describeSide({ name, wins, faults }: Side, games: number): string {
  const conduct = faults === 0 ? '' : `, with ${faults} ${faults === 1 ? 'fault' : 'faults'}`;
  return `${name} won ${wins} of ${games}: ${describeRate(rateOf(wins, games))}${conduct}`;
}
