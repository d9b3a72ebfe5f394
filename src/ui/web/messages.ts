/** What passes between a node and its page. */

import { z } from 'zod';
import type { Texts } from '../../core/language.js';
import { wishSchema } from '../../core/lobby/view.js';
import type { PeerEvent } from '../../core/peer/events.js';
import type { Reason } from '../../core/reasons.js';
import type { SeatView } from '../../core/table/game.js';
import type { TableView } from '../lobby/view.js';
import type { NamedSeat } from '../words/voice.js';

/** `page`: the seat is the page's. `borrowed`: so it is, and a bot would take it back. `none`: the page only watches. */
export type Holder = 'page' | 'borrowed' | 'bot' | 'none';

export interface Holders {
  holder: Holder;
  /** Of the other seat that this page could play, for two people at one keyboard. `none`: there is no such seat. */
  guest: Holder;
}

/** What the page is told once. */
export interface PageSettings {
  /** The names, for the time before the game tells them. */
  seats?: readonly NamedSeat[] | undefined;
  /** A tag such as `pt` or `en-GB`. Default: each browser's own. */
  lang?: string | undefined;
}

export interface SentReport {
  event: PeerEvent;
  view?: SeatView | undefined;
  /** Of a turn with a time limit. */
  msLeft?: number | undefined;
  past?: true | undefined;
}

export type ToPage =
  /** First on every socket: all that a page needs to show the game as it stands. */
  | ({ type: 'hello'; past: SentReport[]; rematch: boolean } & PageSettings & Holders)
  | ({ type: 'report' } & SentReport)
  | ({ type: 'holder' } & Holders)
  /** Whether another game is on offer. */
  | { type: 'rematch'; open: boolean }
  | { type: 'refused'; reason: string; cause: Reason }
  | TableMessage;

/** What a table that outlives its games adds. */
export type TableMessage =
  | { type: 'lobby'; lobby: TableView }
  /** Why a wish, or a name at the door, was refused. */
  | { type: 'denied'; why: Texts }
  /** Why the server is about to close. Unless that is `final`, the same command brings it back at the same link. */
  | { type: 'farewell'; why: Texts; final: boolean }
  /** To a page that came by the table's invitation, in place of `hello`. `owner`'s machine would hold its cards. */
  | { type: 'door'; owner: string; lang?: string | undefined }
  /** The key of that page's own seat. */
  | { type: 'seat'; key: string };

/** Only shapes: the node itself judges moves, texts and seats. */
export const fromPage = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('move'), turn: z.int(), move: z.unknown() }),
  z.strictObject({ type: z.literal('say'), text: z.string() }),
  z.strictObject({ type: z.literal('whisper'), text: z.string(), to: z.int() }),
  z.strictObject({ type: z.literal('autoplay'), on: z.boolean() }),
  z.strictObject({ type: z.literal('share'), on: z.boolean() }),
  z.strictObject({ type: z.literal('rematch') }),
  z.strictObject({ type: z.literal('quit') }),
  z.strictObject({ type: z.literal('wish'), wish: wishSchema }),
]);
export type FromPage = z.infer<typeof fromPage>;

/** At the door: a name to sit down under, or the key of a seat that this browser had before. */
export const fromDoor = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('name'), name: z.string() }),
  z.strictObject({ type: z.literal('back'), key: z.string() }),
]);
export type FromDoor = z.infer<typeof fromDoor>;
