import type { Caller } from './caller.js';
import type { Context } from './context.js';
import type { NodeId } from './entry.js';
import type { FrameOf, Status } from './frames.js';
import type { Roll } from './roll.js';
import { lingerMs, repeatMs } from './timings.js';

/** Nobody answers a last word, so it is said more than once. */
const LAST_WORDS = 3;

/** Keeps a departing node about until those who stay have delivered the entry that it leaves on. */
export class Farewell {
  done = false;
  readonly #unaware: Set<NodeId>;
  readonly #told: Set<NodeId>;
  readonly #until: number;
  #askAt: number;

  constructor(
    private readonly context: Context,
    private readonly caller: Caller,
    private readonly count: number,
    roll: Roll,
    now: number,
  ) {
    const { log, self, timings } = context;
    const members = log.lastMembers();
    const answers = roll.answers(now, lingerMs(timings));
    // Watchers, latecomers and those just removed get the ending too. They themselves owe it to nobody.
    const staying = members.filter((id) => log.voters().includes(id));
    this.#told = new Set([...staying, ...roll.leavers, ...answers.map(({ id }) => id)].filter((id) => id !== self));
    this.#unaware = new Set(members.includes(self) ? this.#told : []);
    for (const answer of answers) if (this.#needsNoMore(answer)) this.#unaware.delete(answer.id);
    this.#until = now + lingerMs(timings);
    this.#askAt = now;
  }

  get deadline(): number {
    return this.done ? Infinity : this.#askAt;
  }

  hear({ from, body }: FrameOf<'status'>): void {
    if (this.#needsNoMore(body)) this.#unaware.delete(from);
    else if (!this.#told.has(from)) this.#unaware.add(from);
    this.#told.add(from);
  }

  advance(now: number): void {
    if (this.done) return;
    if (this.#unaware.size === 0 || now >= this.#until) {
      this.done = true;
      for (let word = 0; word < LAST_WORDS; word++) for (const id of this.#told) this.caller.sendStatus(id, false, now);
    } else if (now >= this.#askAt) {
      for (const id of this.#unaware) this.caller.sendStatus(id, true, now);
      this.#askAt = now + repeatMs(this.context.timings);
    }
  }

  #needsNoMore({ state, delivered }: Pick<Status, 'state' | 'delivered'>): boolean {
    return state === 'leaving' || delivered.count >= this.count;
  }
}
