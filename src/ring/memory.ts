import { type Entry, type Epoch, NO_EPOCH } from './entry.js';
import type { Forgery } from './frames.js';
import type { Genesis } from './genesis.js';
import { type JournalRecord, RecordError } from './records.js';

/** What a node's records add up to. */
export interface Memory {
  genesis: Genesis;
  entries: Entry[];
  delivered: number;
  promised: Epoch;
  /** False until a ring admits the node, which is why the first ring needs everyone. */
  vote: boolean;
  forgery?: Forgery;
}

export function blankMemory(genesis: Genesis): Memory {
  return { genesis, entries: [], delivered: 0, promised: NO_EPOCH, vote: false };
}

export function recall(records: readonly JournalRecord[]): Memory | undefined {
  let memory: Memory | undefined;
  for (const [position, record] of records.entries()) {
    if (record.type === 'genesis') {
      if (memory?.delivered) throw new RecordError('a second game starts inside the first', position);
      memory = blankMemory(record.genesis);
      continue;
    }
    if (memory === undefined) throw new RecordError('the record of the greetings is missing', position);
    const fault = remember(memory, record);
    if (fault !== undefined) throw new RecordError(fault, position);
  }
  return memory;
}

function remember(memory: Memory, record: Exclude<JournalRecord, { type: 'genesis' }>): string | undefined {
  switch (record.type) {
    case 'entry':
      if (record.index > memory.entries.length) return `entry ${memory.entries.length} is missing`;
      if (record.index < memory.delivered) return `entry ${record.index} is written again after its delivery`;
      memory.entries.length = record.index;
      memory.entries.push(record.entry);
      return undefined;
    case 'delivered':
      if (record.count > memory.entries.length) return `entry ${memory.entries.length} is missing`;
      if (record.count < memory.delivered) return 'the count of delivered entries goes down';
      memory.delivered = record.count;
      return undefined;
    case 'promise':
      memory.promised = record.epoch;
      return undefined;
    case 'vote':
      memory.vote = record.has;
      return undefined;
    case 'forgery':
      memory.forgery = record.forgery;
      return undefined;
  }
}
