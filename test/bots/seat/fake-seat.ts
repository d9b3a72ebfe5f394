import { vi } from 'vitest';
import type { PeerEvent, SeatControls, TurnEvent } from '../../../src/core/peer/events.js';
import type { MakePlayer } from '../../../src/core/peer/player.js';
import type { Act } from '../../../src/core/table/game.js';
import { findGame } from '../../../src/games/catalog.js';

export const bid = (amount: number): Act => ({ type: 'bid', bid: amount });

export function turn(number: number, seat = 0): TurnEvent {
  const game = findGame('fodinha');
  if (!game) throw new Error('fodinha is missing');
  const view = game.view(game.start({ seats: [0, 1], dealer: 0, rules: game.rules.parse({}) }), seat, new Map());
  return { event: 'turn', turn: number, seat, view, moves: [bid(0), bid(1)] };
}

/** A player before a node that accepts bids of 0 and 1. */
export function fakeSeat(make: MakePlayer) {
  const moves: [number, unknown][] = [];
  const controls: SeatControls = {
    move(number, move) {
      if (![0, 1].some((amount) => JSON.stringify(move) === JSON.stringify(bid(amount))))
        return { code: 'move_not_legal' };
      moves.push([number, move]);
      return undefined;
    },
    say: vi.fn(),
    whisper: vi.fn(),
    quit: vi.fn(),
  };
  const player = make(controls);
  return { moves, controls, player, hear: (event: PeerEvent) => player.hear({ event, view: () => undefined }) };
}
