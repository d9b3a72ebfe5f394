import { z } from 'zod';
import { MAX_NODES, nodeIdSchema, nodeListSchema, payloadSchema } from './entry.js';

/** `keys` means nothing to the ring. */
export const greetingSchema = z.object({ id: nodeIdSchema, nonce: z.string().max(64), keys: z.string().max(200) });
export type Greeting = z.infer<typeof greetingSchema>;

/** What must be equal on all nodes: who they are, in ring order, and the settings of whatever runs on top. */
export const termsSchema = z.object({ order: nodeListSchema, settings: payloadSchema });
export type Terms = z.infer<typeof termsSchema>;

/** All that a game starts from: one greeting a node, in ring order. */
export const genesisSchema = z
  .object({ terms: termsSchema, greetings: z.array(greetingSchema).max(MAX_NODES) })
  .refine(({ terms, greetings }) => greetings.map(({ id }) => id).join() === terms.order.join());
export type Genesis = z.infer<typeof genesisSchema>;

/** JSON with sorted keys: the form that is hashed. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    typeof item === 'object' && item !== null && !Array.isArray(item)
      ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1)))
      : item,
  );
}

export function isSameGreeting(a: Greeting | undefined, b: Greeting): boolean {
  return a?.id === b.id && a.nonce === b.nonce && a.keys === b.keys;
}
