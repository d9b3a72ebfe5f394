/** A message goes round a whole ring in far less. */
const OVERDUE_MS = 1500;

interface Message {
  readonly text: string;
  readonly secret: boolean;
  readonly since: number;
}

/** What the player has said and the ring has not yet delivered. Times are milliseconds on the caller's clock. */
export class Unsent {
  #messages: Message[] = [];

  get any(): boolean {
    return this.#messages.length > 0;
  }

  add(text: string, secret: boolean, now: number): void {
    this.#messages.push({ text, secret, since: now });
  }

  /** The node tidies a text, so a message is known by its place in the line. */
  delivered(secret: boolean): void {
    const first = this.#messages.find((message) => message.secret === secret);
    this.#messages = this.#messages.filter((message) => message !== first);
  }

  dropLast(): void {
    this.#messages.pop();
  }

  /** Gives up on all, and returns their texts. */
  dropAll(): string[] {
    return distinct(this.#messages.splice(0));
  }

  overdue(now: number): string[] {
    return distinct(this.#messages.filter(({ since }) => now - since >= OVERDUE_MS));
  }
}

/** A signal is whispered to each partner. */
function distinct(messages: readonly Message[]): string[] {
  return [...new Set(messages.map(({ text }) => text))];
}
