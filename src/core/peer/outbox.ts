import type { Reason } from '../reasons.js';
import type { Seat } from '../table/game.js';
import { MAX_CHAT_LENGTH, type Message, plainText, type Table } from '../table/index.js';
import type { PeerEvent } from './events.js';

const MAX_WAITING = 8;
/** A token bucket. Its burst is large because bots that do not pause whisper a whole game's signals in a second. */
const BURST = 100;
const MS_A_MESSAGE = 1000;
/** So that the longest messages, from every seat of the largest table, fill only about half of a journal. */
const MAX_A_GAME = 3000;

/** This node's chat, kept until it is delivered. */
export class Outbox {
  readonly #waiting: { text: string; to: Seat | null; secret: boolean }[] = [];
  #allowance = BURST;
  #refilledAt: number | undefined;
  #delivered = 0;

  constructor(
    private readonly self: Seat,
    private readonly table: Table,
    private readonly emit: (event: PeerEvent) => void,
  ) {}

  get pending(): boolean {
    return this.#waiting.length > 0;
  }

  advance(now: number): void {
    this.#allowance = Math.min(BURST, this.#allowance + (now - (this.#refilledAt ?? now)) / MS_A_MESSAGE);
    this.#refilledAt = now;
  }

  add(typed: string, to: Seat | null, secret: boolean): Reason | undefined {
    const text = plainText(typed);
    if (text === '') return { code: 'text_empty' };
    if ([...text].length > MAX_CHAT_LENGTH) return { code: 'text_too_long', max: MAX_CHAT_LENGTH };
    if (to !== null && (to === this.self || !this.table.roster.nodes.includes(to))) return { code: 'no_such_seat' };
    if (this.#waiting.length >= MAX_WAITING) return { code: 'outbox_full', waiting: MAX_WAITING };
    if (this.#delivered + this.#waiting.length >= MAX_A_GAME) return { code: 'chat_used_up', max: MAX_A_GAME };
    if (this.#allowance < 1) return { code: 'chat_too_fast' };
    this.#allowance--;
    this.#waiting.push({ text, to, secret });
    return undefined;
  }

  message(): Message | undefined {
    const [next] = this.#waiting;
    if (next === undefined) return undefined;
    const { text, to, secret } = next;
    return secret && to !== null ? this.table.whisperMessage(text, to) : { type: 'chat', to, text };
  }

  /** After each entry of ours. The log cannot tell us our own whisper, so we do. */
  delivered(message: Message): void {
    if (message.type !== 'chat' && message.type !== 'whisper') return;
    this.#delivered++;
    const [next] = this.#waiting;
    const ours = message.type === 'chat' ? !next?.secret && message.text === next?.text : next?.secret;
    if (next === undefined || !ours) return;
    this.#waiting.shift();
    if (next.secret) this.emit({ event: 'chat', seat: this.self, to: next.to, text: next.text, private: true });
  }
}
