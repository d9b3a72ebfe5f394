/** Who moves for each of this process's seats in one game: a person, a gateway or a bot. */

import { BotError, type BotSource, type RunningBot, startBot } from '../bots/outside/index.js';
import { type Decide, withStandIns, withTurnTimeout } from '../bots/seat/index.js';
import type { SignalOf } from '../bots/whispers.js';
import type { MakePlayer } from '../core/peer/player.js';
import type { Seat } from '../core/table/game.js';
import { BUILT_IN_BOTS, findSignals } from '../games/catalog.js';
import { withAdvice } from '../games/shared/advice.js';
import { type MoveOptions, randomFor, seatBot } from './bots.js';
import { UsageError } from './process/failure.js';
import type { Audience, Screens, SeatScreens } from './screens.js';

/** How long a module or a program may think. */
const PATIENCE_MS = 10_000;

/** An outside program in a seat. */
export interface Gateway {
  readonly player: MakePlayer;
  /** Lets go of its sockets, once the node has stopped. */
  release(): Promise<void>;
}

export interface SeatingPlan extends Audience, MoveOptions {
  /** Plays the first seat. */
  gateway?: MakePlayer | undefined;
  /** Plays the seats that no person or gateway has. */
  bot: BotSource;
  pace: number;
  /** The people at the table, wherever they sit: once all are out, the bots play on with no pause. Default: `people`. */
  pausesFor?: readonly Seat[] | undefined;
  /** The person to whom this seat's bot leaves the questions that both are asked. */
  advisee(seat: Seat): Seat | undefined;
}

/** Seats everyone, calls `play`, and ends the bots' threads and processes once that has settled. */
export async function withPlayers<Result>(
  plan: SeatingPlan,
  screens: Screens,
  play: (playerOf: (seat: Seat) => MakePlayer) => Promise<Result>,
): Promise<Result> {
  const bots = new Map<Seat, RunningBot>();
  try {
    for (const seat of plan.seats.slice(plan.gateway ? 1 : 0)) {
      if (!plan.people.includes(seat)) bots.set(seat, await startBot(plan.bot, PATIENCE_MS, BUILT_IN_BOTS));
    }
    const screensOf = await screens.open(plan);
    return await play((seat) => playerOf(seat, plan, screensOf(seat), bots.get(seat)?.decide));
  } catch (error) {
    throw error instanceof BotError ? new UsageError(error.message) : error;
  } finally {
    await Promise.all([...bots.values()].map((bot) => bot.close()));
  }
}

function playerOf(seat: Seat, plan: SeatingPlan, screens: SeatScreens, ownBot: Decide | undefined): MakePlayer {
  const { gateway, turnTimeout } = plan;
  const advisee = plan.advisee(seat);
  const bot = (paceMs: number, decide?: Decide, signalOf?: SignalOf, pausesFor?: readonly Seat[]): MakePlayer =>
    seatBot({
      name: `The bot in seat ${seat}`,
      paceMs,
      decide,
      signalOf,
      pausesFor,
      random: randomFor(plan.seed, 'bot', seat),
    });
  const advising = (player: MakePlayer): MakePlayer => (advisee === undefined ? player : withAdvice(player, advisee));
  const timed = (person: MakePlayer): MakePlayer =>
    turnTimeout ? withTurnTimeout(person, turnTimeout * 1000, bot) : person;

  function mover(): MakePlayer {
    const { keyboard, page } = screens;
    if (keyboard) return timed(keyboard);
    if (gateway && seat === plan.seats[0]) return together(page?.onlooker, gateway);
    if (page && !ownBot) return timed(page.player());
    const signals = plan.bot.kind === 'built-in' ? findSignals(plan.bot.name) : undefined;
    const own = bot(plan.pace, ownBot, signals, plan.pausesFor ?? plan.people);
    const partner = advisee === seat ? own : advising(own);
    return page ? timed(page.player(partner)) : partner;
  }

  return withStandIns(together(screens.narrator, mover()), seat, advising(bot(plan.pace)));
}

/** One seat's `player`, and an `onlooker` that hears all that it does. */
export function together(onlooker: MakePlayer | undefined, player: MakePlayer): MakePlayer {
  if (!onlooker) return player;
  return (controls) => {
    const both = [onlooker(controls), player(controls)];
    return {
      hear(report) {
        for (const one of both) one.hear(report);
      },
      async close() {
        await Promise.all(both.map((one) => one.close()));
      },
    };
  };
}
