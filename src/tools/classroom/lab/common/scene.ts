/** What the page of a classroom ring is shown, and what it may ask for. Nothing here needs Node. */

import { z } from 'zod';
import { type NewsItem, SPEEDS, type Speed } from '../../../lab/common/scene.js';
import type { Hop } from '../../diagram/index.js';

/** Each strikes the next datagram on the wire. `damage` waits for a frame with a text. */
export const FAULTS = ['drop', 'double', 'damage'] as const;
export type Fault = (typeof FAULTS)[number];

export const commandSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('speed'), speed: z.enum(SPEEDS) }),
  z.object({ type: z.enum(['step', 'restart']) }),
  z.object({ type: z.literal('strike'), fault: z.enum(FAULTS) }),
  z.object({ type: z.literal('say'), from: z.int(), to: z.string().max(64), text: z.string().min(1).max(200) }),
]);
export type Command = z.infer<typeof commandSchema>;

export interface Scene {
  readonly dialect: string;
  /** The name for everybody, on a text ring; null on the game ring. */
  readonly everyone: string | null;
  readonly speed: Speed;
  readonly stations: readonly { readonly name: string; readonly state: 'linked' | 'out' | 'down' }[];
  /** The student's station. */
  readonly guest: number | null;
  /** The baton's holder, or the maker of the token. */
  readonly leader: number;
  /** The latest hops. `datagram` is the whole of one, where `label` is a few words. */
  readonly hops: readonly (Hop & { readonly id: number; readonly datagram: string; readonly isToken: boolean })[];
  /** The latest hop has not arrived yet. */
  readonly flying: boolean;
  readonly news: readonly NewsItem[];
  /** The end of what the student's program has printed. The class's page is not shown it. */
  readonly output: string;
}

export interface PageMessage {
  readonly scene: Scene;
  readonly mayControl: boolean;
}
