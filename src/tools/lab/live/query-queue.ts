import type { Query } from '../hub/commands.js';

export const ANSWER_EVERY_MS = 200;

/** Some answers are large, so a page gets one at a time. Only the latest request of each kind waits its turn. */
export class QueryQueue {
  readonly #waiting = new Map<string, Query>();
  #rest: NodeJS.Timeout | undefined;

  constructor(private readonly answer: (query: Query) => void) {}

  ask(query: Query): void {
    this.#waiting.set(query.type === 'export' ? query.table : query.type, query);
    if (this.#rest === undefined) this.#next();
  }

  close(): void {
    clearTimeout(this.#rest);
  }

  #next(): void {
    const [first] = this.#waiting;
    this.#rest = first && setTimeout(() => this.#next(), ANSWER_EVERY_MS);
    if (first === undefined) return;
    const [kind, query] = first;
    this.#waiting.delete(kind);
    this.answer(query);
  }
}
