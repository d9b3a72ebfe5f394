/** The game ring's traffic with the program that is checked: which datagrams count, and how one differs from another. */

import { isDeepStrictEqual } from 'node:util';
import { joined, type Phrase, type Texts } from '../../../core/language.js';
import type { Seat } from '../../../core/table/game.js';
import { type Flaw, type Message, messageReader, RESEND_MS, writeMessage } from '../game/message.js';
import { whyFlawed } from '../game/words.js';
import { shown } from '../text/shown.js';
import type { Arrival, Bench } from './bench.js';
import { Failed, nothingIn } from './verdict.js';

/** A game may take this many times the patience, so that a program that dawdles cannot hold up a folder for hours. */
const GAME_PATIENCES = 40;

export interface Heard {
  readonly message: Message;
  /** The seat that it was sent to. */
  readonly at: Seat;
}

export const written = (message: Message): string => shown(writeMessage(message), 1024);

export class GameRing {
  readonly #read: (bytes: Buffer) => Message | Flaw;
  /** By `seq`: how many further copies of a message were sent, each of which may be relayed. */
  readonly #copies = new Map<number, number>();
  /** The program's own messages. It may send one again at any time, since it cannot know that none was lost. */
  readonly #own = new Map<number, Message>();
  /** A message that overtook the one before it, on its way to another of our sockets. */
  #early: Arrival | undefined;
  #beganAt: number | undefined;

  constructor(
    readonly bench: Bench,
    private readonly patienceMs: number,
  ) {
    this.#read = messageReader(bench.lanes.length);
  }

  /** Whether any datagram has come, however wrong. */
  get hasHeard(): boolean {
    return this.#beganAt !== undefined;
  }

  send(from: Seat, message: Message): void {
    this.bench.awaiting = { ...this.bench.awaiting, sent: written(message) };
    this.bench.send(from, writeMessage(message));
  }

  sendCopy(from: Seat, message: Message): void {
    this.#copies.set(message.seq, (this.#copies.get(message.seq) ?? 0) + 1);
    this.send(from, message);
  }

  expecting(expected: Phrase): void {
    this.bench.awaiting = { ...this.bench.awaiting, expected };
  }

  /** The program's next message, leaving out harmless copies of those before `seq`. */
  async poll(seq: number, ms: number = this.patienceMs): Promise<Heard | undefined> {
    const early = this.#early;
    this.#early = undefined;
    const arrival = early ?? (await this.bench.next(ms, (one) => this.#isAside(one, seq)));
    if (!arrival) return undefined;
    this.#keepTime();
    const message = this.#read(arrival.bytes);
    if ('flaw' in message) this.fail(shown(arrival.bytes, 1024), whyFlawed(message));
    if (arrival.bytes.includes(0)) {
      this.fail(shown(arrival.bytes, 1024), { en: 'Send no NUL after the JSON.', pt: 'Não envie NUL depois do JSON.' });
    }
    if (message.owner === this.bench.subject) this.#own.set(message.seq, message);
    return { message, at: arrival.lane };
  }

  async hear(seq: number, hint?: Texts, ms: number = this.patienceMs): Promise<Heard> {
    return (await this.poll(seq, ms)) ?? this.fail(nothingIn(ms), hint);
  }

  /** Hears an offer relayed. The first `shuffle` of a station that takes it may be read first, and is kept for later. */
  async hearOffer(seq: number): Promise<Heard> {
    const first = await this.hear(seq);
    if (first.message.seq <= seq) return first;
    const second = await this.poll(seq);
    this.#early = { lane: first.at, bytes: writeMessage(first.message) };
    return second ?? first;
  }

  /** After the offer that is lost: the program must stop sending it. One copy may have been on its way already. */
  async expectNoResend(): Promise<void> {
    const came = (await this.bench.next(2 * RESEND_MS + 200)) && (await this.bench.next(2 * RESEND_MS + 200));
    if (came) this.fail(shown(came.bytes, 1024));
  }

  /** Fails unless `came` is `wanted`. Inside `play`, keys that the specification lacks do not count. */
  compare(came: Message, wanted: Message, hint?: Texts): void {
    const fields = (['seq', 'owner', 'origin', 'dest', 'type', 'confirm'] as const).filter(
      (key) => came[key] !== wanted[key],
    );
    const keys = Object.keys(wanted.play).filter((key) => !isDeepStrictEqual(came.play[key], wanted.play[key]));
    const wrong = [...fields, ...(came.type === wanted.type ? keys.map((key) => `play.${key}`) : [])].join(', ');
    if (wrong === '') return;
    this.fail(
      written(came),
      joined([{ en: `They differ in: ${wrong}.`, pt: `Diferem em: ${wrong}.` }, ...(hint ? [hint] : [])], ' '),
    );
  }

  fail(came: Phrase, hint?: Texts): never {
    throw new Failed({ ...this.bench.awaiting, came, hint });
  }

  #keepTime(): void {
    this.#beganAt ??= performance.now();
    const seconds = Math.round((GAME_PATIENCES * this.patienceMs) / 1000);
    if (performance.now() - this.#beganAt < seconds * 1000) return;
    this.expecting({ en: `a whole game in ${seconds} s`, pt: `um jogo inteiro em ${seconds} s` });
    this.fail(
      { en: 'answers that are too slow', pt: 'respostas lentas demais' },
      { en: 'Take out its pauses, or raise --patience.', pt: 'Tire as pausas do programa, ou aumente --patience.' },
    );
  }

  #isAside({ bytes }: Arrival, seq: number): boolean {
    const message = this.#read(bytes);
    if ('flaw' in message) return false;
    const resent = isDeepStrictEqual(this.#own.get(message.seq), message);
    if (resent) return message.seq !== seq;
    const copies = this.#copies.get(message.seq) ?? 0;
    if (message.seq >= seq || copies === 0) return false;
    this.#copies.set(message.seq, copies - 1);
    return true;
  }
}
