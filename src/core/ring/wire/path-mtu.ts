/** The sizes of datagram that a path is tried with. The second passes wherever IPv4 does, even with a password. */
export const DATAGRAM_SIZES = [1140, 480, 240] as const;

/** A size that was found to work is kept for so many frames, and then the largest is tried again. */
const KEPT_FOR = 32;

interface Path {
  frame: string;
  repeats: number;
  /** An index into the sizes: that with which the frame was first sent, and last. */
  first: number;
  last: number;
  framesLeft: number;
}

/**
 * Some paths, such as a VPN's, silently drop large datagrams. As in packetization-layer path MTU discovery (RFC 8899),
 * the only sign of that is a frame that must be sent again and again, so such a frame is cut ever smaller.
 */
export class PathMtu {
  readonly #paths = new Map<string, Path>();

  /** The largest datagram to use. `path` and `frame` are any texts that tell one from another. */
  sizeFor(path: string, frame: string): number {
    const known = this.#paths.get(path) ?? { frame: '', repeats: 0, first: 0, last: 0, framesLeft: 0 };
    this.#paths.set(path, known);
    if (known.frame === frame) known.repeats++;
    else {
      if (known.last !== known.first) known.framesLeft = KEPT_FOR;
      known.first = known.framesLeft-- > 0 ? known.last : 0;
      known.frame = frame;
      known.repeats = 0;
    }
    // The first size gets three tries, since plain loss is the likelier cause, and each other gets two.
    known.last = (known.first + (Math.max(known.repeats - 1, 0) >> 1)) % DATAGRAM_SIZES.length;
    return DATAGRAM_SIZES[known.last] ?? DATAGRAM_SIZES[0];
  }
}
