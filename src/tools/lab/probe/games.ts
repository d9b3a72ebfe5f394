/** What the lab shows of a game: its headlines, and the phase of a hand. */

import type { PeerEvent } from '../../../core/peer/index.js';
import type { SeatView } from '../../../core/table/game.js';
import { CATALOG } from '../../../games/catalog.js';
import type { Phase } from '../common/scene.js';

/** The games' own steps, by the phase that they belong to. Any other is part of the tricks. */
const PHASE_OF: Readonly<Record<string, Phase | null>> = {
  deal: 'deal',
  vira: 'deal',
  bid: 'bids',
  end_bid: 'bids',
  end_play: 'score',
  update_hp: 'score',
  over: null,
};

export function isWorthALine({ event }: PeerEvent): boolean {
  return event === 'end_shuffle' || event === 'game_over' || CATALOG.some(({ events }) => events[event]?.headline);
}

/** Null once the game is over, and in a game that has no hands. */
export function phaseOf(view: SeatView | undefined): Phase | null {
  const phase = view && 'phase' in view ? PHASE_OF[String(view.phase)] : null;
  return phase === undefined ? 'tricks' : phase;
}
