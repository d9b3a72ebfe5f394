import { z } from 'zod';
import { explain, type Reason } from '../../reasons.js';
import { countSchema, entrySchema, epochSchema } from '../wire/entry.js';
import { forgerySchema } from '../wire/frames.js';
import { genesisSchema } from '../wire/genesis.js';

/** What a node must remember across a restart. Records are only ever appended. */
export const journalRecordSchema = z.discriminatedUnion('type', [
  /** Starts afresh: greetings can change until the first entry is delivered. */
  z.object({ type: z.literal('genesis'), genesis: genesisSchema }),
  z.object({ type: z.literal('promise'), epoch: epochSchema }),
  /** Replaces whatever stood at `index` and after it. */
  z.object({ type: z.literal('entry'), index: countSchema, entry: entrySchema }),
  z.object({ type: z.literal('delivered'), count: countSchema }),
  z.object({ type: z.literal('vote'), has: z.boolean() }),
  z.object({ type: z.literal('forgery'), forgery: forgerySchema }),
]);
export type JournalRecord = z.infer<typeof journalRecordSchema>;

/** Well-formed records that do not fit together. */
export class RecordError extends Error {
  constructor(
    readonly reason: Reason,
    /** An index into the records. */
    readonly position: number,
  ) {
    super(explain(reason).en);
  }
}

/** Records that wait to be written. They reach the disk before any datagram of the same step leaves. */
export class RecordBuffer {
  #records: JournalRecord[] = [];
  #sync = false;

  write(record: JournalRecord, sync: boolean): void {
    this.#records.push(record);
    this.#sync ||= sync;
  }

  take(): { records: JournalRecord[]; sync: boolean } {
    const taken = { records: this.#records, sync: this.#sync };
    this.#records = [];
    this.#sync = false;
    return taken;
  }
}
