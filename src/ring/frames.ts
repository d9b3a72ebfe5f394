import { z } from 'zod';
import {
  countSchema,
  type Epoch,
  entrySchema,
  MAX_NODES,
  markSchema,
  type NodeId,
  nodeIdSchema,
  nodeListSchema,
  signatureSchema,
} from './entry.js';
import { genesisSchema, greetingSchema, termsSchema } from './genesis.js';

export const MAX_BATCH_ENTRIES = 64;

/** A run of entries, what it follows, and (where entries are signed) its carrier's word that it checked them. */
const batch = {
  after: markSchema,
  entries: z.array(entrySchema).max(MAX_BATCH_ENTRIES),
  vouch: signatureSchema.optional(),
};
const batchSchema = z.object(batch);
export type Batch = z.infer<typeof batchSchema>;

/** A batch with a bad entry, and the node that vouched for it. */
export const forgerySchema = z.object({ ...batch, by: nodeIdSchema });
export type Forgery = z.infer<typeof forgerySchema>;

const INSIDE = ['seeking', 'forming', 'linked'] as const;
/** Joining no more rings: removed and watching, never of this game, or about to exit. */
const OUTSIDE = ['out', 'stranger', 'leaving'] as const;
export type Outside = (typeof OUTSIDE)[number];

export function isOutside(state: Status['state']): state is Outside {
  return OUTSIDE.some((outside) => outside === state);
}

/** Tells one run of a node from the next. */
const lifeSchema = z.string().max(32);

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
      /** Hops still to make before an empty token rests. */
      run: z.int().min(0).max(MAX_NODES),
      /** No node may keep it until `run` is spent. */
      beat: z.boolean(),
    }),
  ),
  frame('ack', z.object({})),
  frame('wake', z.object({ origin: nodeIdSchema })),
  frame('hello', z.object({ terms: termsSchema, greeting: greetingSchema })),
  frame('welcome', z.object({ genesis: genesisSchema, live: z.boolean() })),
  frame(
    'status',
    z.object({
      life: lifeSchema,
      state: z.enum([...INSIDE, ...OUTSIDE]),
      vote: z.boolean(),
      delivered: markSchema,
      /** Whose status has lately arrived, and whose did so without a detour. */
      hears: nodeListSchema,
      direct: nodeListSchema,
      ask: z.boolean(),
    }),
  ),
  frame('propose', z.object({ members: nodeListSchema, lives: z.array(lifeSchema).max(MAX_NODES) })),
  frame('promise', z.object({ log: markSchema, vote: z.boolean() })),
  frame('fetch', z.object({ from: countSchema })),
  frame('log', z.object({ ...batch, delivered: countSchema })),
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

export type Frame = Header & Message;
export type FrameOf<K extends Kind> = Extract<Frame, { kind: K }>;
export type Token = FrameOf<'token'>['body'];
export type Status = FrameOf<'status'>['body'];

export const NO_GAME = '0'.repeat(16);
