import { Foul } from '../dealing/index.js';
import type { Seat } from '../games/game.js';
import { type Intent, lingerMs, type Ring, type Timings } from '../ring/index.js';
import type { Message, Table } from '../table/index.js';
import type { PeerEvent, Report } from './events.js';
import { Grace } from './grace.js';
import { Outbox } from './outbox.js';
import type { Outcome } from './outcome.js';
import type { Secrets } from './secrets.js';
import { startReport, tableOf } from './setup.js';
import { Turns } from './turns.js';

/** A long catch-up is applied in slices, so that the node keeps answering the ring. */
const ENTRIES_A_SLICE = 32;
/** A node on the ring discloses within a lap; the wait is long so that a slow one is never named. */
const MIN_DISCLOSURE_SILENCES = 10;

export const FORGERY = 'passed on a forged entry';

export interface SessionOptions {
  seat: Seat;
  secrets: Secrets;
  timings: Timings;
  graceMs: number;
  watch: boolean;
}

/** One game, from its first delivered entry to this node's outcome: feeds the table, and answers for this seat. */
export class Session {
  readonly turns: Turns;
  readonly outbox: Outbox;
  readonly #table: Table;
  readonly #grace: Grace;
  #replaying = false;
  #watching = false;
  #quitBy: number | undefined;
  #giveUpAt: number | undefined;
  #ending: Outcome | undefined;
  #closing = false;

