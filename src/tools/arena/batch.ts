/** What a thread of the pool does: plays a few of a contest's games. */

import { type RunningBot, reasonOf } from '../../bots/outside/index.js';
import type { Decide } from '../../bots/seat/index.js';
import { type SignalOf, Whispers } from '../../bots/whispers.js';
import { seededRandom } from '../../core/random.js';
import type { Game, Seat } from '../../core/table/game.js';
import { Referee } from '../../core/table/referee.js';
import { findGame, findSignals } from '../../games/catalog.js';
import { type Contest, lineups, openEntrant, type Side } from './contest.js';
import type { Outcome } from './statistics.js';

export interface Batch {
  readonly contest: Contest;
  /** The first game's number, from 0. A game depends on the seed and its number, and never on its thread. */
  readonly first: number;
  readonly count: number;
}

export default async function playBatch({ contest, first, count }: Batch): Promise<Outcome[]> {
  const game = findGame(contest.game);
  if (!game) throw new Error(`there is no game ${contest.game}`);
  const open = new Map<string, RunningBot>();
  const outcomes: Outcome[] = [];
  try {
    for (let number = first; number < first + count; number++) {
      outcomes.push(await playGame(game, contest, number, botOf));
    }
  } finally {
    await Promise.all([...open.values()].map((running) => running.close()));
  }
  return outcomes;

  /** A seat's bot is its own, so that partners share no cards. Only a thread or a process is kept for the next game. */
  async function botOf(side: Side, seat: Seat): Promise<Seated> {
    const entrant = contest.entrants[side];
    const running = open.get(`${side}/${seat}`) ?? (await openEntrant(entrant, contest.patienceMs));
    if (entrant.kind === 'module' || entrant.kind === 'program') open.set(`${side}/${seat}`, running);
    const signals = contest.signals?.[side] && entrant.kind === 'built-in';
    return { decide: running.decide, signalOf: signals ? findSignals(entrant.name) : undefined };
  }
}

/** How a side is played in one seat. */
export interface Seated {
  readonly decide: Decide;
  readonly signalOf?: SignalOf | undefined;
}

export async function playGame(
  game: Game,
  { seed, players, rules }: Pick<Contest, 'seed' | 'players' | 'rules'>,
  number: number,
  botOf: (side: Side, seat: Seat) => Seated | Promise<Seated>,
): Promise<Outcome> {
  const ways = lineups(game, players);
  const [deal, lineup] = [Math.floor(number / ways.length), number % ways.length];
  const sides = ways[lineup] ?? [];
  const setup = { seats: [...sides.keys()], dealer: deal % players, rules };
  // Cards and draws have streams of their own, so that no choice of a bot changes a mirrored deal.
  const shuffles = seededRandom(seed, 'cards', deal);
  const referee = new Referee(game, setup, seededRandom(seed, 'draws', deal), (deck) => shuffles.shuffled(deck));
  const quickest = seededRandom(seed, 'quickest', deal);
  const seated = await Promise.all(
    sides.map(async (side, seat) => {
      const { decide, signalOf } = await botOf(side, seat);
      return { side, decide, whispers: new Whispers(signalOf), random: seededRandom(seed, 'bot', deal, seat) };
    }),
  );
  const times: Outcome['times'] = [[], []];

  let need = referee.settle();
  for (; need.kind === 'move'; need = referee.settle()) {
    for (const [from, { whispers }] of seated.entries()) {
      whispers.signal(
        () => referee.view(from),
        (text, to) => seated[to]?.whispers.hear({ seat: from, text, view: referee.view(to) }),
      );
    }
    const seat = quickest.pick(need.seats);
    const bot = seated[seat];
    if (!bot) throw new Error(`nobody sits in seat ${seat}`);
    const [view, moves] = [referee.view(seat), referee.moves(seat)];
    try {
      const began = performance.now();
      const move = await bot.decide(view, moves, bot.random, bot.whispers.heard);
      times[bot.side].push(performance.now() - began);
      referee.move(seat, move);
    } catch (error) {
      return { number, lineup, times, share: bot.side, fault: { side: bot.side, reason: reasonOf(error) } };
    }
  }
  if (need.kind !== 'over') throw new Error(`the game stopped at ${JSON.stringify(need)}`);
  const ours = need.winners.filter((seat) => sides[seat] === 0);
  return { number, lineup, times, share: ours.length / Math.max(1, need.winners.length) };
}
