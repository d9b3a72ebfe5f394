import { z } from 'zod';
import type { PeerEvent } from '../../core/peer/index.js';

/** Unix milliseconds, within what a `Date` can hold. */
const time = z.int().min(0).max(8.64e15);
const seat = z.int();

/** What one node noticed of the ring's health. No node needs it back: it is kept for `anel replay` and `anel report`. */
const noteSchema = z.discriminatedUnion('event', [
  /** `tokenAt`: when the token was last here. */
  z.object({ event: z.literal('relinking'), at: time, tokenAt: time.optional() }),
  z.object({
    event: z.literal('stalled'),
    at: time,
    for: z.array(seat).max(32),
    why: z.enum(['silent', 'token']),
    giveUpMs: z.number(),
  }),
  z.object({ event: z.literal('sitting_out'), at: time, why: z.enum(['flapping', 'unreachable']) }),
  z.object({ event: z.literal('detour'), at: time, from: seat, to: seat, via: seat }),
]);
export type Note = z.infer<typeof noteSchema>;

const NOTED = new Set<string>(noteSchema.options.map(({ shape }) => shape.event.value));

/** The keys that any line may have beside its record's. They never make a journal unreadable. */
export const stampSchema = z.object({
  at: time.optional().catch(undefined),
  noted: z.array(noteSchema).optional().catch(undefined),
});

/** The most that wait for the next line. */
export const MAX_NOTES = 64;

/** Undefined for an event that a journal does not keep. */
export function noteOf(event: PeerEvent, at: number, tokenAt: number | undefined): Note | undefined {
  return NOTED.has(event.event) ? noteSchema.safeParse({ ...event, at, tokenAt }).data : undefined;
}
