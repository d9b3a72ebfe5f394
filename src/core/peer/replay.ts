/** Reading a journal after the fact, with no network. Records are taken one at a time, and none is kept for long. */

import { Foul, hashText } from '../dealing/index.js';
import { type Reason, stated } from '../reasons.js';
import {
  type Entry,
  type EntrySigner,
  type Genesis,
  gameIdOf,
  type JournalRecord,
  type LogPosition,
  mayFollow,
  offenceOf,
  type PersistentState,
  RecordError,
  replayRecord,
} from '../ring/index.js';
import type { Game, Seat } from '../table/game.js';
import { type Applied, type Table, tableSettingsSchema } from '../table/index.js';
import type { PeerEvent, Report } from './events.js';
import { keyringOf, type Secrets } from './secrets.js';
import { entrySignerOf, startReport, tableOf } from './setup.js';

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
  | {
      ok: false;
      entry: number | null;
      position: number | null;
      seat: Seat | null;
      suspects?: Seat[];
      reason: string;
      cause: Reason;
    };

/** What a journal tells, in order. `position` is an index in its records. */
type Step =
  /** Comes once, before the others. */
  | { kind: 'game'; game: Game; genesis: Genesis }
  | { kind: 'entry'; entry: Entry; index: number; position: number; delivered: boolean }
  | { kind: 'forgery'; forgery: NonNullable<PersistentState['forgery']> };

/**
 * A `start` report, then every delivered event as `seat` saw it. Its hands take its secrets. The signatures
 * of a `trusted` journal, which is a node's own, are not checked again.
 */
export function* retell(
  games: readonly Game[],
  records: Iterable<JournalRecord>,
  seat: Seat,
  secrets?: Secrets,
  trusted = false,
): Generator<Report, void> {
  const steps = stepsOf(games, records);
  const { value: first } = steps.next();
  if (first?.kind !== 'game') return;
  const { game, genesis } = first;
  const keys = secrets && keyringOf(secrets).publicKeys;
  const own = genesis.greetings.some((greeting) => greeting.id === seat && greeting.keys === keys);
  const reports: Report[] = [];
  const table = tableOf(game, genesis, seat, own ? secrets : undefined, (report) => reports.push(report));
  const checker = new Checker(table, entrySignerOf(genesis), trusted);
  reports.push(startReport(genesis, seat, table, false));
  for (const step of steps) {
    checker.take(step);
    yield* reports.splice(0);
  }
  yield* reports;
}

/** Every step of a table that holds no secret, so that it can tell no hidden card. */
export function* reapply(
  games: readonly Game[],
  records: Iterable<JournalRecord>,
): Generator<Applied & { gameId: string }, void> {
  const steps = stepsOf(games, records);
  const { value: first } = steps.next();
  if (first?.kind !== 'game') return;
  const { game, genesis } = first;
  const gameId = gameIdOf(genesis, hashText);
  const done: Applied[] = [];
  const table = tableOf(
    game,
    genesis,
    genesis.terms.order[0] ?? 0,
    undefined,
    () => {},
    (one) => done.push(one),
  );
  const checker = new Checker(table, entrySignerOf(genesis));
  for (const step of steps) {
    checker.take(step);
    for (const applied of done.splice(0)) yield { ...applied, gameId };
  }
}

/** Checks signatures, rules, announcements and shuffles. */
export function verifyRecords(games: readonly Game[], records: Iterable<JournalRecord>): Verdict {
  const steps = stepsOf(games, records);
  const { value: first } = steps.next();
  if (first?.kind !== 'game')
    return { ok: false, entry: null, position: null, seat: null, ...stated({ code: 'no_game' }) };
  const { game, genesis } = first;
  const findings: PeerEvent[] = [];
  const table = tableOf(game, genesis, genesis.terms.order[0] ?? 0, undefined, ({ event }) => {
    if (event.event === 'cheating' || event.event === 'audit') findings.push(event);
  });
  const signer = entrySignerOf(genesis);
  const checker = new Checker(table, signer);
  let lastApplied: number | null = null;
  for (const step of steps) {
    checker.take(step);
    if (step.kind === 'entry' && step.index === table.applied - 1) lastApplied = step.position;
  }
  if (checker.unfit) return checker.unfit;
  const cheating = findings.find((event) => event.event === 'cheating');
  if (cheating) {
    return {
      ok: false,
      entry: table.applied - 1,
      position: lastApplied,
      seat: cheating.seat,
      ...(cheating.suspects && { suspects: cheating.suspects }),
      ...stated(cheating.cause),
    };
  }
  const { audited = 0, unaudited = [] } = findings.find((event) => event.event === 'audit') ?? {};
  const finished = table.result === 'over';
  const digest = finished ? table.digest : null;
  return { ok: true, entries: table.applied, signed: signer.signs, finished, audited, unaudited, digest };
}

