import type { Circuit } from './circuit.js';
import type { Context, Route } from './context.js';
import type { NodeId } from './entry.js';
import type { Roll } from './roll.js';

const FAILED_LAPS_BEFORE_DETOUR = 2;

/** Where a link is cut but both its ends live, the same ring would fail for ever. This routes round such a link. */
export class Detours {
  readonly #failedLaps = new Map<NodeId, number>();
  #current: Route | undefined;

  constructor(
    private readonly context: Context,
    private readonly roll: Roll,
  ) {}

  noteEnd({ next, unanswered, joined }: Circuit): void {
    if (unanswered) this.#failedLaps.set(next.to, (this.#failedLaps.get(next.to) ?? 0) + 1);
    else if (joined && next.via === null) this.#failedLaps.delete(next.to);
  }

  /** The way to our successor in a new ring. */
  routeTo(to: NodeId, now: number): Route {
    const suspect = (this.#failedLaps.get(to) ?? 0) >= FAILED_LAPS_BEFORE_DETOUR;
    const via = (suspect ? this.roll.detourTo(to, now) : undefined) ?? null;
    if (via !== null && (this.#current?.to !== to || this.#current.via !== via)) {
      this.context.notify({ kind: 'detour', to, via });
    }
    this.#current = { to, via };
    return this.#current;
  }
}
