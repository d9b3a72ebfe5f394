/** All that the machines at a table tell each other. Each record is written whole, and the latest writing wins. */

import { z } from 'zod';
import { MAX_CHAT_LENGTH } from '../table/events.js';
import { seatSchema, tableSettingsSchema } from '../table/settings.js';
import { isName } from './names.js';

/** People at a table at one time, whether they play or watch. */
export const MAX_PEOPLE = 12;
const MAX_SEATS = 8;
export const MAX_LISTED = MAX_PEOPLE + MAX_SEATS;

export const nameSchema = z.string().refine(isName);
export const idSchema = z.string().regex(/^[\w-]{1,32}$/);
const namesSchema = z.array(nameSchema).max(MAX_LISTED);

const personSchema = z.object({
  name: nameSchema,
  /** A `script` is a bot or a program, which is never asked anything. */
  kind: z.enum(['person', 'phone', 'script']),
  /** `asleep`: a phone whose page has been closed for a while. */
  state: z.enum(['ready', 'thinking', 'asleep', 'left']),
  /** By the table's logical clock. Of two people with one name, the earlier keeps it. */
  arrived: z.int().min(0),
  /** The id of the motion to which this person has said yes. */
  agrees: idSchema.optional(),
});
export type Person = z.infer<typeof personSchema>;

/** Only the machine itself writes this, so its people and its game never disagree. */
const machineSchema = z.object({
  id: idSchema,
  people: z.array(personSchema).max(MAX_PEOPLE),
  /** The last game that began here. `configured`: it is the one of config.json, which no host called. */
  game: z.object({ match: idSchema, over: z.boolean(), configured: z.boolean() }).optional(),
  /** A match that this machine has stopped waiting for. */
  skipped: idSchema.optional(),
});
export type Machine = z.infer<typeof machineSchema>;

/** The host's choices for the next game. */
const setupSchema = tableSettingsSchema.pick({ game: true, rules: true, dealing: true }).extend({
  /** Who opened the table. A table from a config has nobody. */
  opener: nameSchema.optional(),
  /** The seats, people and bots alike. Whoever is not listed follows, in order of arrival. */
  order: namesSchema,
  bots: namesSchema,
  /** How many people the first game waits for. */
  waitFor: z.int().min(1).max(MAX_SEATS).optional(),
  /** Configured seats that are not waited for. */
  excused: namesSchema,
  /** The host asks to excuse these. */
  motion: z.object({ id: idSchema, names: namesSchema, seats: z.enum(['bot', 'out']) }).optional(),
});
export type Setup = z.infer<typeof setupSchema>;

/** One game, as the host called it: the settings of a fresh ring, and the machine that runs each of its nodes. */
export const matchSchema = tableSettingsSchema.extend({
  id: idSchema,
  seats: z.array(z.object({ id: seatSchema, name: nameSchema, machine: idSchema, bot: z.boolean() })).max(MAX_SEATS),
});
export type Match = z.infer<typeof matchSchema>;

/** Every node of a game finds the same one, so it does not matter whose writing wins. */
const resultSchema = z.object({
  match: idSchema,
  game: z.string().max(64),
  seats: z.array(z.object({ id: seatSchema, name: nameSchema })).max(MAX_SEATS),
  winners: z.array(seatSchema).max(MAX_SEATS),
  digest: z.string().max(64),
});
export type Result = z.infer<typeof resultSchema>;

const chatSchema = z.object({
  machine: idSchema,
  /** Counts that machine's lines. */
  number: z.int().min(0),
  name: nameSchema,
  text: z.string().max(2 * MAX_CHAT_LENGTH),
  /** The game's ring carried it too, so the game's screens have it already. */
  onRing: z.boolean(),
  /** The game that was on. */
  during: idSchema.optional(),
});
export type ChatLine = z.infer<typeof chatSchema>;

/** `stamp` is a Lamport clock. */
const stamped = { stamp: z.int().min(0) };

export const itemSchema = z.discriminatedUnion('type', [
  z.object({ ...stamped, type: z.literal('machine'), value: machineSchema }),
  z.object({ ...stamped, type: z.literal('setup'), value: setupSchema }),
  z.object({ ...stamped, type: z.literal('match'), value: matchSchema }),
  z.object({ ...stamped, type: z.literal('result'), value: resultSchema }),
  z.object({ ...stamped, type: z.literal('chat'), value: chatSchema }),
]);
export type Item = z.infer<typeof itemSchema>;
/** An item before it is stamped. */
export type Draft = { [Type in Item['type']]: Omit<Extract<Item, { type: Type }>, 'stamp'> }[Item['type']];

/** A machine's new line takes the place of the one so many before it. */
const LINES_A_MACHINE = 50;

/** Items with one key are writings of one record. */
export function keyOf(item: Draft): string {
  switch (item.type) {
    case 'machine':
      return `machine ${item.value.id}`;
    case 'result':
      return `result ${item.value.match}`;
    case 'chat':
      return `chat ${item.value.machine} ${item.value.number % LINES_A_MACHINE}`;
    case 'setup':
    case 'match':
      return item.type;
  }
}
