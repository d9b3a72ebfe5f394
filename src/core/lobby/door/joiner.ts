import { type Bytes, KEY_BYTES } from '../../dealing/primitives.js';
import { type Address, type Datagram, LOBBY_VERSION, seal, unseal, unwrap, wrap } from '../wire.js';
import {
  JUDGED,
  OPENING_BYTES,
  REQUEST_BYTES,
  type Request,
  SESSION_BYTES,
  type Side,
  sideOf,
  type Verdict,
  verdictSchema,
} from './exchange.js';

/** Whatever poses as a table gets one guess at the code, so only so many are tried. */
const MAX_DOORS = 32;

/** How the attempt at one door stands. */
export type Progress = 'silent' | 'wrong_code' | 'slow_down' | 'other_version';

interface Attempt {
  readonly to: Address;
  readonly session: Bytes;
  readonly side: Side;
  /** Made once, for the first answer alone: a second would be a second guess. */
  asking?: { request: Bytes; key: Bytes };
  progress: Progress;
}

/** Tries a code at every door that it is shown, until one knows it. */
export class Joiner {
  /** From a door that has proved to know the code. */
  verdict: (Verdict & { door: Address }) | undefined;
  readonly #attempts: Attempt[] = [];

  constructor(
    private readonly code: string,
    private readonly request: Request,
    private readonly draw: (size: number) => Bytes,
  ) {}

  progressAt(door: Address): Progress | undefined {
    return this.#attempts.find(({ to }) => to === door)?.progress;
  }

  /** Nothing, if that door is being tried already. */
  knock(to: Address): Datagram[] {
    if (this.progressAt(to) || this.#attempts.length >= MAX_DOORS) return [];
    const session = this.draw(SESSION_BYTES);
    const side = sideOf('joiner', this.code, session, this.draw(KEY_BYTES));
    const attempt: Attempt = { to, session, side, progress: 'silent' };
    this.#attempts.push(attempt);
    return [nextOf(attempt)];
  }

  /** What has had no final answer yet. Call it a few times a second. */
  repeat(): Datagram[] {
    return this.#attempts.filter(({ progress }) => progress === 'silent' || progress === 'slow_down').map(nextOf);
  }

  receive(datagram: Bytes, from: Address): Datagram[] {
    const { version, kind, body } = unwrap(datagram) ?? {};
    if (!body) return [];
    // A machine with several addresses may answer from another than it was asked at.
    const attempt = this.#attempts.find(({ session, to }) =>
      version === LOBBY_VERSION ? body.subarray(0, SESSION_BYTES).equals(session) : to === from,
    );
    if (!attempt) return [];
    if (version !== LOBBY_VERSION) attempt.progress = 'other_version';
    else if (kind === 'verdict') this.#judged(attempt, body.subarray(SESSION_BYTES));
    else if (kind === 'answer' && body.length === OPENING_BYTES && !attempt.asking) {
      const { session, side } = attempt;
      const keys = side.keys(body.subarray(SESSION_BYTES));
      if (!keys) return [];
      const sealed = seal(this.request, keys.request, this.draw, REQUEST_BYTES);
      attempt.asking = { request: wrap('request', session, side.share, sealed), key: keys.verdict };
      return [nextOf(attempt)];
    }
    return [];
  }

  #judged(attempt: Attempt, body: Buffer): void {
    if (!attempt.asking) return;
    if (body[0] === JUDGED.wrong) attempt.progress = 'wrong_code';
    if (body[0] === JUDGED.slowDown) attempt.progress = 'slow_down';
    const verdict = unseal(body.subarray(1), attempt.asking.key, verdictSchema);
    this.verdict ??= verdict && { ...verdict, door: attempt.to };
  }
}

function nextOf({ to, session, side, asking }: Attempt): Datagram {
  return { to, bytes: asking?.request ?? wrap('knock', session, side.share) };
}
