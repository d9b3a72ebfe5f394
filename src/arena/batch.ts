/** What a thread of the pool does: plays a few of a contest's games. */

import type { Seat } from '../games/game.js';
import { type AnyGame, findGame } from '../games/index.js';
import { seededRandom } from '../games/random.js';
import { Referee } from '../games/referee.js';
import { reasonOf, type Thinker } from '../players/thinker/index.js';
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
  const open = new Map<string, Thinker>();
  const outcomes: Outcome[] = [];
  try {
    for (let number = first; number < first + count; number++) {
      outcomes.push(await playGame(game, contest, number, thinkerOf));
    }
  } finally {
    await Promise.all([...open.values()].map((thinker) => thinker.close()));
  }
  return outcomes;

  /** A seat's bot is its own, so that partners share no cards. Only a thread or a process is kept for the next game. */
  async function thinkerOf(side: Side, seat: Seat): Promise<Thinker> {
    const entrant = contest.entrants[side];
    const thinker = open.get(`${side}/${seat}`) ?? (await openEntrant(entrant, contest.patienceMs));
    if (entrant.kind === 'module' || entrant.kind === 'program') open.set(`${side}/${seat}`, thinker);
    return thinker;
  }
}

async function playGame(
  game: AnyGame,
  { seed, players, rules }: Contest,
  number: number,
  thinkerOf: (side: Side, seat: Seat) => Promise<Thinker>,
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
      return { side, thinker: await thinkerOf(side, seat), random: seededRandom(seed, 'bot', deal, seat) };
    }),
  );
  const times: Outcome['times'] = [[], []];

  let need = referee.settle();
  for (; need.kind === 'move'; need = referee.settle()) {
    const seat = quickest.pick(need.seats);
    const bot = seated[seat];
    if (!bot) throw new Error(`nobody sits in seat ${seat}`);
    const [view, moves] = [referee.view(seat), referee.moves(seat)];
    try {
      const began = performance.now();
      const move = await bot.thinker.decide(view, moves, bot.random);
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
