import type { Datagram } from './datagram.js';
import type { NodeId } from './entry.js';

/** A sender has at most a token, a stretch of log and a greeting under way, and a stale one of them. */
const FRAMES_A_SENDER = 4;

/** Collects the parts of long frames, as IP does fragments. Parts outlive a resend, so loss costs only the missing ones' time. */
export class Reassembly {
  readonly #bySender = new Map<NodeId, Map<string, Map<number, Datagram>>>();

  /** All the parts of the datagram's frame, in order, once it is whole. The caller bounds the senders. */
  add(datagram: Datagram): Datagram[] | undefined {
    if (datagram.parts === 1) return [datagram];
    const { from, game, epoch, hop } = datagram.header;
    const frames = this.#bySender.get(from) ?? new Map<string, Map<number, Datagram>>();
    this.#bySender.set(from, frames);

    const key = [game, datagram.kind, epoch, hop, datagram.parts, datagram.whole].join();
    const parts = frames.get(key) ?? new Map<number, Datagram>();
    parts.set(datagram.part, datagram);
    frames.delete(key);
    if (parts.size === datagram.parts) return [...parts.values()].sort((a, b) => a.part - b.part);

    frames.set(key, parts);
    const [oldest] = frames.keys();
    if (frames.size > FRAMES_A_SENDER && oldest !== undefined) frames.delete(oldest);
    return undefined;
  }
}
