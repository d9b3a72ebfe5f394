import { bodyOf, type Datagram, decodeFrame, encodeFrame, markRelayed, readDatagram } from './datagram.js';
import type { NodeId } from './entry.js';
import { type Frame, NO_GAME } from './frames.js';
import { hasMac, type Mac } from './mac.js';
import { PathMtu } from './path-mtu.js';
import { Reassembly } from './reassembly.js';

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

/** What a stranger sends, who has no key of this game and only copies its log. */
function needsNoKey({ kind, body }: Frame): boolean {
  return kind === 'fetch' || (kind === 'status' && body.state === 'stranger');
}

/** Frames go out as datagrams, and datagrams that pass every check come in as frames. It also relays detours. */
export class FrameTransport {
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
  /** Of the present game, if its ring is guarded. */
  mac: Mac | undefined;
  readonly #reassembly = new Reassembly();
  readonly #pathMtu = new PathMtu();
  #datagrams: Outgoing[] = [];
  #traces: Trace[] = [];

  constructor(
    private readonly self: NodeId,
    private readonly order: readonly NodeId[],
    private readonly tracing: boolean,
  ) {}

  send(frame: Frame, resend = false): void {
    const { kind, to, via, epoch, hop } = frame;
    const sizeFor = (whole: number): number =>
      this.#pathMtu.sizeFor(`${kind} ${to} ${via}`, `${epoch[0]} ${epoch[1]} ${hop} ${whole}`);
    const datagrams = encodeFrame(frame, sizeFor, frame.game === NO_GAME ? undefined : this.mac);
    for (const bytes of datagrams) this.#queue(frame.via ?? frame.to, bytes);
    if (resend) this.counters.resends++;
    if (this.tracing) this.#traces.push({ direction: 'out', resend, frame, datagrams });
  }

  /** A knock is an empty datagram. A node ignores it, but a machine where none runs may refuse it, which is quick news. */
  knock(to: NodeId): void {
    this.#queue(to, new Uint8Array());
  }

  receive(bytes: Uint8Array, game: string | undefined): Frame | Foreign | undefined {
    if (bytes.length === 0) return undefined;
    this.counters.received++;
    const datagram = readDatagram(bytes);
    if (typeof datagram === 'string') return this.#drop(datagram);
    const { from, to } = datagram.header;
    const greeting = datagram.kind === 'hello' || datagram.kind === 'welcome';
    if (datagram.header.game !== (greeting ? NO_GAME : game)) {
      this.#drop('otherGame');
      return datagram.kind === 'status' && to === this.self ? { kind: 'foreign', from } : undefined;
    }
    if (!this.order.includes(from) || !this.order.includes(datagram.header.via ?? from))
      return this.#drop('misaddressed');
    // A greeting meant for another seat still says how its sender's config differs from ours.
    if (to !== this.self && (!greeting || datagram.header.via === this.self)) return this.#relay(datagram);

    const parts = this.#reassembly.add(datagram);
    if (parts === undefined) return undefined;
    const json = bodyOf(parts);
    const frame = decodeFrame(parts, json);
    if (frame === undefined) return this.#drop('malformed');
    if (frame.kind === 'propose' && frame.body.members.some((id) => !this.order.includes(id)))
      return this.#drop('malformed');
    if (this.mac && !greeting && !needsNoKey(frame) && !hasMac(frame, json, this.mac)) return this.#drop('forged');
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
