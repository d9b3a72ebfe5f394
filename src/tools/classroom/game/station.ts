/**
 * This folder is the game ring: message.ts says what is on the wire, table.ts in what order, and this file who sends it.
 *
 * A station of the game ring, with no socket and no clock. It relays, answers for its seat, and deals while it holds the
 * baton. Loss is mended by stop-and-wait: one numbered message is on the ring at a time, and its owner sends it again.
 */

import { isDeepStrictEqual } from 'node:util';
import { crc32 } from 'node:zlib';
import type { PeerEvent, Report } from '../../../core/peer/events.js';
import type { Random } from '../../../core/random.js';
import type { Reason } from '../../../core/reasons.js';
import { assertGameEvents } from '../../../core/table/events.js';
import type { Happening, Seat } from '../../../core/table/game.js';
import {
  answered,
  type Body,
  type Flaw,
  isOffer,
  isQuestion,
  type Message,
  messageReader,
  nextHop,
  type Payload,
  RESEND_MS,
  started,
  writeMessage,
} from './message.js';
import {
  answerFor,
  answersIn,
  type Choices,
  follow,
  GAME_NAME,
  type GameSettings,
  handOf,
  isOver,
  moveFor,
  movesOf,
  next,
  openTable,
  type Step,
  scoredAs,
  type Table,
  viewOf,
} from './table.js';

/** After the last `update_hp`, a station stays so long to relay its repeats. */
const LINGER_MS = 2000;
/** A station that is out stops when the next hand has not reached it in this time: it is being skipped. */
const SKIPPED_AFTER_MS = 5000;
const OVERDUE_MS = 5000;
/** A holder with nothing left to play cannot tell a lost message from a ring that has gone on without it. */
const GIVE_UP_MS = 30_000;

/** What is wrong with another station, for this one's user. */
export type Trouble =
  | { trouble: 'unreadable'; bytes: Buffer; flaw: Flaw }
  | { trouble: 'astray'; message: Message; due: Body }
  | { trouble: 'no_answer' | 'overdue' | 'two_batons'; message: Message };

export type Output = { send: Buffer; to: Seat } | { report: Report } | Trouble;

export class GameStation {
  /** The game is over, or goes on without this station. */
  finished = false;
  table: Table;
  readonly #read: (bytes: Buffer) => Message | Flaw;
  /** The seats that were dealt into this hand. */
  #playing: readonly Seat[];
  #seq = 0;
  /** What was sent for message `#seq`, to be sent again if that is repeated. */
  #reply: Output | undefined;
  /** This station's own message, until it is back. */
  #own: { message: Message; sentAt: number; resendAt: number; overdue: boolean } | undefined;
  #question: Message | undefined;
  /** The dealer broke the order of the messages, so the hand cannot be followed until its score. */
  #astray = false;
  #begun = false;
  #stopAt = Number.POSITIVE_INFINITY;

  constructor(
    private readonly seat: Seat,
    private readonly settings: GameSettings,
    /** Tells the screens whose table this is. */
    private readonly start: PeerEvent,
    private readonly random: Random,
  ) {
    this.table = openTable(settings);
    this.#playing = this.table.game.seats;
    this.#read = messageReader(settings.seats);
  }

  get deadline(): number {
    return this.#own?.resendAt ?? this.#stopAt;
  }

