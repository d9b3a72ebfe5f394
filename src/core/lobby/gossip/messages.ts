/** What passes, sealed, between the machines of a table. */

import { z } from 'zod';
import { idSchema, itemSchema } from '../records.js';
import { BUCKETS } from './replica.js';

const place = { match: idSchema, line: z.int().min(0), offset: z.int().min(0) };

const bodySchema = z.discriminatedUnion('type', [
  /** "I am here, this is what I hold, and these are whom I hear." `wide`: a full-size datagram has come from it. */
  z.object({
    type: z.literal('beat'),
    digest: z.array(z.int()).length(BUCKETS),
    hears: z.array(z.object({ id: idSchema, at: z.string().max(80), wide: z.boolean() })).max(32),
  }),
  z.object({ type: z.literal('items'), items: z.array(itemSchema) }),
  /** Someone who watches asks for a game's log from this place on, and gets it piece by piece. */
  z.object({ type: z.literal('want'), ...place }),
  z.object({ type: z.literal('log'), ...place, text: z.string() }),
]);
export type Body = z.infer<typeof bodySchema>;
export type BodyOf<Type extends Body['type']> = Extract<Body, { type: Type }>;

/** `serial` grows with each message, and across restarts. */
export const messageSchema = z.object({ from: idSchema, serial: z.number(), body: bodySchema });
