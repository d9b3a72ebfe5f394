import { z } from 'zod';
import { ROUND_TYPES } from '../dealing/index.js';
import { MAX_CHAT_LENGTH } from './events.js';
import { seatSchema as seat } from './settings.js';

/** The step of the game that a message answers. One for an earlier step is stale, and is ignored without blame. */
const step = z.int().min(0);
const part = z.array(z.string()).max(600).readonly();
const act = z.looseObject({ type: z.string().max(32) });

/** The bodies of the table's entries. */
export const messageSchema = z.discriminatedUnion('type', [
  /** `open`: the mover's part in opening the card that it plays, which saves a lap. */
  z.object({ type: z.literal('move'), step, seat, move: act, open: part.optional() }),
  /** `log`: the start of the log's digest as the step began, so that a split table is noticed within a trick. */
  z.object({ type: z.literal('announce'), step, says: act, log: z.string().max(16) }),
  z.object({ type: z.enum(ROUND_TYPES), step, part }),
  z.object({ type: z.literal('quit') }),
  /** `since`: the index of the ring entry with which the absence began. */
  z.object({ type: z.literal('forfeit'), seat, since: z.int().min(0) }),
  /** The sender cannot read its cards or do its part of deal number `deal`. */
  z.object({ type: z.literal('dispute'), deal: z.int().min(1) }),
  z.object({ type: z.literal('disclose'), root: z.string().regex(/^[\w-]{43}$/) }),
  z.object({ type: z.literal('overdue'), seat }),
  z.object({ type: z.literal('chat'), to: seat.nullable(), text: z.string().max(2 * MAX_CHAT_LENGTH) }),
  z.object({ type: z.literal('whisper'), to: seat, sealed: z.string().max(1400) }),
]);

export type Message = z.infer<typeof messageSchema>;
export type MessageOf<Type extends Message['type']> = Message & { type: Type };
export type StepMessage = Extract<Message, { step: number }>;

/** An entry's name in a trace: `bid`, `round_won`, `shuffle`. */
export function labelOf(body: unknown): string {
  const message = messageSchema.safeParse(body).data;
  if (message === undefined) return 'unreadable entry';
  const type =
    message.type === 'move' ? message.move.type : message.type === 'announce' ? message.says.type : message.type;
  return type.replace(/[^\w-]/g, '?');
}