  /** `resumed`: all that the ring has delivered so far was told in an earlier run. */
  constructor(
    private readonly options: SessionOptions,
    private readonly ring: Ring,
    resumed: boolean,
    private readonly report: (report: Report) => void,
  ) {
    const { seat, secrets, graceMs, timings } = options;
    const endings: Report[] = [];
    const table: Table = tableOf(ring.genesis, seat, ring.stranger ? undefined : secrets, (told) => {
      // A ring whose first lap failed is in the log too, and is delivered together with the one that replaced it.
      if (told.event.event === 'ring' && ring.entry(table.applied)?.kind === 'ring') return;
      if (!this.#replaying) report(told);
      else if (isEnding(told.event, seat)) endings.push(told);
    });
    const emit = (event: PeerEvent): void => this.emit(event);
    const disclosureMs = Math.max(graceMs, MIN_DISCLOSURE_SILENCES * timings.silenceMs);
    this.#table = table;
    this.turns = new Turns(seat, table, emit);
    this.outbox = new Outbox(seat, table, emit);
    this.#grace = new Grace(seat, table, { graceMs, disclosureMs }, emit);

    this.#replaying = true;
    while (resumed && this.#behind) this.#applySlice();
    this.#replaying = false;
    report(startReport(ring.genesis, seat, table, resumed));
    const hand = resumed && table.playing && table.play.handEvent(seat);
    if (hand) emit(hand);
    for (const ending of endings) report(ending);
  }

  get outcome(): Outcome | undefined {
    return this.#closing && !this.ring.closed ? undefined : this.#ending;
  }

  get deadline(): number {
    if (this.#ending) return Infinity;
    return this.#behind
      ? -Infinity
      : Math.min(this.#grace.deadline, this.#quitBy ?? Infinity, this.#giveUpAt ?? Infinity);
  }

  /** This node can still be heard at the table. */
  get seated(): boolean {
    return !this.#ending && !this.#watching;
  }

  emit(event: PeerEvent): void {
    this.report({ event, view: this.#table.play.snapshot(this.options.seat) });
  }

  /** How long this node will go on waiting for a ring. */
  giveUpMs(now: number): number {
    this.#giveUpAt ??= now + 2 * this.options.graceMs;
    return Math.max(Math.round(this.#giveUpAt - now), 0);
  }

  quit(now: number): void {
    this.#quitBy ??= now + lingerMs(this.options.timings);
  }

  /** Applies what the ring has delivered. */
  catchUp(): void {
    if (this.ring.forger !== undefined) this.#table.convict(new Foul(this.ring.forger, FORGERY));
    if (!this.#ending) this.#applySlice();
  }

  /** Draws the consequences: turns, absences, removals and the end. */
  advance(now: number): void {
    if (this.#ending) return;
    const table = this.#table;
    this.#grace.update(this.ring.linked && !this.#behind && !table.result, now);
    if (this.#behind) return;
    if (this.ring.linked && this.#quitBy === undefined) this.turns.offer();
    // Whoever is out by the last hand stays for the result.
    if (table.playing) for (const node of table.roster.nodes) if (!table.isNeeded(node)) this.ring.remove(node);
    if (this.ring.stalled) this.giveUpMs(now);
    else this.#giveUpAt = undefined;
    this.#ending = this.#fate(now);
  }

  /** Speaks if the token is here, and lets it go. */
  flush(now: number): void {
    const wants = this.#wants;
    const message = wants && this.ring.maySpeak ? this.#message() : undefined;
    if (message) this.ring.say(message);
    const intent: Intent = wants ? 'wants' : this.turns.pending ? 'expects' : 'silent';
    this.ring.flush(intent, now);
  }

  get #behind(): boolean {
    const table = this.#table;
    return !table.result && (table.busy || table.applied < this.ring.delivered);
  }

  #applySlice(): void {
    const table = this.#table;
    if (table.busy) table.work();
    for (let count = 0; count < ENTRIES_A_SLICE && !table.busy && !table.result; count++) {
      const entry = this.ring.entry(table.applied);
      if (entry === undefined) return;
      const counted = table.apply(entry);
      this.turns.review(counted);
      if (counted && entry.from === this.options.seat) this.outbox.delivered(counted);
    }
  }

  get #quitting(): boolean {
    return this.#quitBy !== undefined && this.#table.playing && this.#table.isActive(this.options.seat);
  }

  /** Only from a table that is up to date: an answer to an old question could show a card for nothing. */
  get #wants(): boolean {
    if (this.#behind || !this.seated) return false;
    return this.#table.owes || this.turns.answered || this.#quitting || this.outbox.pending || !!this.#grace.message();
  }

  #message(): Message | undefined {
    if (this.#quitting) return { type: 'quit' };
    return this.#table.owed() ?? this.#grace.message() ?? this.turns.message() ?? this.outbox.message();
  }

  #fate(now: number): Outcome | undefined {
    const { seat, watch } = this.options;
    const { ring } = this;
    const { roster, result } = this.#table;
    if (result) return this.#close(result);

    const out = !ring.stranger && (!this.#table.isActive(seat) || roster.forfeited.has(seat));
    const outside = ring.stranger || roster.removed.has(seat);
    if (this.#quitBy !== undefined) {
      if (out && outside) return this.#close('out');
      if (outside || ring.stalled || now >= this.#quitBy) return { kind: out ? 'out' : 'withdrawn' };
      return undefined;
    }
    if (ring.isHopeless(now)) return { kind: 'superseded' };
    if (now >= (this.#giveUpAt ?? Infinity)) return { kind: out ? 'out' : 'abandoned' };
    if (!outside || this.#watching) return undefined;

    const reason = ring.stranger ? 'stranger' : roster.forfeited.has(seat) ? 'late' : 'out';
    if (reason === 'out' && !watch) return this.#close('out');
    this.#watching = true;
    this.emit({ event: 'watching', reason });
    return undefined;
  }

  #close(kind: Outcome['kind']): Outcome {
    this.#closing = true;
    this.ring.close(this.#table.applied);
    return { kind };
  }
}

/** What a restarted node must say again, since it explains why it is about to stop. */
function isEnding(event: PeerEvent, seat: Seat): boolean {
  return (
    event.event === 'game_over' || event.event === 'cheating' || (event.event === 'eliminated' && event.seat === seat)
  );
}
