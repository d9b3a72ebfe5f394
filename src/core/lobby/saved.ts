import { z } from 'zod';
import { itemSchema, matchSchema } from './records.js';

/** What a machine needs to come back to its table after a crash. */
export const savedLobbySchema = z.object({
  items: z.array(itemSchema),
  addresses: z.record(z.string(), z.string()),
  /** The match that has begun here. The table's latest may be another, after a partition. */
  playing: matchSchema.optional(),
});
export type SavedLobby = z.infer<typeof savedLobbySchema>;
