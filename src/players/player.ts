import type { Report, SeatControls } from '../peer/events.js';

/** Whatever sits in a seat. It may answer from inside `hear`, and then its move catches the token in hand. */
export interface Player {
  hear(report: Report): void;
  /** The node has stopped: finish showing what is queued, then let go of timers, sockets and the terminal. */
  close(): Promise<void>;
}

export type MakePlayer = (controls: SeatControls) => Player;
