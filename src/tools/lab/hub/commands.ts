import { z } from 'zod';
import { countSchema, nodeListSchema, nodeIdSchema as seat } from '../../../core/ring/wire/entry.js';
import { linkSchema, saySchema } from '../common/protocol.js';
import { EXPORTS, SPEEDS, TOKEN_FAULTS } from '../common/scene.js';

/** What changes the ring's story. */
export const actionSchema = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['heal', 'new-game']) }),
  z.object({ type: z.literal('strike'), fault: z.enum(TOKEN_FAULTS) }),
  z.object({ type: z.literal('link'), a: seat, b: seat, change: linkSchema.partial() }),
  /** Cuts `side` off from the rest. */
  z.object({ type: z.literal('partition'), side: nodeListSchema }),
  z.object({ type: z.enum(['kill', 'restart']), seat }),
  saySchema.extend({ type: z.literal('say'), from: seat }),
]);
export type Action = z.infer<typeof actionSchema>;

/** Only a page with the controls may send these. */
export const commandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('speed'), speed: z.enum(SPEEDS) }),
  z.object({ type: z.literal('step') }),
  ...actionSchema.options,
]);
export type Command = z.infer<typeof commandSchema>;

export const querySchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('inspect'), id: z.int() }),
  z.object({ type: z.literal('evidence'), id: z.int() }),
  z.object({ type: z.literal('timeline') }),
  z.object({ type: z.literal('lesson') }),
  /** Frames come in parts, `from` the first. Without that, the answer is the latest of them. */
  z.object({
    type: z.literal('export'),
    table: z.enum(EXPORTS),
    language: z.enum(['en', 'pt']),
    from: countSchema.optional(),
    /** Only its frames. */
    incident: z.int().optional(),
  }),
]);
export type Query = z.infer<typeof querySchema>;
