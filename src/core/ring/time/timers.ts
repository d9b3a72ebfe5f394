import type { NodeId } from '../wire/entry.js';
import { LONGEST_MS, RoundTrips } from './round-trips.js';

/** The three timings that a user may set. They are floors: on a slow network, the timers grow by themselves. */
export interface Timings {
  /** Between resends of an unacknowledged token. */
  resendMs: number;
  /** How long the token rests after a move, before it makes a lap. */
  heartbeatMs: number;
  /** Without an answer from the successor before the ring counts as broken. At least twice `heartbeatMs`. */
  silenceMs: number;
}

export const DEFAULT_TIMINGS: Timings = { resendMs: 50, heartbeatMs: 400, silenceMs: 1000 };

/** What every duration is worked out from. */
interface Basis extends Timings {
  /** The round trip to the node in question, or else to the slowest. */
  rtt: number;
  nodes: number;
}

/** How long an answer may take before the question is repeated: TCP's retransmission timeout. */
const rto = ({ resendMs, rtt }: Basis): number => Math.max(resendMs, 1.5 * rtt + 0.3 * resendMs);
/** How long it may take before the other node counts as gone. */
const patience = (basis: Basis): number => Math.max(basis.silenceMs, 3 * rto(basis));
/** Frames that go to everyone are spaced out in a large ring. */
const crowd = ({ nodes }: Basis): number => Math.max(1, nodes / 8);
const probe = (basis: Basis): number => Math.max(basis.silenceMs / 4, basis.rtt / 4) * crowd(basis);

/** The token's rest once a heartbeat has found nobody with anything to say. It ends before `quiet` does. */
const idle = ({ heartbeatMs }: Basis): number => 1.75 * heartbeatMs;

/** When one of these runs out, the node acts. */
const TIMERS = {
  /** Greet the others again. */
  hello: probe,
  /** The token that we sent is not acknowledged: send it again. */
  tokenResend: rto,
  /** Acknowledge the token. On a busy ring the next one comes first, and makes that needless. */
  delayedAck: ({ resendMs }) => 0.4 * resendMs,
  /** The token has rested here long enough. */
  heartbeat: ({ heartbeatMs }) => heartbeatMs,
  /** Ask for the token again. */
  wake: (basis) => Math.max(rto(basis), (basis.nodes * basis.rtt) / 2),
  /** Nothing has come for a while: ask the node that we watch whether it is there. */
  quiet: ({ silenceMs, rtt }) => 0.75 * silenceMs + 2 * rtt,
  /** It has not answered, so the ring is broken. */
  noAnswer: patience,
  /** It answers, and still no token comes. Its holder may be set to rest for much longer than we would: wake it. */
  tokenLate: (basis) => (15 + basis.nodes) * patience(basis),
  /** Not even that has brought the token. Only a node that breaks the protocol causes this. */
  tokenLoss: (basis) => (30 + 2 * basis.nodes) * patience(basis),
  /** Ask again who is there. */
  probe,
  /** Repeat a proposal to those who have not promised. */
  propose: rto,
  /** Ask for missing entries again. */
  fetch: rto,
  /** Ask again whether the others know what we leave on. */
  goodbye: (basis) => Math.max(basis.resendMs, basis.rtt / 4) * crowd(basis),
  /** Repeat the proof of a forgery. */
  accuse: ({ silenceMs }) => silenceMs / 4,
  /** Nothing has moved for so long that the player must be told why, however slow the network. */
  longWait: () => 9000,
} satisfies Record<string, (basis: Basis) => number>;

/** Nothing happens when one of these ends, but a later decision differs. */
const SPANS = {
  /** The unit of waiting for another node. */
  patience,
  /** Between the later repeats of a question. Once one is lost, more may be, and patience must cover several. */
  repeat: (basis) => Math.max(basis.resendMs, rto(basis) / 6),
  /** The patience with a node that was `quiet` first. */
  shortPatience: (basis) => Math.max(basis.silenceMs / 2, 3 * rto(basis)),
  idle,
  /** The `longWait` of a linked node. It starts after the token's rest, and is just over a lap of eight links of 1 s. */
  longLap: (basis) => idle(basis) + 8500,
  /** Between probes, just after a ring has broken. */
  eagerProbe: (basis) => Math.max(basis.resendMs, basis.rtt / 4) * crowd(basis),
  /** A status shows that its sender is there. */
  fresh: (basis) => 3 * probe(basis),
  /** Stragglers may still answer before a ring forms without them. */
  gather: (basis) => 0.3 * basis.silenceMs + 1.5 * basis.rtt,
  /** The most that a lap of the token should take. */
  lap: (basis) => basis.nodes * rto(basis),
  /** A departing node waits for the others. */
  linger: (basis) => 4 * patience(basis),
} satisfies Record<string, (basis: Basis) => number>;

export type Timer = keyof typeof TIMERS;
const DURATIONS = { ...TIMERS, ...SPANS };

/** One node's running timers. They are only deadlines: the caller asks for the next, and ticks the node then. */
export class Timers {
  readonly roundTrips = new RoundTrips();
  readonly #deadlines = new Map<Timer, number>();
  readonly #basis: Basis;
  #backlogUntil = -Infinity;

  constructor(timings: Timings, nodes: number) {
    this.#basis = { ...timings, nodes, rtt: 0 };
  }

  get next(): number {
    let next = Infinity;
    for (const deadline of this.#deadlines.values()) next = Math.min(next, deadline);
    return next;
  }

  /** A timer ran out long ago and nobody has acted on it, so this process has been paused. */
  overslept(now: number): boolean {
    return now > this.next + this.#basis.silenceMs / 2;
  }

  /** Before any input is acted on. */
  noteAwake(now: number): void {
    if (now > this.next + LONGEST_MS) this.#backlogUntil = now + this.#basis.silenceMs / 2;
  }

  /** After a long pause the socket holds only the oldest datagrams, and for a moment those may be what is read. */
  isReadingBacklog(now: number): boolean {
    return now < this.#backlogUntil;
  }

  /** How long a timer or a span is now, on the link to `node`, or else on the slowest. */
  ms(name: keyof typeof DURATIONS, node?: NodeId): number {
    this.#basis.rtt = this.roundTrips.to(node);
    return DURATIONS[name](this.#basis);
  }

  /** Starts a timer, or starts it again. */
  start(timer: Timer, now: number, ms: number = this.ms(timer)): void {
    this.#deadlines.set(timer, now + ms);
  }

  stop(...timers: Timer[]): void {
    for (const timer of timers) this.#deadlines.delete(timer);
  }

  isRunning(timer: Timer): boolean {
    return this.#deadlines.has(timer);
  }

  /** True once for each time that the timer runs out. */
  expired(timer: Timer, now: number): boolean {
    return now >= (this.#deadlines.get(timer) ?? Infinity) && this.#deadlines.delete(timer);
  }
}
