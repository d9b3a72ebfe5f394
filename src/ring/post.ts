import type { NodeId } from './entry.js';
import { type Frame, NO_GAME } from './frames.js';
import { Reassembly } from './reassembly.js';
import { type Datagram, decodeFrame, encodeFrame, markRelayed, readDatagram } from './wire.js';

export interface Trace {
  direction: 'in' | 'out';
  resend: boolean;
  frame: Frame;
  datagrams: Uint8Array[];
}

export interface Outgoing {
  to: NodeId;
  bytes: Uint8Array;
}

/** Why a datagram is dropped unread. */
export const DROP_CAUSES = [
  'junk',
  'oversized',
  'version',
  'checksum',
  'malformed',
  'otherGame',
  'misaddressed',
  'forged',
] as const;
type DropCause = (typeof DROP_CAUSES)[number];
export type Counters = Record<DropCause | 'sent' | 'received' | 'resends' | 'duplicates' | 'laps' | 'relinks', number>;

/** A frame of another game, of which only the sender matters. */
export interface Foreign {
  kind: 'foreign';
  from: NodeId;
}

/** A node's letterbox: frames go out as datagrams, and datagrams that pass every check come in as frames. */
export class Post {
  readonly counters: Counters = {
    junk: 0,
    oversized: 0,
    version: 0,
    checksum: 0,
    malformed: 0,
    otherGame: 0,
    misaddressed: 0,
    forged: 0,
    sent: 0,
    received: 0,
    resends: 0,
    duplicates: 0,
    laps: 0,
    relinks: 0,
  };
  readonly #reassembly = new Reassembly();
  #datagrams: Outgoing[] = [];
  #traces: Trace[] = [];

  constructor(
    private readonly self: NodeId,
    private readonly order: readonly NodeId[],
    private readonly tracing: boolean,
  ) {}

  send(frame: Frame, resend = false): void {
    const datagrams = encodeFrame(frame);
    for (const bytes of datagrams) this.#queue(frame.via ?? frame.to, bytes);
    if (resend) this.counters.resends++;
    if (this.tracing) this.#traces.push({ direction: 'out', resend, frame, datagrams });
  }

  receive(bytes: Uint8Array, game: string | undefined): Frame | Foreign | undefined {
    this.counters.received++;
    const datagram = readDatagram(bytes);
    if (typeof datagram === 'string') return this.#drop(datagram);
    const { from, to } = datagram.header;
    const greeting = datagram.kind === 'hello' || datagram.kind === 'welcome';
    if (datagram.header.game !== (greeting ? NO_GAME : game)) {
      this.#drop('otherGame');
      return datagram.kind === 'status' && to === this.self ? { kind: 'foreign', from } : undefined;
    }
    if (!this.order.includes(from)) return this.#drop('misaddressed');
    // A greeting meant for another seat still says how its sender's config differs from ours.
    if (to !== this.self && (!greeting || datagram.header.via === this.self)) return this.#relay(datagram);

    const parts = this.#reassembly.add(datagram);
    if (parts === undefined) return undefined;
    const frame = decodeFrame(parts);
    if (frame === undefined) return this.#drop('malformed');
    if (this.tracing) {
      this.#traces.push({ direction: 'in', resend: false, frame, datagrams: parts.map((part) => part.bytes) });
    }
    return frame;
  }

  take(): { datagrams: Outgoing[]; traces: Trace[] } {
    const taken = { datagrams: this.#datagrams, traces: this.#traces };
    this.#datagrams = [];
    this.#traces = [];
    return taken;
  }

  #relay(datagram: Datagram): undefined {
    const { to, via } = datagram.header;
    if (via !== this.self || datagram.relayed || !this.order.includes(to)) return this.#drop('misaddressed');
    this.#queue(to, markRelayed(datagram));
    return undefined;
  }

  #queue(to: NodeId, bytes: Uint8Array): void {
    this.counters.sent++;
    this.#datagrams.push({ to, bytes });
  }

  #drop(cause: DropCause): undefined {
    this.counters[cause]++;
    return undefined;
  }
}
