/** What a process keeps of its table, so that the same command comes back to it. */

import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { z } from 'zod';
import { attempt, parseJson } from '../../core/attempt.js';
import { savedLobbySchema } from '../../core/lobby/saved.js';
import { diskError } from '../system/errors.js';

/** A table that has been still for longer is last night's. */
const EVENING_MS = 12 * 3_600_000;

const portSchema = z.int().min(0).max(65_535);
/** `held`: a person had the seat, which a bot would otherwise play. `shared`: a second one had the page's other seat. */
const seatsSchema = z.object({ held: z.boolean(), shared: z.boolean() });
const linkSchema = z.object({ key: z.string(), port: portSchema });

const eveningSchema = z.object({
  /** Of a table that `anel host` opened. */
  pass: z
    .object({ code: z.string(), table: z.string(), key: z.base64url(), machine: z.string(), port: portSchema })
    .optional(),
  lobby: savedLobbySchema.optional(),
  /** The last match for which nodes were started, and how many games count towards --games. */
  started: z.string().optional(),
  played: z.int().optional(),
  seats: seatsSchema.optional(),
  phones: z.array(z.object({ name: z.string(), key: z.string() })).optional(),
});

const memorySchema = z.object({
  version: z.literal(1),
  savedAt: z.number(),
  /** The command whose table this is. */
  command: z.string().optional(),
  /** Links outlast an evening. */
  page: linkSchema.optional(),
  invitation: linkSchema.optional(),
  evening: eveningSchema,
});

type Kept = z.infer<typeof memorySchema>;
export type Evening = Kept['evening'];
export type Pass = NonNullable<Evening['pass']>;

/** One small file. It is a convenience: if it is lost or damaged, the table tells the machine most of it again. */
export class Memory {
  #kept: Kept;

  constructor(readonly path: string) {
    const text = attempt(() => readFileSync(path, 'utf8'));
    const kept = memorySchema.safeParse(parseJson(text ?? '')).data ?? { version: 1, savedAt: 0, evening: {} };
    this.#kept = Date.now() - kept.savedAt < EVENING_MS ? kept : { ...kept, evening: {} };
  }

  get kept(): Readonly<Kept> {
    return this.#kept;
  }

  get evening(): Readonly<Evening> {
    return this.#kept.evening;
  }

  /** Written with whatever is next kept. */
  belongTo(command: string): void {
    this.#kept = { ...this.#kept, command };
  }

  note(change: Evening): void {
    this.keep({ evening: { ...this.evening, ...change } });
  }

  /** Nothing is written if there was nothing to forget. */
  forgetEvening(): void {
    if (Object.keys(this.evening).length > 0) this.keep({ evening: {} });
  }

  /** Whole or not at all, and for its owner's eyes only. It throws a `NodeError` if the disk refuses. */
  keep(change: Partial<Kept>): void {
    this.#kept = { ...this.#kept, ...change, savedAt: Date.now() };
    try {
      mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
      writeFileSync(`${this.path}.draft`, JSON.stringify(this.#kept), { mode: 0o600 });
      renameSync(`${this.path}.draft`, this.path);
    } catch (error) {
      throw diskError(this.path, error);
    }
  }
}
