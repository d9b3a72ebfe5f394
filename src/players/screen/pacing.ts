import type { PeerEvent } from '../../peer/events.js';

type Name = PeerEvent['event'];

/** How long an event stays on a screen before the next is shown, however fast the others play. */
export const HOLD_MS: Readonly<Partial<Record<Name, number>>> = {
  play: 200,
  bid: 200,
  round_won: 1400,
  end_play: 900,
  update_hp: 900,
  hand_void: 1200,
  raise: 600,
  accept: 600,
  run: 600,
  give_up: 600,
  showdown: 1400,
  game_won: 1400,
  call: 400,
  tantos: 600,
  bet_won: 1200,
  proof: 1400,
};

/** With more events than this waiting, none is held: a screen that is far behind must catch up. */
export const MOST_BEHIND = 120;

/** These are not in the log, so they are this node's own news, and wait for nothing. */
export const NODE_NEWS: readonly Name[] = [
  'waiting',
  'disagreement',
  'relinking',
  'stalled',
  'absent',
  'returned',
  'detour',
];
