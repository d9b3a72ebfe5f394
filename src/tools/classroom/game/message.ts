/** The game ring's messages: one JSON object a datagram. docs/classroom-game.md specifies them. */

import { z } from 'zod';
import type { Seat } from '../../../core/table/game.js';

export const MAX_MESSAGE_BYTES = 1024;
/** How long the baton's holder waits for its message before it sends it again. */
export const RESEND_MS = 500;

export type Payload = Readonly<Record<string, unknown>>;

/** What the dealer has to say, before it is numbered and signed. */
export interface Body {
  /** Null for everybody. */
  readonly dest: Seat | null;
  readonly type: string;
  readonly play: Payload;
}

export interface Message extends Body {
  readonly seq: number;
  /** The baton's holder, which started the message and takes it off. */
  readonly owner: Seat;
  /** The last seat that wrote in it: the owner, then the addressee. */
  readonly origin: Seat;
  readonly confirm: boolean;
}

export function started(seq: number, owner: Seat, { dest, type, play }: Body): Message {
  return { seq, owner, origin: owner, dest, type, play, confirm: false };
}

export function answered(message: Message, seat: Seat, answer: Payload = {}): Message {
  return { ...message, origin: seat, play: { ...message.play, ...answer }, confirm: true };
}

export const writeMessage = (message: Message): Buffer => Buffer.from(JSON.stringify(message));

export const isQuestion = ({ type }: Body): boolean => type === 'bid' || type === 'play';
/** An `update_hp` with an addressee offers it the baton. */
export const isOffer = ({ type, dest }: Body): boolean => type === 'update_hp' && dest !== null;

/** Why a datagram is no message. `field` is the first one that is missing or wrong. */
export type Flaw = { flaw: 'too_long' | 'not_json' } | { flaw: 'field'; field: string };

function messageSchema(seats: number): z.ZodType<Message> {
  const seat = z.int().min(0).lt(seats);
  return z.looseObject({
    seq: z.int().min(1),
    owner: seat,
    origin: seat,
    dest: seat.nullable(),
    type: z.string(),
    play: z.record(z.string(), z.unknown()),
    confirm: z.boolean(),
  });
}

/** Makes the reader for a table of so many seats. It puts up with padding after a NUL. */
export function messageReader(seats: number): (bytes: Buffer) => Message | Flaw {
  const schema = messageSchema(seats);
  return (bytes) => {
    if (bytes.length > MAX_MESSAGE_BYTES) return { flaw: 'too_long' };
    let json: unknown;
    try {
      json = JSON.parse(bytes.toString().split('\0', 1).join());
    } catch {
      return { flaw: 'not_json' };
    }
    const { data, error } = schema.safeParse(json);
    const [field] = error?.issues[0]?.path ?? [];
    // Only the seven fields are kept, so that no sender can make a message pass for a flaw.
    if (data) return { ...started(data.seq, data.owner, data), origin: data.origin, confirm: data.confirm };
    return field === undefined ? { flaw: 'not_json' } : { flaw: 'field', field: String(field) };
  };
}

/** The first seat after `seat` that was dealt into this hand, or that must take the message off. */
export function nextHop(seat: Seat, seats: number, playing: readonly Seat[], owner: Seat): Seat {
  let next = (seat + 1) % seats;
  while (next !== owner && !playing.includes(next)) next = (next + 1) % seats;
  return next;
}
