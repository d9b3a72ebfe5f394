import type { Entry, Report, Trace } from '../../../core/peer/index.js';
import { explain, type Reason } from '../../../core/reasons.js';
import { NO_EPOCH } from '../../../core/ring/wire/entry.js';
import { labelOf } from '../../../core/table/index.js';
import { messageSchema } from '../../../core/table/messages.js';
import { CATALOG } from '../../../games/catalog.js';
import { narrate } from '../../../ui/words/index.js';
import { type Language, makeVoice, type NamedSeat } from '../../../ui/words/voice.js';
import {
  type Arrival,
  MAX_CARGO,
  MAX_REPORTED,
  publicEventSchema,
  type Sent,
  type Standing,
  type StatusReport,
} from '../common/protocol.js';
import { SCORE_MS } from '../common/scene.js';
import { Beats } from './beats.js';
import { isWorthALine, phaseOf } from './games.js';

type Observed = { [Key in 'sent' | 'arrivals' | 'events' | 'beats']: NonNullable<StatusReport[Key]> };
/** What a report says in answer to an order. */
export type Reply = Pick<StatusReport, 'done' | 'refusal' | 'cause' | 'queued'>;

/** A quick bot waits for the score no longer than for this many of its moves. */
const MOVES_A_SCORE = 4;

const nothing = (): Observed => ({ sent: [], arrivals: [], events: [], beats: [] });

export function replyToText({ to, text }: NonNullable<Reply['queued']>, cause: Reason | undefined): Reply {
  return cause ? { refusal: explain(cause).en, cause } : { queued: { to, text } };
}

/**
 * The only way from a node to a lab. It passes on frames, which anyone on the network could capture, and a fixed list
 * of public events. Of this seat's view it gives the dealer and the phase, and the view itself never leaves.
 */
export class Recorder {
  #standing: Omit<Standing, 'dealer' | 'phase' | 'line'> = {
    state: 'greeting',
    gameId: null,
    epoch: NO_EPOCH,
    members: [],
  };
  #latest: Report | undefined;
  #told: Report | undefined;
  /** Worked out when it is first asked for after an event. */
  #whole: Standing | undefined;
  #observed = nothing();
  readonly #beats: Beats;
  #scoredAt = -Infinity;

  constructor(
    private readonly seats: readonly NamedSeat[],
    private readonly now: () => number,
  ) {
    this.#beats = new Beats(seats);
  }

  get standing(): Standing {
    if (this.#whole) return this.#whole;
    const view = this.#latest?.view();
    const [en, pt] = [this.#line('en'), this.#line('pt')];
    this.#whole = {
      ...this.#standing,
      dealer: view && CATALOG.some(({ kind }) => kind === view.kind) ? view.dealer : null,
      phase: phaseOf(view),
      line: en && pt ? { en, pt } : null,
    };
    return this.#whole;
  }

  /** How much longer a bot of that pace should keep its move, so that a class can read the score. */
  scorePauseMs(paceMs: number): number {
    return Math.max(0, this.#scoredAt + Math.min(SCORE_MS, MOVES_A_SCORE * paceMs) - this.now());
  }

  report(report: Report): void {
    const { event } = report;
    this.#latest = report;
    this.#whole = undefined;
    if (isWorthALine(event)) this.#told = report;
    const standing = this.#standing;
    if (event.event === 'start') {
      this.#standing = { state: 'seeking', gameId: event.gameId, epoch: NO_EPOCH, members: [] };
    } else if (event.event === 'game_over' || event.event === 'cheating') standing.state = 'over';
    else if (event.event === 'watching') standing.state = 'out';
    else if (event.event === 'ring') {
      const [counter = 0, proposer = 0] = event.epoch.split('.').map(Number);
      Object.assign(standing, { epoch: [counter, proposer], members: event.members });
      if (standing.state !== 'out') standing.state = 'linked';
    } else if (standing.state !== 'out' && event.event === 'relinking') standing.state = 'seeking';
    else if (standing.state !== 'out' && event.event === 'stalled') standing.state = 'stalled';
    const heard = publicEventSchema.safeParse(event).data;
    const [at, beat] = [this.now(), this.#beats.of(report)];
    if (heard) keep(this.#observed.events, { ...heard, at });
    if (beat) keep(this.#observed.beats, { ...beat, at });
    if (beat?.kind === 'score') this.#scoredAt = at;
  }

  trace({ direction, resend, frame, datagrams }: Trace): void {
    if (direction === 'in' || this.#observed.sent.length >= MAX_REPORTED) return;
    this.#observed.sent.push({
      at: this.now(),
      resend,
      datagram: Buffer.from(datagrams.at(-1) ?? []).toString('base64'),
      bytes: datagrams.reduce((sum, { length }) => sum + length, 0),
      cargo: frame.kind === 'token' ? frame.body.entries.slice(0, MAX_CARGO).map(cargoOf) : [],
    });
  }

  arrived(arrival: Omit<Arrival, 'at'>): void {
    keep(this.#observed.arrivals, { ...arrival, at: this.now() });
  }

  take(): Observed {
    const observed = this.#observed;
    this.#observed = nothing();
    return observed;
  }

  #line(language: Language): string | undefined {
    return this.#told && narrate(CATALOG, this.#told.event, this.#told.view(), makeVoice(language, this.seats, true));
  }
}

function keep<Item>(items: Item[], item: Item): void {
  if (items.length < MAX_REPORTED) items.push(item);
}

function cargoOf({ from, kind, body }: Entry): Sent['cargo'][number] {
  if (kind !== 'data') return { from, label: kind };
  const message = messageSchema.safeParse(body).data;
  return { from, label: labelOf(body), text: message?.type === 'chat' ? message.text : undefined };
}
