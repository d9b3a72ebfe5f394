import type { Seat } from '../../core/table/game.js';
import { lapOf } from '../messages/hops.js';
import type { Moment, PastGame } from './past-game.js';
import type { Detour } from './testimony.js';

/** One ring of a game. */
export interface Epoch {
  /** Such as `2.1`. */
  name: string;
  index: number;
  at: number | undefined;
  proposer: Seat;
  members: readonly Seat[];
  /** False if it broke before its token got round, so that the next ring delivered it. */
  lapped: boolean;
  detours: Detour[];
  /** Since the last ring that worked. */
  left: Seat[];
  joined: Seat[];
  /** All that were out of the game for good by then. */
  removed: Seat[];
}

export function epochsOf(game: PastGame, moments: readonly Moment[]): Epoch[] {
  const epochs: Epoch[] = [];
  const removed: Seat[] = [];
  let before: readonly Seat[] | undefined;
  for (const { entry, index } of moments) {
    if (entry?.kind === 'remove') removed.push(entry.body);
    if (entry?.kind !== 'ring') continue;
    const members = entry.body;
    const next = moments.find((moment) => moment.index === index + 1)?.entry;
    const lapped = next?.kind !== 'ring' || game.witnesses.some(({ entries }) => entries[index]?.carriedOver === false);
    const name = entry.epoch.join('.');
    const begun = game.witnesses.flatMap(({ detours }) => detours.get(name) ?? []);
    // A node keeps a detour that works, and notes it only when it begins.
    const kept = (epochs.at(-1)?.detours ?? []).filter(
      ({ from, to, via }) =>
        members.includes(from) &&
        members.includes(via) &&
        lapOf(members, from)[1] === to &&
        !begun.some((one) => one.from === from),
    );
    epochs.push({
      name,
      detours: [...kept, ...begun],
      index,
      at: game.timesOf(index).seenAt,
      proposer: entry.from,
      members,
      lapped,
      left: before?.filter((seat) => !members.includes(seat)) ?? [],
      joined: members.filter((seat) => before?.includes(seat) === false),
      removed: [...removed],
    });
    if (lapped) before = members;
  }
  return epochs;
}
