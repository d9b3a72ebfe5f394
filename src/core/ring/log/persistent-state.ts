import type { Reason } from '../../reasons.js';
import { type Entry, type Epoch, NO_EPOCH } from '../wire/entry.js';
import type { Forgery } from '../wire/frames.js';
import { canonicalJson, type Genesis } from '../wire/genesis.js';
import { type JournalRecord, RecordError } from './records.js';

/** What a node's records add up to: all that it must still know after a restart, as in Raft's figure 2. */
export interface PersistentState {
  genesis: Genesis;
  entries: Entry[];
  delivered: number;
  promised: Epoch;
  /** False until a ring admits the node, which is why the first ring needs everyone. */
  vote: boolean;
  forgery?: Forgery;
}

export function initialState(genesis: Genesis): PersistentState {
  return { genesis, entries: [], delivered: 0, promised: NO_EPOCH, vote: false };
}

export function replayJournal(records: readonly JournalRecord[]): PersistentState | undefined {
  let state: PersistentState | undefined;
  for (const [position, record] of records.entries()) state = replayRecord(state, record, position);
  return state;
}

/** The last promise in each game that the records began, by its genesis as canonical JSON. */
export function promisesByGame(records: readonly JournalRecord[]): Map<string, Epoch> {
  const promises = new Map<string, Epoch>();
  let game = '';
  for (const record of records) {
    if (record.type === 'genesis') game = canonicalJson(record.genesis);
    if (record.type === 'promise') promises.set(game, record.epoch);
  }
  return promises;
}

/** One step of `replayJournal`. It changes `state`, unless the record starts afresh. */
export function replayRecord(
  state: PersistentState | undefined,
  record: JournalRecord,
  position: number,
): PersistentState {
  if (record.type === 'genesis') {
    if (state?.delivered) throw new RecordError({ code: 'second_genesis' }, position);
    return initialState(record.genesis);
  }
  if (state === undefined) throw new RecordError({ code: 'no_genesis' }, position);
  const fault = apply(state, record);
  if (fault !== undefined) throw new RecordError(fault, position);
  return state;
}

function apply(state: PersistentState, record: Exclude<JournalRecord, { type: 'genesis' }>): Reason | undefined {
  switch (record.type) {
    case 'entry':
      if (record.index > state.entries.length) return { code: 'entry_missing', index: state.entries.length };
      if (record.index < state.delivered) return { code: 'entry_rewritten', index: record.index };
      state.entries.length = record.index;
      state.entries.push(record.entry);
      return undefined;
    case 'delivered':
      if (record.count > state.entries.length) return { code: 'entry_missing', index: state.entries.length };
      if (record.count < state.delivered) return { code: 'delivery_undone' };
      state.delivered = record.count;
      return undefined;
    case 'promise':
      state.promised = record.epoch;
      return undefined;
    case 'vote':
      state.vote = record.has;
      return undefined;
    case 'forgery':
      state.forgery = record.forgery;
      return undefined;
  }
}
