/** What passes between the lab and a node's probe: JSON over a WebSocket. No message has a place for a hand. */

import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { parseJson } from '../../../core/attempt.js';
import { isReason, type Reason } from '../../../core/reasons.js';
import { type Datagram, HEADER_BYTES, MAX_DATAGRAM_BYTES, MAX_PARTS } from '../../../core/ring/wire/datagram.js';
import {
  countSchema,
  epochSchema,
  MAX_NODES,
  nodeListSchema,
  nodeIdSchema as seat,
} from '../../../core/ring/wire/entry.js';
import { COUNTED, MAX_DELAY_MS, MAX_TEXT_LENGTH, NODE_STATES, PHASES, TOKEN_FAULTS } from './scene.js';

/** Of each kind in one report. A ring at full speed makes more than anyone can look at, and the rest are left out. */
export const MAX_REPORTED = 200;
export const MAX_CARGO = 16;
/** A lab that joins a node this soon is told all that it has done. A later one would take that for news. */
export const FRESH_MS = 5000;
export const PING_MS = 2000;
/** After so long without a word, each side gives the other up. */
export const PATIENCE_MS = 15_000;
export const REFUSED = { wrongKey: 4001, busy: 4002 } as const;

const text = z.string().max(1000);
const texts = z.object({ en: text, pt: text });
const time = z.number().min(0);

export const linkSchema = z.object({
  loss: z.number().min(0).max(1),
  delayMs: z.number().min(0).max(MAX_DELAY_MS),
  cut: z.boolean(),
});
export const saySchema = z.object({ to: seat.nullable(), text: z.string().max(2 * MAX_TEXT_LENGTH) });

export const orderSchema = z.discriminatedUnion('order', [
  z.object({ order: z.literal('join'), proof: z.string().max(64) }),
  z.object({ order: z.literal('clock'), running: z.boolean() }),
  /** Moves the stopped clock. `admit` first lets in the token that waits at the gate. It is answered with `done`. */
  z.object({ order: z.literal('advance'), id: countSchema, ms: z.number().min(0).max(1000), admit: z.boolean() }),
  z.object({ order: z.literal('strike'), fault: z.enum(TOKEN_FAULTS) }),
  /** Replaces all that earlier such orders set. */
  z.object({ order: z.literal('links'), links: z.array(linkSchema.extend({ to: seat })).max(MAX_NODES) }),
  saySchema.extend({ order: z.literal('say') }),
  z.object({ order: z.literal('die') }),
]);
export type Order = z.infer<typeof orderSchema>;

const standingSchema = z.object({
  state: z.enum(NODE_STATES),
  gameId: text.nullable(),
  epoch: epochSchema,
  members: nodeListSchema,
  dealer: seat.nullable(),
  phase: z.enum(PHASES).nullable(),
  /** The last thing that happened at the table. */
  line: texts.nullable(),
});
export type Standing = z.infer<typeof standingSchema>;

const sentSchema = z.object({
  at: time,
  resend: z.boolean(),
  /** The frame's last datagram, in base64. */
  datagram: z.base64().max(2 * MAX_DATAGRAM_BYTES),
  bytes: z
    .int()
    .min(0)
    .max(MAX_PARTS * MAX_DATAGRAM_BYTES),
  cargo: z.array(z.object({ from: seat, label: text, text: text.optional() })).max(MAX_CARGO),
});
export type Sent = z.infer<typeof sentSchema>;

const arrivalSchema = z.object({
  at: time,
  key: text,
  fate: z.enum(['taken', 'duplicate', 'dropped', 'destroyed', 'doubled', 'corrupted']),
  /** Which byte of the datagram, if it was corrupted. */
  flipped: countSchema.optional(),
});
export type Arrival = z.infer<typeof arrivalSchema>;

/** A node of another version may give no code, or one that this version lacks. Its English then has to do. */
const cause = z.custom<Reason>(isReason).optional().catch(undefined);

/** The peer's events that a lab may hear. Parsing one with this drops every other field. */
export const publicEventSchema = z.discriminatedUnion('event', [
  z.object({ event: z.literal('start'), resumed: z.boolean() }),
  z.object({ event: z.literal('ring'), members: nodeListSchema, epoch: text }),
  z.object({ event: z.enum(['relinking', 'ack_chat']) }),
  z.object({ event: z.literal('stalled'), for: nodeListSchema }),
  z.object({ event: z.literal('absent'), seat, graceMs: time }),
  z.object({ event: z.literal('detour'), from: seat, to: seat, via: seat }),
  z.object({ event: z.literal('eliminated'), seat, reason: z.enum(['lives', 'left', 'absent']) }),
  z.object({ event: z.literal('chat'), private: z.literal(false), seat, ...saySchema.shape }),
  z.object({ event: z.literal('cheating'), seat: seat.nullable(), reason: text, cause }),
  z.object({ event: z.literal('game_over'), winners: nodeListSchema, digest: text }),
]);
export type PublicEvent = z.infer<typeof publicEventSchema>;

/** A turn of the game, in words. Every node tells it, under the same `key`. */
const beatSchema = z.object({ at: time, key: text, kind: z.enum(['score', 'baton']), text: texts });
export type Beat = z.infer<typeof beatSchema>;

export const challengeSchema = z.object({ seat, nonce: text });

export const statusReportSchema = z.object({
  now: time,
  /** A token waits at this node's gate. */
  holding: z.boolean(),
  done: countSchema.optional(),
  /** Why the node would not send a text. */
  refusal: text.optional(),
  cause,
  standing: standingSchema,
  counters: z.record(z.enum(COUNTED), z.number()),
  sent: z.array(sentSchema).max(MAX_REPORTED),
  arrivals: z.array(arrivalSchema).max(MAX_REPORTED),
  // Nodes of the first release send no `at`, nor the fields below. Its lab refuses a report with an unknown event.
  events: z.array(publicEventSchema.and(z.object({ at: time.optional() }))).max(MAX_REPORTED),
  beats: z.array(beatSchema).max(MAX_REPORTED).optional(),
  /** A text that the node has accepted, and that now waits for the token. */
  queued: saySchema.optional(),
});
export type StatusReport = z.infer<typeof statusReportSchema>;

export function read<Message>(schema: z.ZodType<Message>, data: unknown): Message | undefined {
  return schema.safeParse(parseJson(String(data))).data;
}

/** The same for a datagram where it is sent and where it arrives, detoured or not. */
export function keyOf({ header: { from, to, via, epoch, hop }, kind, bytes }: Datagram): string {
  return [kind, from, to, via, ...epoch, hop, crc32(bytes.subarray(HEADER_BYTES))].join();
}

/** A copy with the lowest bit of one byte flipped. */
export function withFlip(bytes: Uint8Array, flipped: number): Buffer {
  return Buffer.from(bytes.map((byte, at) => (at === flipped ? byte ^ 1 : byte)));
}
