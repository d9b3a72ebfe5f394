import { Foul } from '../dealing/index.js';
import type { Intent, Ring, Timings } from '../ring/index.js';
import type { Game, Seat } from '../table/game.js';
import type { Applied, Message, Table } from '../table/index.js';
import { type PeerEvent, PROTECTIONS, type Report } from './events.js';
import { Grace } from './grace.js';
import { Outbox } from './outbox.js';
import type { Outcome } from './outcome.js';
import type { Secrets } from './secrets.js';
import { olderSeats, startReport, tableOf } from './setup.js';
import { Turns } from './turns.js';

/** A long catch-up is applied in slices, so that the node keeps answering the ring. */
const ENTRIES_A_SLICE = 32;
/** A node on the ring discloses within a lap; the wait is long so that a slow one is never named. */
const MIN_DISCLOSURE_SILENCES = 10;

const TO_AN_OLDER_NODE =
  '[anel] Your anel is old, so at this table frames are not authenticated, rings are not proved, and one node alone can forfeit an absent seat. Please update. / Atualize o anel.';

export interface SessionOptions {
  game: Game;
  seat: Seat;
  secrets: Secrets;
  timings: Timings;
  graceMs: number;
  watch: boolean;
  /** `before`: an earlier run of this node has applied it too. */
  onApplied?: ((applied: Applied, before: boolean) => void) | undefined;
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
  #stalledAt = Infinity;
  #ending: Outcome | undefined;
  #closing = false;

  /** `resumed`: all that the ring has delivered so far was told in an earlier run. */
  constructor(
    private readonly options: SessionOptions,
    private readonly ring: Ring,
    resumed: boolean,
    private readonly report: (report: Report) => void,
  ) {
    const { game, seat, secrets, graceMs, timings } = options;
    const endings: Report[] = [];
    const hear = (told: Report): void => {
      // A ring whose first lap failed is in the log too, and is delivered together with the one that replaced it.
      if (told.event.event === 'ring' && ring.entry(table.applied)?.kind === 'ring') return;
      if (!this.#replaying) report(told);
      else if (isEnding(told.event, seat)) endings.push(told);
    };
    const table: Table = tableOf(game, ring.genesis, seat, ring.stranger ? undefined : secrets, hear, (applied) =>
      options.onApplied?.(applied, this.#replaying),
    );
    const emit = (event: PeerEvent): void => this.emit(event);
    const disclosureMs = (): number =>
      Math.max(graceMs, MIN_DISCLOSURE_SILENCES * Math.max(timings.silenceMs, ring.spans.lapMs));
    this.#table = table;
    this.turns = new Turns(seat, table, emit);
    this.outbox = new Outbox(seat, table, emit);
    this.#grace = new Grace(seat, table, ring, { graceMs, disclosureMs }, emit);

    this.#replaying = true;
    while (resumed && this.#behind) this.#applySlice();
    this.#replaying = false;
    report(startReport(ring.genesis, seat, table, resumed));
    this.#warnIfWeakened(resumed);
    const hand = resumed && table.playing && table.play.handEvent(seat);
    if (hand) emit(hand);
    for (const ending of endings) report(ending);
  }

  get outcome(): Outcome | undefined {
    return this.#closing && !this.ring.closed ? undefined : this.#ending;
  }

  get deadline(): number {
    if (this.#ending) return Infinity;
    return this.#behind ? -Infinity : Math.min(this.#grace.deadline, this.#quitBy ?? Infinity, this.#giveUpAt);
  }

  get #giveUpAt(): number {
    return this.#stalledAt + Math.max(2 * this.options.graceMs, this.ring.stallMs);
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
    this.#stalledAt = Math.min(this.#stalledAt, now);
    return Math.max(Math.round(this.#giveUpAt - now), 0);
  }

  quit(now: number): void {
    this.#quitBy ??= now + this.ring.spans.lingerMs + 4 * this.ring.spans.lapMs;
  }

  /** Applies what the ring has delivered. */
  catchUp(): void {
    const { accused } = this.ring;
    if (accused) this.#table.convict(new Foul(accused.node, { code: accused.offence }));
    if (!this.#ending) this.#applySlice();
  }

  /** Draws the consequences: turns, absences, removals and the end. */
  advance(now: number): void {
    if (this.#ending) return;
    const table = this.#table;
    this.outbox.advance(now);
    const linked = this.ring.state === 'linked';
    this.#grace.update(linked && !this.#behind && !table.result, now);
    if (this.#behind) return;
    if (linked && this.#quitBy === undefined) this.turns.offer();
    // Whoever is out by the last hand stays for the result.
    if (table.playing) for (const node of table.roster.nodes) if (!table.isNeeded(node)) this.ring.remove(node);
    this.#stalledAt = this.ring.stalled ? Math.min(this.#stalledAt, now) : Infinity;
    this.#ending = this.#fate(now);
  }

  /** Speaks if the token is here, and lets it go. */
  flush(now: number): void {
    const wants = this.#wants;
    const message = wants && this.ring.mayAppend ? this.#message() : undefined;
    if (message) this.ring.append(message);
    const intent: Intent = wants ? 'wants' : this.turns.pending ? 'expects' : 'silent';
    this.ring.flush(intent, now);
  }

  /** An older node knows no such event, so the first newer one tells it in the chat. */
  #warnIfWeakened(resumed: boolean): void {
    const seats = olderSeats(this.ring.genesis);
    if (seats.length === 0) return;
    this.emit({ event: 'weakened', seats, missing: PROTECTIONS });
    const speaker = this.#table.roster.nodes.find((node) => !seats.includes(node));
    if (resumed || speaker !== this.options.seat) return;
    for (const older of seats) this.outbox.add(TO_AN_OLDER_NODE, older, false);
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
    if (result) return this.#close(result, now);

    const out = !ring.stranger && (!this.#table.isActive(seat) || roster.forfeited.has(seat));
    const outside = ring.stranger || roster.removed.has(seat);
    if (this.#quitBy !== undefined) {
      if (out && outside) return this.#close('out', now);
      if (outside || ring.stalled || now >= this.#quitBy) return { kind: out ? 'out' : 'withdrawn' };
      return undefined;
    }
    if (ring.isHopeless(now)) return { kind: 'superseded' };
    if (now >= this.#giveUpAt) return { kind: out ? 'out' : 'abandoned' };
    if (!outside || this.#watching) return undefined;

    const reason = ring.stranger ? 'stranger' : roster.forfeited.has(seat) ? 'late' : 'out';
    if (reason === 'out' && !watch) return this.#close('out', now);
    this.#watching = true;
    this.emit({ event: 'watching', reason });
    return undefined;
  }

  #close(kind: Outcome['kind'], now: number): Outcome {
    this.#closing = true;
    this.ring.close(this.#table.applied, now);
    return { kind };
  }
}

/** What a restarted node must say again, since it explains why it is about to stop. */
function isEnding(event: PeerEvent, seat: Seat): boolean {
  return (
    event.event === 'game_over' || event.event === 'cheating' || (event.event === 'eliminated' && event.seat === seat)
  );
}
