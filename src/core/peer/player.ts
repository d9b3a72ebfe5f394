import type { Report, SeatControls } from './events.js';

/** A report as it reaches a player, perhaps by way of whatever limits its turns. */
export interface TimedReport extends Report {
  /** When something else will answer this turn, by `performance.now()`. */
  readonly dueAt?: number | undefined;
  /** It is history, told again after a restart or to a latecomer, so a screen does not dwell on it. */
  readonly past?: true | undefined;
}

/** Whatever sits in a seat. It may answer from inside `hear`, and then its move catches the token in hand. */
export interface Player {
  hear(report: TimedReport): void;
  /** The node has stopped: finish showing what is queued, then let go of timers, sockets and the terminal. */
  close(): Promise<void>;
}

export type MakePlayer = (controls: SeatControls) => Player;
