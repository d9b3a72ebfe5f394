/** What passes between a node and its page. */

import { z } from 'zod';
import type { View } from '../../games/index.js';
import type { PeerEvent } from '../../peer/events.js';
import type { NamedSeat } from '../words/voice.js';

/** `page`: the seat is the page's. `borrowed`: so it is, and a bot would take it back. `none`: the page only watches. */
export type Holder = 'page' | 'borrowed' | 'bot' | 'none';

export interface SentReport {
  event: PeerEvent;
  view?: View | undefined;
}

export type ToPage =
  /** First on every socket: all that a page needs to show the game as it stands. */
  | { type: 'hello'; seats: readonly NamedSeat[]; lang?: string | undefined; holder: Holder; past: SentReport[] }
  | ({ type: 'report' } & SentReport)
  | { type: 'holder'; holder: Holder }
  | { type: 'refused'; reason: string };

/** Only shapes: the node itself judges moves, texts and seats. */
export const fromPage = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('move'), turn: z.int(), move: z.unknown() }),
  z.strictObject({ type: z.literal('say'), text: z.string() }),
  z.strictObject({ type: z.literal('whisper'), text: z.string(), to: z.int() }),
  z.strictObject({ type: z.literal('autoplay'), on: z.boolean() }),
  z.strictObject({ type: z.literal('quit') }),
]);
export type FromPage = z.infer<typeof fromPage>;
