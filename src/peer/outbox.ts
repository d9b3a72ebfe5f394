import type { Seat } from '../games/game.js';
import { MAX_CHAT_LENGTH, type Message, plainText, type Table } from '../table/index.js';
import type { PeerEvent } from './events.js';

const MAX_WAITING = 8;

/** This node's chat, kept until it is delivered. */
export class Outbox {
  readonly #waiting: { text: string; to: Seat | null; secret: boolean }[] = [];

  constructor(
    private readonly self: Seat,
    private readonly table: Table,
    private readonly emit: (event: PeerEvent) => void,
  ) {}

  get pending(): boolean {
    return this.#waiting.length > 0;
  }

  add(typed: string, to: Seat | null, secret: boolean): string | undefined {
    const text = plainText(typed);
    if (text === '') return 'There is nothing to say.';
    if ([...text].length > MAX_CHAT_LENGTH) return `A message has at most ${MAX_CHAT_LENGTH} characters.`;
    if (to !== null && (to === this.self || !this.table.roster.nodes.includes(to)))
      return 'There is no such other seat.';
    if (this.#waiting.length >= MAX_WAITING) return `${MAX_WAITING} messages are still waiting to go round.`;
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
    const [next] = this.#waiting;
    const ours = message.type === 'chat' ? !next?.secret && message.text === next?.text : next?.secret;
    if (next === undefined || !ours || (message.type !== 'chat' && message.type !== 'whisper')) return;
    this.#waiting.shift();
    if (next.secret) this.emit({ event: 'chat', seat: this.self, to: next.to, text: next.text, private: true });
  }
}
