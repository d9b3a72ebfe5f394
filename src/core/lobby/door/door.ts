import { type Bytes, KEY_BYTES } from '../../dealing/primitives.js';
import { type Address, type Kind, seal, unseal, wrap } from '../wire.js';
import {
  JUDGED,
  OPENING_BYTES,
  REQUEST_BYTES,
  type Request,
  requestSchema,
  SESSION_BYTES,
  sideOf,
  type Verdict,
} from './exchange.js';

/** Wrong codes from one host, wrong codes from all, and datagrams that cost a multiplication. */
const DOOR_LIMITS = {
  host: { burst: 5, everyMs: 5000 },
  all: { burst: 30, everyMs: 1000 },
  work: { burst: 100, everyMs: 20 },
};

/** A leaky bucket, kept as the time at which it will be empty. */
class Bucket {
  #emptyAt = -Infinity;

  constructor(private readonly limit: { burst: number; everyMs: number }) {}

  isEmpty(now: number): boolean {
    return this.#emptyAt <= now;
  }

  hasRoom(now: number): boolean {
    return this.#emptyAt - now <= (this.limit.burst - 1) * this.limit.everyMs;
  }

  add(now: number): void {
    this.#emptyAt = Math.max(this.#emptyAt, now) + this.limit.everyMs;
  }
}

/** Lets in whoever knows the code. It keeps nothing about a joiner between datagrams, apart from its wrong guesses. */
export class Door {
  readonly #secret: Bytes;
  readonly #work = new Bucket(DOOR_LIMITS.work);
  readonly #guesses = new Bucket(DOOR_LIMITS.all);
  readonly #guessesOf = new Map<string, Bucket>();

  constructor(
    private readonly code: string,
    private readonly draw: (size: number) => Bytes,
    private readonly admit: (request: Request, from: Address, now: number) => Verdict,
  ) {
    this.#secret = draw(KEY_BYTES);
  }

  /** At most one reply, which is never longer than the datagram. */
  receive(kind: Kind | undefined, body: Buffer, from: Address, now: number): Bytes | undefined {
    const whole = kind === 'knock' ? body.length === OPENING_BYTES : kind === 'request' && body.length >= REQUEST_BYTES;
    if (!whole || !this.#work.hasRoom(now)) return undefined;
    this.#work.add(now);
    const session = body.subarray(0, SESSION_BYTES);
    const side = sideOf('door', this.code, session, this.#secret);
    if (kind === 'knock') return wrap('answer', session, side.share);

    const [host = from] = from.split(' ');
    const own = this.#guessesOf.get(host) ?? new Bucket(DOOR_LIMITS.host);
    if (!own.hasRoom(now) || !this.#guesses.hasRoom(now)) return wrap('verdict', session, Buffer.of(JUDGED.slowDown));
    const keys = side.keys(body.subarray(SESSION_BYTES, OPENING_BYTES));
    const request = keys && unseal(body.subarray(OPENING_BYTES), keys.request, requestSchema);
    if (keys && request) {
      const verdict = seal(this.admit(request, from, now), keys.verdict, this.draw);
      return wrap('verdict', session, Buffer.of(JUDGED.right), verdict);
    }
    for (const [other, bucket] of this.#guessesOf) if (bucket.isEmpty(now)) this.#guessesOf.delete(other);
    this.#guessesOf.set(host, own);
    for (const bucket of [own, this.#guesses]) bucket.add(now);
    return wrap('verdict', session, Buffer.of(JUDGED.wrong));
  }
}
