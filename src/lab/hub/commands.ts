import { z } from 'zod';
import { nodeListSchema, nodeIdSchema as seat } from '../../ring/entry.js';
import { linkSchema, saySchema } from '../protocol.js';
import { EXPORTS, SPEEDS, TOKEN_FAULTS } from '../scene.js';

/** What changes the ring. Only a page with the controls may send these. */
export const commandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('speed'), speed: z.enum(SPEEDS) }),
  z.object({ type: z.enum(['step', 'heal', 'new-game']) }),
  z.object({ type: z.literal('strike'), fault: z.enum(TOKEN_FAULTS) }),
  z.object({ type: z.literal('link'), a: seat, b: seat, change: linkSchema.partial() }),
  /** Cuts `side` off from the rest. */
  z.object({ type: z.literal('partition'), side: nodeListSchema }),
  z.object({ type: z.enum(['kill', 'restart']), seat }),
  saySchema.extend({ type: z.literal('say'), from: seat }),
]);
export type Command = z.infer<typeof commandSchema>;

export const querySchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('inspect'), id: z.int() }),
  z.object({ type: z.literal('export'), table: z.enum(EXPORTS), language: z.enum(['en', 'pt']) }),
]);
export type Query = z.infer<typeof querySchema>;
