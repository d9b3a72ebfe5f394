/** What a station of the text ring tells: the events of `anel station --json`. */

import type { Status } from './dialect.js';
import type { Quirk, Unreadable } from './packet.js';

interface Letter {
  to: string;
  text: string;
}

/** Every event that a datagram causes names the quirks seen in it. */
interface Heard {
  quirks: Quirk[];
}

type FrameHeard = Heard & Letter & { from: string; status: Status };

export type TextEvent =
  | { event: 'start'; nick: string; dialect: string; port: number; successor: string | null; maker: boolean }
  | ({ event: 'token' } & Heard)
  | { event: 'token_passed' }
  | { event: 'token_made'; reason: 'first' | 'timeout' | 'user' }
  /** `early`: sooner than the least time. `second`: this station held one already. */
  | ({ event: 'token_removed'; reason: 'early' | 'second' | 'user' } & Heard)
  | ({ event: 'queued'; waiting: number } & Letter)
  | ({ event: 'sent'; damaged: boolean; again: boolean } & Letter)
  | ({ event: 'relayed' } & FrameHeard)
  /** For this station, which marked it `status`, or for everybody. */
  | ({
      event: 'received';
      everyone: boolean;
      intact: boolean;
      crc: string | null;
      computed: number | null;
    } & FrameHeard)
  /** This station's frame is back. `again`: it will be sent once more. */
  | ({ event: 'returned'; outcome: 'delivered' | 'absent' | 'damaged' | 'everyone'; again: boolean } & FrameHeard)
  | ({ event: 'frame_lost'; again: boolean } & Letter)
  /** Taken off the ring. `stray`: in this station's name, but not awaited. `orphan`: its sender never takes it off. */
  | ({ event: 'frame_removed'; reason: 'stray' | 'orphan' } & FrameHeard)
  | ({ event: 'unreadable'; datagram: string; bytes: number } & Omit<Unreadable, 'kind'>)
  | ({ event: 'announced'; kind: 'discover' | 'hello'; nick: string; ip: string } & Heard)
  /** An announcement that was not followed. */
  | { event: 'not_admitted'; nick: string; ip: string; reason: 'name_taken' | 'bad_name' | 'full' }
  | { event: 'ring'; members: string[]; successor: string; maker: string };
