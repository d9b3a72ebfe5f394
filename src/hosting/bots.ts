import { randomInt } from 'node:crypto';
import { botPlayer, type Decide } from '../bots/seat/index.js';
import type { SignalOf } from '../bots/whispers.js';
import type { MakePlayer } from '../core/peer/player.js';
import { type Random, seededRandom } from '../core/random.js';
import { findBot } from '../games/catalog.js';
import { warn } from './process/messages.js';

/** How the command line tunes whoever moves by itself. */
export interface MoveOptions {
  /** A bot's pause before each move, in milliseconds. */
  pace?: number | undefined;
  seed?: number | undefined;
  /** The seconds after which a bot moves for an idle player. */
  turnTimeout?: number | undefined;
}

interface SeatedBot {
  /** What to call it when it fails. */
  name: string;
  paceMs: number;
  /** Default: the heuristic bot. */
  decide?: Decide | undefined;
  random?: Random;
  /** Default: it hears its partners' signals, and sends none. */
  signalOf?: SignalOf | undefined;
  /** The people for whom it pauses, while any of them is in the game. Default: it always pauses. */
  pausesFor?: readonly number[] | undefined;
  /** Where its failures are told. Default: standard error. */
  notice?(text: string): void;
}

/** The one way to put a bot in a seat. */
export function seatBot({
  name,
  paceMs,
  decide,
  signalOf,
  pausesFor,
  random = randomFor(undefined),
  notice = warn,
}: SeatedBot): MakePlayer {
  const onFault = (reason: string): void => notice(`${name} failed, so the first legal move was played: ${reason}`);
  const bot = botPlayer({ decide: decide ?? findBot('heuristic'), random, signalOf, paceMs, pausesFor, onFault });
  return (controls) => {
    const player = bot(controls);
    // History is for screens. A bot would take its cards for those in hand, and signal them.
    return { hear: (report) => !report.past && player.hear(report), close: () => player.close() };
  };
}

/** A stream of its own for each `purpose`, which repeats only if there is a seed. */
export function randomFor(seed: number | undefined, ...purpose: (string | number)[]): Random {
  return seededRandom(seed ?? randomInt(2 ** 47), ...purpose);
}