/** Feeds a table, having first checked each entry as the ring would. A file that was edited must not get a player blamed. */
class Checker {
  /** The first entry that no node would have taken into its log, or a proof of cheating, even one that came after the end. */
  unfit: Verdict | undefined;
  #before: LogPosition;

  constructor(
    private readonly table: Table,
    private readonly signer: EntrySigner,
    private readonly trusted = false,
  ) {
    this.#before = signer.start;
  }

  take(step: Step): void {
    const { table, signer } = this;
    if (this.unfit || step.kind === 'game') return;
    if (step.kind === 'forgery') {
      const code = offenceOf(signer, step.forgery);
      if (code) this.#refuse(new Foul(step.forgery.by, { code }), null, null);
      return;
    }
    const foul = this.trusted ? undefined : this.#foulIn(step.entry);
    if (foul) this.#refuse(foul, step.index, step.position);
    else if (step.delivered && !table.result) {
      table.apply(step.entry);
      while (table.busy) table.work();
    }
  }

  #refuse(foul: Foul, entry: number | null, position: number | null): void {
    this.unfit = { ok: false, entry, position, seat: foul.node, ...stated(foul.reason) };
    this.table.convict(foul);
  }

  #foulIn(entry: Entry): Foul | undefined {
    const before = this.#before;
    this.#before = this.signer.next(before, entry);
    if (!this.signer.isGenuine(before, entry)) return new Foul(null, { code: 'false_signature' });
    return mayFollow(this.signer, before, entry) ? undefined : new Foul(entry.from, { code: 'false_ring' });
  }
}

/** Each entry as soon as it is delivered, and so final; at the end, those that never were. */
function* stepsOf(games: readonly Game[], records: Iterable<JournalRecord>): Generator<Step, void> {
  let saved: PersistentState | undefined;
  const positions = new Map<number, number>();
  let [position, genesisAt, told] = [-1, 0, 0];
  let begun = false;

  function* upTo({ genesis, entries, delivered }: PersistentState, count: number): Generator<Step, void> {
    if (!begun) yield { kind: 'game', genesis, game: gameOf(games, genesis, genesisAt) };
    begun = true;
    for (; told < count; told++) {
      const entry = entries[told];
      if (entry)
        yield { kind: 'entry', entry, index: told, position: positions.get(told) ?? 0, delivered: told < delivered };
      // Later records need only the length of the log.
      delete entries[told];
      positions.delete(told);
    }
  }

  for (const record of records) {
    saved = replayRecord(saved, record, ++position);
    if (record.type === 'genesis') genesisAt = position;
    if (record.type === 'entry') positions.set(record.index, position);
    if (saved.delivered > told) yield* upTo(saved, saved.delivered);
  }
  if (saved) yield* upTo(saved, saved.entries.length);
  if (saved?.forgery) yield { kind: 'forgery', forgery: saved.forgery };
}

function gameOf(games: readonly Game[], { terms }: Genesis, position: number): Game {
  const settings = tableSettingsSchema.safeParse(terms.settings).data;
  const game = settings && games.find(({ name }) => name === settings.game);
  const seats = settings?.seats.map(({ id }) => id) ?? [];
  const seated = seats.join() === terms.order.join() && seats.includes(settings?.dealer ?? -1);
  if (seated && game?.seatCounts.includes(seats.length) && game.rules.safeParse(settings?.rules).success) return game;
  throw new RecordError({ code: 'game_unknown' }, position);
}
