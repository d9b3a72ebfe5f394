import { z } from 'zod';

export const seatSchema = z.int().min(0).max(0xfffe);

/** What all nodes must agree on. */
export const tableSettingsSchema = z.object({
  game: z.string().max(64),
  /** With every default filled in. */
  rules: z.record(z.string().max(64), z.union([z.string().max(64), z.number(), z.boolean(), z.null()])),
  dealing: z.enum(['dealer', 'fair']),
  /** In ring order. */
  seats: z.array(z.object({ id: seatSchema, name: z.string().max(200) })).max(32),
  dealer: seatSchema,
});
export type TableSettings = z.infer<typeof tableSettingsSchema>;