  begin(now: number): Output[] {
    const { dealer } = this.settings;
    const awaited = this.#playing.filter((seat) => (dealer === this.seat ? seat !== dealer : seat === dealer));
    const waiting: Output = { report: { event: { event: 'waiting', for: awaited }, view: () => undefined } };
    return [waiting, ...(dealer === this.seat ? this.#lead({}, now) : [])];
  }

  tick(now: number): Output[] {
    const own = this.#own;
    if (this.finished || now < this.deadline) return [];
    if (!own || (this.#hasNoGame && own.message.type === 'update_hp' && now - own.sentAt >= GIVE_UP_MS)) {
      this.finished = true;
      return [];
    }
    own.resendAt = now + RESEND_MS;
    const { message } = own;
    // A question takes as long as a person thinks, and the first message as long as the others take to start.
    const overdue = this.#begun && !own.overdue && !isQuestion(message) && now - own.sentAt >= OVERDUE_MS;
    own.overdue ||= overdue;
    return [this.#pass(message), ...(overdue ? [{ trouble: 'overdue', message } as const] : [])];
  }

  receive(bytes: Buffer, now: number): Output[] {
    const message = this.#read(bytes);
    if ('flaw' in message) return [{ trouble: 'unreadable', bytes, flaw: message }];
    if (message.owner === this.seat) return this.#takeOff(message, now);
    if (message.seq < this.#seq) return [];
    // The new holder's first message shows that an offer was taken, even if the offer itself is lost.
    if (this.#own && !(isOffer(this.#own.message) && message.seq > this.#seq)) {
      if (this.#own.overdue) return [];
      this.#own.overdue = true;
      return [{ trouble: 'two_batons', message }];
    }
    const out = message.seq === this.#seq ? (this.#reply ? [this.#reply] : []) : this.#takeNew(message, bytes, now);
    this.#watchForEnd(message, now);
    return out;
  }

  /** The player's answer to the `turn` event with this number. */
  move(turn: number, move: unknown, now: number): Output[] | Reason {
    const question = this.#question;
    if (question?.seq !== turn) return { code: 'turn_over' };
    const legal = movesOf(this.table, this.seat).find((one) => isDeepStrictEqual(one, move));
    if (!legal) return { code: 'move_not_legal' };
    this.#question = undefined;
    const answer = answerFor(this.table, legal);
    return question.owner === this.seat ? this.#lead(answer, now) : [this.#confirm(question, answer)];
  }

  get #hasNoGame(): boolean {
    return isOver(this.table) || !this.table.game.living.includes(this.seat);
  }

  #watchForEnd({ type }: Message, now: number): void {
    const stops = type === 'update_hp' && this.#hasNoGame;
    if (stops || isOver(this.table)) this.#stopAt = now + (isOver(this.table) ? LINGER_MS : SKIPPED_AFTER_MS);
    else this.#stopAt = Number.POSITIVE_INFINITY;
  }

  #takeNew(message: Message, bytes: Buffer, now: number): Output[] {
    const out = this.#greet();
    if (this.#question) out.push(this.#report({ event: 'turn_over', turn: this.#question.seq, seat: this.seat }));
    this.#seq = message.seq;
    this.#own = this.#reply = this.#question = undefined;
    out.push(...this.#follow(message));
    if (message.type === 'shuffle') this.#playing = this.table.game.living;

    const mine = message.dest === this.seat && !this.#astray && !this.#hasNoGame;
    if (mine && isQuestion(message)) return [...out, this.#ask(message)];
    if (mine && isOffer(message)) {
      const confirmation = this.#confirm(message);
      this.table = { ...this.table, last: message };
      return [...out, confirmation, ...this.#lead({ batonTaken: true }, now)];
    }
    if (mine && message.type === 'shuffle') return [...out, this.#confirm(message)];
    this.#reply = { ...this.#pass(message), send: bytes };
    return [...out, this.#reply];
  }

  #follow(message: Message): Output[] {
    if (isOver(this.table) || (!this.#astray && isOffer(message) && this.table.last?.type === 'update_hp')) return [];
    const followed = this.#astray ? undefined : follow(this.table, message);
    if (followed?.fits) return this.#take(followed.step);
    const scored = message.type === 'update_hp' ? scoredAs(this.table, message) : undefined;
    this.#astray = scored === undefined;
    const trouble: Output[] = followed ? [{ trouble: 'astray', message, due: followed.step.body }] : [];
    return [...trouble, ...(scored ? this.#take(scored) : [])];
  }

  #takeOff(message: Message, now: number): Output[] {
    const asked = this.#own?.message;
    if (message.seq !== asked?.seq) return [];
    this.#own = undefined;
    const out = this.#greet();
    if (isOver(this.table)) {
      this.finished = true;
      return out;
    }
    const answers = answersIn(message);
    if (isQuestion(asked) && asked.dest !== null) {
      if (asked.dest === this.seat) return [...out, this.#ask(asked)];
      if (!moveFor(this.table, asked.dest, answers)) out.push({ trouble: 'no_answer', message });
    }
    if (!isOffer(asked) || !answers.batonTaken) return [...out, ...this.#lead(answers, now)];
    this.#watchForEnd(asked, now);
    return out;
  }

  /** Starts the next message, as the baton's holder. */
  #lead(answers: Omit<Choices, 'deal'>, now: number): Output[] {
    const step = next(this.table, {
      ...answers,
      deal: (size, undealt) => this.random.shuffled(undealt).slice(0, size),
    });
    const message = started(++this.#seq, this.seat, step.body);
    this.#reply = undefined;
    this.#stopAt = Number.POSITIVE_INFINITY;
    this.#own = { message, sentAt: now, resendAt: now + RESEND_MS, overdue: false };
    if (message.type === 'shuffle') this.#playing = step.table.game.living;
    return [this.#pass(message), ...this.#take(step)];
  }

  #pass(message: Message): { send: Buffer; to: Seat } {
    return { send: writeMessage(message), to: nextHop(this.seat, this.settings.seats, this.#playing, message.owner) };
  }

  #confirm(message: Message, answer?: Payload): Output {
    this.#reply = this.#pass(answered(message, this.seat, answer));
    return this.#reply;
  }

  #ask(question: Message): Output {
    const { seat, table } = this;
    this.#question = question;
    return this.#report({
      event: 'turn',
      turn: question.seq,
      seat,
      view: viewOf(table, seat),
      moves: movesOf(table, seat),
    });
  }

  #greet(): Output[] {
    if (this.#begun) return [];
    this.#begun = true;
    return [this.#report(this.start), this.#ring()];
  }

  #ring(): Output {
    const { living, handNumber } = this.table.game;
    return this.#report({ event: 'ring', members: [...living], epoch: String(handNumber) });
  }

  /** Moves the table on, and tells the screens in the events that `anel node` would give them. */
  #take({ table, body, news }: Step): Output[] {
    this.table = table;
    const out = news.flatMap(({ event, game }) => {
      const events: readonly Happening[] = [event];
      assertGameEvents(events, GAME_NAME);
      return events.map((one) => this.#report(one, { ...table, game }));
    });
    if (body.type === 'end_shuffle') {
      const { holder: dealer } = table;
      out.push(this.#report({ event: 'shuffle', dealer }), this.#report({ event: 'end_shuffle', dealer }));
      if (!this.#hasNoGame) out.push(this.#report({ event: 'hand', cards: handOf(table, this.seat) }));
    }
    if (isOver(table)) {
      const { living, lives } = table.game;
      const digest = crc32(JSON.stringify([this.#seq, living, lives]))
        .toString(16)
        .padStart(8, '0');
      out.push(this.#report({ event: 'game_over', winners: [...living], digest }));
    } else if (news.some(({ event }) => event.event === 'eliminated')) out.push(this.#ring());
    return out;
  }

  #report(event: PeerEvent, table: Table = this.table): Output {
    return { report: { event, view: () => viewOf(table, this.seat) } };
  }
}
