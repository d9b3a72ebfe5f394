/** Reading a journal after the fact, with no network. */
import { Foul, hashText } from '../dealing/index.js';
import type { Seat } from '../games/game.js';
import { findGame } from '../games/index.js';
import { gameIdOf, type JournalRecord, type Memory, Notary, RecordError, recall } from '../ring/index.js';
import { type Table, tableSettingsSchema } from '../table/index.js';
import type { PeerEvent, Report } from './events.js';
import { keyringOf, type Secrets } from './secrets.js';
import { FORGERY } from './session.js';
import { signerOf, startReport, tableOf } from './setup.js';

export type Verdict =
  | {
      ok: true;
      entries: number;
      signed: boolean;
      finished: boolean;
      audited: number;
      unaudited: number[];
      digest: string | null;
    }
  /** `entry` is an index in the log, `position` one in the records. */
  | { ok: false; entry: number | null; position: number | null; seat: Seat | null; reason: string };

/** A `start` report, then every delivered event as `seat` saw it. Its hands take its secrets. */
export function retell(records: readonly JournalRecord[], seat: Seat, secrets?: Secrets): Report[] {
  const memory = recallGame(records);
  if (memory === undefined) return [];
  const keys = secrets && keyringOf(secrets).publicKeys;
  const own = memory.genesis.greetings.some((greeting) => greeting.id === seat && greeting.keys === keys);
  const reports: Report[] = [];
  const table = tableOf(memory.genesis, seat, own ? secrets : undefined, (report) => reports.push(report));
  reports.push(startReport(memory.genesis, seat, table, false));
  replay(memory, table);
  return reports;
}

/** Checks signatures, rules, announcements and shuffles. */
export function verifyRecords(records: readonly JournalRecord[]): Verdict {
  const failure = (entry: number | null, seat: Seat | null, reason: string): Verdict => {
    const position = records.findLastIndex((record) => record.type === 'entry' && record.index === entry);
    return { ok: false, entry, position: position < 0 ? null : position, seat, reason };
  };
  const memory = recallGame(records);
  if (memory === undefined) return failure(null, null, 'it holds no game');
  const { genesis, entries } = memory;
  const signer = signerOf(genesis);
  const notary = notaryOf(memory);
  const unsigned = entries.findIndex((entry, index) => !notary.isGenuine(index, entry));
  if (unsigned >= 0) return failure(unsigned, null, "the entry does not bear its sender's signature");

  const events: PeerEvent[] = [];
  const table = tableOf(genesis, genesis.terms.order[0] ?? 0, undefined, ({ event }) => events.push(event));
  replay(memory, table);
  const cheating = events.find((event) => event.event === 'cheating');
  if (cheating) return failure(table.applied - 1, cheating.seat, cheating.reason);
  const { audited = 0, unaudited = [] } = events.find((event) => event.event === 'audit') ?? {};
  const finished = table.result === 'over';
  const digest = finished ? table.digest : null;
  return { ok: true, entries: table.applied, signed: signer !== undefined, finished, audited, unaudited, digest };
}

function recallGame(records: readonly JournalRecord[]): Memory | undefined {
  const memory = recall(records);
  if (memory === undefined) return undefined;
  const settings = tableSettingsSchema.safeParse(memory.genesis.terms.settings).data;
  const game = settings && findGame(settings.game);
  const seats = settings?.seats.map(({ id }) => id) ?? [];
  const seated = seats.join() === memory.genesis.terms.order.join() && seats.includes(settings?.dealer ?? -1);
  if (seated && game?.seatCounts.includes(seats.length) && game.rules.safeParse(settings?.rules).success) return memory;
  const position = records.findLastIndex(({ type }) => type === 'genesis');
  throw new RecordError('its game or settings are not ones that this version knows', position);
}

function notaryOf({ genesis }: Memory): Notary {
  return new Notary(gameIdOf(genesis, hashText), signerOf(genesis));
}

function replay(memory: Memory, table: Table): void {
  for (const entry of memory.entries.slice(0, memory.delivered)) {
    if (table.result) return;
    table.apply(entry);
    while (table.busy) table.work();
  }
  if (memory.forgery && notaryOf(memory).proves(memory.forgery)) table.convict(new Foul(memory.forgery.by, FORGERY));
}
