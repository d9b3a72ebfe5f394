/**
 * Every sentence that a player reads, in English and Brazilian Portuguese, apart from those of a game: a screen is
 * handed the catalog, and finds them there. Nothing here needs Node, so a browser can use it too.
 */

import type { PeerEvent } from '../../core/peer/events.js';
import type { GameEvent } from '../../core/table/events.js';
import type { SeatView } from '../../core/table/game.js';
import type { Wording } from './game-words.js';
import { narrateRing } from './ring.js';
import { inert, type Voice } from './voice.js';

/** The entry of the game that this is a view of. */
export function entryFor<Entry extends { readonly kind: string }>(entries: readonly Entry[], view: SeatView): Entry {
  const entry = entries.find(({ kind }) => kind === view.kind);
  if (!entry) throw new Error(`no game of the kind "${view.kind}" is in the catalog`);
  return entry;
}

/** Whether no view of the game of this name holds a secret, so that two seats may share a screen openly. */
export function isInPlainSight(catalog: readonly Wording[], name: string): boolean {
  return catalog.some(({ games }) => games.some((game) => game.name === name && game.inPlainSight));
}

/** One line for an event, given the view just after it; undefined if it is not worth one. */
export function narrate(
  catalog: readonly Wording[],
  event: PeerEvent,
  view: SeatView | undefined,
  voice: Voice,
): string | undefined {
  const wording = view && entryFor(catalog, view);
  let sentence: string | undefined;
  if (event.event === 'hand') sentence = view && wording?.narrateHand?.(view, voice);
  else if (isGameEvent(event, wording)) sentence = view && wording?.narrate(event, voice, view);
  else sentence = narrateRing(event, voice);
  return sentence && inert(sentence);
}

function isGameEvent(event: PeerEvent, wording: Wording | undefined): event is GameEvent {
  return wording?.events[event.event] !== undefined;
}
