/**
 * The table password: an envelope round every datagram, which outsiders cannot read, forge or replay.
 *
 * Each start of a node is a random session, whose datagrams are counted. A receiver believes a session once it has
 * echoed the receiver's own random challenge, and then takes each later counter once. There is no I/O and no timer:
 * a lost handshake is repeated because the ring repeats its frames. docs/password.md has the bytes.
 */
import { randomBytes } from 'node:crypto';
import { CHALLENGE_BYTES, decrypt, encrypt, type Header, isPlainFrame, readHeader, SESSION_BYTES } from './datagram.js';
import { ReplayWindow } from './window.js';

/** The least time between challenges to one seat, whatever arrives. */
const CHALLENGE_GAP_MS = 20;
const EMPTY = new Uint8Array(0);

export interface EnvelopeOptions {
  seat: number;
  /** Every configured seat. */
  seats: readonly number[];
  /** Must differ at every start, so never derive it from --seed. Default: the system's. */
  random?: (length: number) => Uint8Array;
}

export interface Reply {
  /** Send to this seat's configured address, never to the datagram's source. */
  to: number;
  bytes: Uint8Array;
}

export interface Opened {
  /** Absent for a fault, a handshake, and data from a session that has yet to prove itself. */
  payload?: Uint8Array;
  replies: Reply[];
  /** For 'wrong-password', `seat` is only a claim. 'replay' includes the network's own duplicates. */
  fault?: { kind: 'wrong-password' | 'no-password' | 'replay' | 'junk'; seat?: number };
}

/** All that is kept about one other seat. */
interface Link {
  readonly seat: number;
  sent: number;
  /** Its latest challenge, which all that we send it echoes. */
  echo: string;
  /** What a new session of that seat must echo. Each is good for one session. */
  challenge: string;
  believed?: { session: string; window: ReplayWindow };
  /** When a challenge last went with our own data, and last answered its data. */
  askedAt: number;
  challengedAt: number;
  unanswered: number;
}

/** The seat that a sealed datagram claims to come from, so that a node without a password can say who has one. */
export const sealedBy = (datagram: Uint8Array): number | undefined => readHeader(datagram)?.from;

export class Envelope {
  readonly #key: Uint8Array;
  readonly #seat: number;
  readonly #randomHex: (length: number) => string;
  readonly #session: string;
  readonly #links = new Map<number, Link>();

  /** `key` comes from `stretch`. */
  constructor(key: Uint8Array, { seat, seats, random = randomBytes }: EnvelopeOptions) {
    this.#key = key;
    this.#seat = seat;
    this.#randomHex = (length) => Buffer.from(random(length)).toString('hex');
    this.#session = this.#randomHex(SESSION_BYTES);
    for (const other of seats.filter((one) => one !== seat)) {
      this.#links.set(other, {
        seat: other,
        sent: 0,
        echo: '00'.repeat(CHALLENGE_BYTES),
        challenge: this.#randomHex(CHALLENGE_BYTES),
        askedAt: -Infinity,
        challengedAt: -Infinity,
        unanswered: 0,
      });
    }
  }

  /** The datagrams to send to `to`, another seat, in order. `now` is monotonic milliseconds. */
  seal(to: number, bytes: Uint8Array, now: number): Uint8Array[] {
    const link = this.#links.get(to);
    if (!link) throw new RangeError(`seat ${to} is not another seat of this table`);
    const datagrams: Uint8Array[] = [];
    // Asking before it speaks saves the seat's first answer from being dropped.
    if (!link.believed && now - link.askedAt >= CHALLENGE_GAP_MS) {
      link.askedAt = now;
      datagrams.push(this.#encrypt('challenge', link, link.challenge));
    }
    return [...datagrams, this.#encrypt('data', link, link.echo, bytes)];
  }

  /** Takes any bytes at all. There is at most one reply, never longer than `datagram`. */
  open(datagram: Uint8Array, now: number): Opened {
    const header = readHeader(datagram);
    if (!header) return { replies: [], fault: { kind: isPlainFrame(datagram) ? 'no-password' : 'junk' } };
    const link = this.#links.get(header.from);
    if (!link) return { replies: [], fault: { kind: 'junk' } };
    const payload = decrypt(datagram, this.#key);
    // A session that has proved itself has our password, so this one was tampered with.
    if (!payload && header.session === link.believed?.session) return { replies: [], fault: { kind: 'junk' } };
    if (!payload) return { replies: [], fault: { kind: 'wrong-password', seat: link.seat } };
    if (header.kind === 'relay') return this.#passOn(header);
    if (header.to !== this.#seat) return replayOf(header);
    if (header.kind === 'challenge') {
      link.echo = header.challenge;
      return { replies: [{ to: link.seat, bytes: this.#encrypt('proof', link, link.echo) }] };
    }
    const window = this.#windowOf(link, header);
    // A proof never draws a challenge, or two nodes could keep each other busy.
    if (!window) return header.kind === 'data' ? { replies: this.#challenge(link, now) } : replayOf(header);
    if (!window.admit(header.counter)) return replayOf(header);
    return header.kind === 'data' ? { payload, replies: [] } : { replies: [] };
  }

  /** The window of the header's session, if that is believed already or proves itself now. */
  #windowOf(link: Link, { session, challenge, counter }: Header): ReplayWindow | undefined {
    if (session === link.believed?.session) return link.believed.window;
    if (challenge !== link.challenge) return undefined;
    // Lower counters may be older than the challenge, and so may have reached this seat before it restarted.
    link.believed = { session, window: new ReplayWindow(counter - 1) };
    link.challenge = this.#randomHex(CHALLENGE_BYTES);
    link.unanswered = 0;
    return link.believed.window;
  }

  /** The way back may be cut, so every other challenge goes through a third seat, each in turn. */
  #challenge(link: Link, now: number): Reply[] {
    if (now - link.challengedAt < CHALLENGE_GAP_MS) return [];
    link.challengedAt = now;
    const attempt = link.unanswered++;
    const thirds = [...this.#links.keys()].filter((seat) => seat !== link.seat);
    const via = attempt % 2 === 1 ? thirds[(attempt >> 1) % thirds.length] : undefined;
    const bytes = this.#encrypt(via === undefined ? 'challenge' : 'relay', link, link.challenge);
    return [{ to: via ?? link.seat, bytes }];
  }

  /** A relay goes on as a plain challenge, so it can never loop. */
  #passOn(header: Header): Opened {
    const target = this.#links.get(header.to);
    if (!target) return replayOf(header);
    const bytes = this.#encrypt('challenge', target, header.challenge, EMPTY, header.from);
    return { replies: [{ to: target.seat, bytes }] };
  }

  #encrypt(
    kind: Header['kind'],
    link: Link,
    challenge: string,
    payload: Uint8Array = EMPTY,
    from: number = this.#seat,
  ): Uint8Array {
    const header = { kind, from, to: link.seat, session: this.#session, counter: ++link.sent, challenge };
    return encrypt(header, payload, this.#key);
  }
}

const replayOf = ({ from }: Header): Opened => ({ replies: [], fault: { kind: 'replay', seat: from } });
