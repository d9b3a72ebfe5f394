import type { Context, Route } from './context.js';
import { type Content, compareEpochs, type Epoch, type NodeId } from './entry.js';
import type { FrameOf, Token } from './frames.js';
import { ackDelayMs } from './timings.js';

/** Whether the ring's user has something to say now, will soon, or will not. */
export type Intent = 'wants' | 'expects' | 'silent';

/** The token in our hands. Its entries are the log's from `base` on. */
interface Held extends Pick<Token, 'delivered' | 'run' | 'beat'> {
  base: number;
  resting: boolean;
}

/** One node's part in one epoch: taking the token, adding to it, and passing it on until that is acknowledged. */
export class Circuit {
  readonly #place: number;
  readonly #predecessor: NodeId;
  readonly #timers = {
    /** No token for this long: the ring is broken. */
    silence: Infinity,
    /** The token that we sent is not acknowledged. */
    resend: Infinity,
    /** The token that we took is not acknowledged. */
    ack: Infinity,
    /** The token has rested here long enough. */
    heartbeat: Infinity,
    /** We still want the token. */
    wake: Infinity,
  };
  /** The hop of the last token that we took; the proposer's first is 0. We pass it on as one more. */
  #hop = -1;
  #held: Held | undefined;
  #sent: Token | undefined;
  #owed: { route: Route; hop: number } | undefined;
  #reached = false;

  constructor(
    private readonly context: Context,
    readonly epoch: Epoch,
    readonly members: readonly NodeId[],
    readonly next: Route,
    now: number,
  ) {
    this.#place = members.indexOf(context.self);
    this.#predecessor = members.at(this.#place - 1) ?? context.self;
    this.#timers.silence = now + context.timings.silenceMs;
  }

  get deadline(): number {
    const { silence, resend, ack, heartbeat, wake } = this.#timers;
    return Math.min(silence, resend, ack, heartbeat, wake);
  }

  /** The token has been here, so our log is this ring's. */
  get joined(): boolean {
    return this.#hop >= 0;
  }

  /** Every member holds this ring's first entry, so no older log can come back. */
  get linked(): boolean {
    const { log } = this.context;
    return this.joined && log.holds({ count: log.delivered, epoch: this.epoch });
  }

  /** We sent the token, and nothing shows that it ever arrived. */
  get unanswered(): boolean {
    return this.#sent !== undefined && !this.#reached;
  }

  get holding(): boolean {
    return this.#held !== undefined;
  }

  /** Makes this epoch's only token. */
  launch(): void {
    const { log } = this.context;
    this.#hop = 0;
    this.#hold({ base: log.length, delivered: this.members.map(() => 0), run: 0, beat: false, resting: false });
    this.add({ kind: 'ring', body: [...this.members] });
  }

  /** `behind`: the token follows entries that we lack, and must be offered again once we have them. */
  accept(frame: FrameOf<'token'>, now: number): 'taken' | 'behind' | 'dropped' {
    const { log, counters, timings } = this.context;
    const token = frame.body;
    const back = { to: frame.from, via: frame.via };
    if (frame.from !== this.#predecessor || token.delivered.length !== this.members.length) {
      counters.malformed++;
      return 'dropped';
    }
    if (frame.hop <= this.#hop) {
      counters.duplicates++;
      this.#acknowledge(back, frame.hop);
      return 'dropped';
    }
    if (!log.holds(token.after)) return 'behind';
    if (!this.context.adopt(frame.from, token)) return 'dropped';

    counters.laps++;
    this.#hop = frame.hop;
    this.#reached ||= this.#sent !== undefined;
    this.#owed = { route: back, hop: frame.hop };
    this.#timers.ack = now + ackDelayMs(timings);

    // Entries ride in ring order: ours have been all the way round, and our successor's end their lap here.
    const base = this.#skip(token.after.count, this.context.self);
    for (const entry of log.entries.slice(token.after.count, base)) {
      if (entry.kind === 'data') this.context.notify({ kind: 'returned', body: entry.body });
    }
    const heldByAll = log.mark(this.#skip(base, this.next.to));
    // On the first lap, the older entries are not known to be everywhere either.
    if (compareEpochs(heldByAll.epoch, this.epoch) === 0) log.deliver(heldByAll.count);
    const delivered = token.delivered.with(this.#place, log.delivered);
    this.#hold({ base, delivered, run: token.run, beat: token.beat, resting: false });
    return 'taken';
  }

  acknowledged(frame: FrameOf<'ack'>): void {
    if (frame.from !== this.next.to || frame.hop !== this.#hop + 1) return;
    this.#reached = true;
    this.#timers.resend = Infinity;
  }

  woken({ body }: FrameOf<'wake'>, now: number): void {
    if (this.#held?.resting) this.#lap(true, now);
    else if (this.#held === undefined && this.members.includes(body.origin)) this.#wake(body.origin);
  }

  /** The caller holds the token. */
  add(content: Content): void {
    const { log, notary, self } = this.context;
    log.append(notary.signed(log.length, { epoch: this.epoch, from: self, seq: log.nextSeq(self), ...content }));
  }

  /** Passes the token on, lets it rest, or asks for it. */
  flush(intent: Intent, now: number): void {
    const held = this.#held;
    const timers = this.#timers;
    if (held === undefined) {
      // A token that carries an entry of ours comes back by itself.
      const returning = this.#sent?.entries.at(-1)?.from === this.context.self;
      if (intent !== 'wants' || returning || !this.linked) timers.wake = Infinity;
      else if (timers.wake === Infinity) {
        this.#wake(this.context.self);
        timers.wake = now + this.context.timings.resendMs;
      }
    } else if (Math.min(held.base, ...held.delivered) < this.context.log.length) this.#lap(false, now);
    else if (held.resting) return;
    else if (held.run > 0 && (held.beat || intent === 'silent')) this.#pass(held.run - 1, held.beat, now);
    else {
      held.resting = true;
      timers.heartbeat = now + this.context.timings.heartbeatMs;
    }
  }

  /** False once the ring has been silent too long. */
  tick(now: number): boolean {
    const timers = this.#timers;
    if (now >= timers.silence) return false;
    if (now >= timers.ack && this.#owed) this.#acknowledge(this.#owed.route, this.#owed.hop);
    if (now >= timers.resend) this.#transmit(true, now);
    if (now >= timers.heartbeat) this.#lap(true, now);
    if (now >= timers.wake) timers.wake = Infinity;
    return true;
  }

  #skip(index: number, sender: NodeId): number {
    let at = index;
    while (this.context.log.entries[at]?.from === sender) at++;
    return at;
  }

  #hold(held: Held): void {
    this.#held = held;
    this.#timers.silence = Infinity;
    this.#timers.resend = Infinity;
    this.#timers.wake = Infinity;
  }

  #lap(beat: boolean, now: number): void {
    this.#pass(this.members.length - 1, beat, now);
  }

  #pass(run: number, beat: boolean, now: number): void {
    if (this.#held === undefined) return;
    const { log, notary, timings } = this.context;
    const { base, delivered } = this.#held;
    const after = log.mark(base);
    const entries = log.entries.slice(base);
    this.#sent = { after, entries, delivered, run, beat, vouch: notary.vouch({ after, entries }) };
    this.#held = undefined;
    this.#timers.heartbeat = Infinity;
    this.#timers.silence = now + timings.silenceMs;
    this.#transmit(false, now);
  }

  #transmit(resend: boolean, now: number): void {
    if (this.#sent === undefined) return;
    this.context.send(this.next, { kind: 'token', body: this.#sent }, this.epoch, this.#hop + 1, resend);
    this.#timers.resend = now + this.context.timings.resendMs;
  }

  #acknowledge(route: Route, hop: number): void {
    this.context.send(route, { kind: 'ack', body: {} }, this.epoch, hop);
    if (hop === this.#owed?.hop) this.#timers.ack = Infinity;
  }

  #wake(origin: NodeId): void {
    if (this.next.to !== origin) this.context.send(this.next, { kind: 'wake', body: { origin } }, this.epoch, 0);
  }
}
