/** From who is here to who plays. */

import { hasName } from './names.js';
import type { Setup } from './records.js';

export interface Place {
  name: string;
  bot: boolean;
}

interface Candidates {
  setup: Setup;
  seatCounts: readonly number[];
  /** From `seatOrder`. */
  order: readonly string[];
  /** The people who would play. */
  people: readonly string[];
  /** Who had a seat in the last game. */
  playedLast: readonly string[];
}

/** The first of "Bot 1", "Bot 2" and so on that is nobody's name. */
export function freeBotName(taken: readonly string[]): string {
  let number = 1;
  while (hasName(taken, `Bot ${number}`)) number++;
  return `Bot ${number}`;
}

/**
 * The seats of the next game. Where there are too many, the bots make way, and then those who played last, from the
 * last seat back. Where the game is not for so many, bots fill it up.
 */
export function lineupOf({ setup, seatCounts, order, people, playedLast }: Candidates): Place[] {
  const wanted = order.flatMap((name): Place[] => {
    if (hasName(people, name)) return [{ name, bot: false }];
    return hasName(setup.bots, name) ? [{ name, bot: true }] : [];
  });
  const claim = ({ name, bot }: Place): number => (bot ? 0 : hasName(playedLast, name) ? 1 : 2);
  const surplus = Math.max(0, wanted.length - Math.max(...seatCounts));
  const benched = wanted
    .toReversed()
    .sort((a, b) => claim(a) - claim(b))
    .slice(0, surplus);
  const lineup = wanted.filter((place) => !benched.includes(place));
  while (!seatCounts.includes(lineup.length)) {
    lineup.push({ name: freeBotName([...order, ...lineup.map(({ name }) => name)]), bot: true });
  }
  return lineup;
}
