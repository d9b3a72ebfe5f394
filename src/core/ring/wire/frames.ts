import { z } from 'zod';
import {
  countSchema,
  type Epoch,
  entrySchema,
  logPositionSchema,
  MAX_NODES,
  type NodeId,
  nodeIdSchema,
  nodeListSchema,
  promiseSchema,
  signatureSchema,
} from './entry.js';
import { genesisSchema, greetingSchema, termsSchema } from './genesis.js';

export const MAX_BATCH_ENTRIES = 64;
/** Well under the largest frame, so that whatever comes in can also be passed on. */
const MAX_BATCH_BYTES = 70_000;
/** So few entries cannot be that long, which saves measuring most batches. */
const SURELY_SMALL = 4;

/** A run of entries, what it follows, and (where entries are signed) its carrier's word that it checked them. */
const batch = {
  after: logPositionSchema,
  entries: z
    .array(entrySchema)
    .max(MAX_BATCH_ENTRIES)
    .refine((all) => all.length <= SURELY_SMALL || Buffer.byteLength(JSON.stringify(all)) <= MAX_BATCH_BYTES),
  /** The batch signature. */
  vouch: signatureSchema.optional(),
};
const batchSchema = z.object(batch);
export type Batch = z.infer<typeof batchSchema>;

/** Signed words that prove the node `by` a cheat: a batch with a bad entry, or an entry and its `twin` for the same place. */
export const forgerySchema = z.object({ ...batch, by: nodeIdSchema, twin: entrySchema.optional() });
export type Forgery = z.infer<typeof forgerySchema>;

const INSIDE = ['seeking', 'forming', 'linked'] as const;
/** Joining no more rings: removed and watching, never of this game, or about to exit. */
const OUTSIDE = ['out', 'stranger', 'leaving'] as const;
export type Outside = (typeof OUTSIDE)[number];

export function isOutside(state: Status['state']): state is Outside {
  return OUTSIDE.some((outside) => outside === state);
}

/** New at every start, so it tells a node from its earlier self. The wire calls it `life`. */
const incarnationSchema = z.string().max(32);

/** Milliseconds. An `echo` adds to another node's `clock`, and must still be valid whatever that node said. */
const clockSchema = z
  .int()
  .min(0)
  .max(2 ** 48);
const checksumSchema = z.uint32();
const macSchema = z.string().max(22);

function frame<Kind extends string, Body extends z.ZodType>(
  kind: Kind,
  body: Body,
): z.ZodObject<{ kind: z.ZodLiteral<Kind>; body: Body }> {
  return z.object({ kind: z.literal(kind), body });
}

/** A kind's number in the header is its place in this list, from 1. */
export const messageSchema = z.discriminatedUnion('kind', [
  frame(
    'token',
    z.object({
      ...batch,
      /** How much each member had delivered when the token last left it. */
      delivered: z.array(countSchema).max(MAX_NODES),
      /** The hops left before an empty token rests. */
      run: z.int().min(0).max(MAX_NODES),
      /** A heartbeat: no node may keep the token while it has hops left. */
      beat: z.boolean(),
      /** On a guarded ring: the sender's word on this token, for the node after the receiver. */
      onward: macSchema.optional(),
      /** That word from the node before the sender, with where its token's entries began and ended. */
      witness: z.object({ start: countSchema, end: countSchema, mac: macSchema }).optional(),
    }),
  ),
  frame('ack', z.object({})),
  frame('wake', z.object({ origin: nodeIdSchema })),
  frame('hello', z.object({ terms: termsSchema, greeting: greetingSchema })),
  frame('welcome', z.object({ genesis: genesisSchema, live: z.boolean() })),
  frame(
    'status',
    z.object({
      life: incarnationSchema,
      state: z.enum([...INSIDE, ...OUTSIDE]),
      vote: z.boolean(),
      delivered: logPositionSchema,
      /** Whose status has lately arrived, and whose did so without a detour. */
      hears: nodeListSchema,
      direct: nodeListSchema,
      ask: z.boolean(),
      // Nodes of the first release neither send nor read the fields from here on.
      /** The sender's clock; and the receiver's as it last heard it, moved on by the time since. They time a round trip. */
      clock: clockSchema.optional(),
      echo: z.int().min(0).optional(),
      /** Of the delivered entries. */
      checksum: checksumSchema.optional(),
      /** The receiver's delivered entries are not the sender's. */
      forked: z.boolean().optional(),
      /** The nodes that the sender's tokens do not reach, even by a detour. */
      unreached: nodeListSchema.optional(),
      /** The sender is sick, and joins no ring for now. */
      sitsOut: z.boolean().optional(),
    }),
  ),
  frame('propose', z.object({ members: nodeListSchema, lives: z.array(incarnationSchema).max(MAX_NODES) })),
  frame('promise', promiseSchema),
  frame('fetch', z.object({ from: countSchema })),
  frame('log', z.object({ ...batch, delivered: countSchema, checksum: checksumSchema.optional() })),
  frame('forgery', forgerySchema),
]);

export type Message = z.infer<typeof messageSchema>;
export type Kind = Message['kind'];
export const KINDS: readonly Kind[] = messageSchema.options.map((option) => option.shape.kind.value);

export interface Header {
  /** 16 hex digits; all zero in a greeting. */
  game: string;
  from: NodeId;
  to: NodeId;
  /** The third node through which a detoured frame goes. */
  via: NodeId | null;
  epoch: Epoch;
  hop: number;
}

/** Where a frame goes, and by which way. */
export type Route = Pick<Header, 'to' | 'via'>;
/** A frame that repairs a ring or a log, and so may go to any node. */
export type Control = Message & { to: NodeId };

export type Frame = Header & Message;
export type FrameOf<K extends Kind> = Extract<Frame, { kind: K }>;
export type Token = FrameOf<'token'>['body'];
export type Status = FrameOf<'status'>['body'];

export const NO_GAME = '0'.repeat(16);
