/** What one seat's journal tells beyond the log itself: when each entry came, and what its node noticed. */

import { crc32 } from 'node:zlib';
import type { TableSettings } from '../../core/peer/index.js';
import type { Seat } from '../../core/table/game.js';
import type { Journal, Margin, Note } from '../../node/journal/index.js';
import { openJournal, warnIfTorn } from './journals.js';

/** The time between two rings, as one node lived it. */
export interface Gap {
  /** The last sign that the old ring worked. */
  tokenAt?: number | undefined;
  noticedAt?: number | undefined;
  /** The new ring has finished its first lap. */
  repairedAt?: number | undefined;
  /** This node itself was stopped, and started again. */
  restarted?: boolean;
  /** For a while no ring could form without these. */
  stalledFor?: Seat[];
}

export type Detour = Pick<Note & { event: 'detour' }, 'from' | 'to' | 'via'>;

export interface Sighting {
  /** The same in every journal of the game. */
  fingerprint: number;
  isRing: boolean;
  seenAt: number | undefined;
  heldAt?: number | undefined;
  /** A later ring had formed by the time it was delivered here, so this node did not see it finish a lap. */
  carriedOver?: boolean;
}

export class Testimony {
  readonly path: string;
  readonly seat: Seat;
  readonly settings: TableSettings;
  readonly created: string;
  /** The delivered entries, by index. */
  readonly entries: Sighting[] = [];
  readonly notes: Note[] = [];
  /** By the index of the ring entry that ended each. */
  readonly gaps = new Map<number, Gap>();
  /** By the epoch in which this node began to take each. */
  readonly detours = new Map<string, Detour>();
  /** Since the last ring. */
  gap: Gap = {};
  #delivered = 0;
  #runs = 0;
  /** A node chooses its route as it promises a ring. */
  #chosen: Detour | undefined;
  #lastAt: number | undefined;

  constructor(path: string) {
    const journal = openJournal(path);
    this.path = path;
    ({ seat: this.seat, settings: this.settings, created: this.created } = journal.header);
    for (const _ of journal.records(false, (margin) => this.#read(margin)));
    this.entries.splice(this.#delivered);
    warnIfTorn(journal);
  }

  get timed(): boolean {
    return this.entries.some(({ seenAt }) => seenAt !== undefined);
  }

  #read({ type, record, at, noted = [] }: Margin): void {
    for (const note of noted) this.#note(note);
    if (type === 'opened' && ++this.#runs > 1) this.gap = { tokenAt: this.#lastAt, ...this.gap, restarted: true };
    if (record?.type === 'promise' && this.#chosen) {
      this.detours.set(record.epoch.join('.'), this.#chosen);
      this.#chosen = undefined;
    } else if (record?.type === 'entry') {
      const { epoch, from, seq, kind, body } = record.entry;
      const fingerprint = crc32(JSON.stringify([epoch, from, seq, kind, body]));
      const known = this.entries.splice(record.index)[0];
      this.entries.push(
        known?.fingerprint === fingerprint ? known : { fingerprint, isRing: kind === 'ring', seenAt: at },
      );
    } else if (record?.type === 'delivered') this.#deliver(record.count, at);
  }

  #note(note: Note): void {
    this.notes.push(note);
    if (note.event === 'detour') this.#chosen = note;
    if (note.event === 'stalled') this.gap.stalledFor = note.for;
    if (note.event === 'relinking') this.gap = { tokenAt: note.tokenAt, noticedAt: note.at, ...this.gap };
  }

  #deliver(count: number, at: number | undefined): void {
    const fresh = this.entries.slice(this.#delivered);
    const latestRing = fresh.findLastIndex(({ isRing }) => isRing);
    const delivered = fresh.slice(0, Math.max(count - this.#delivered, 0));
    for (const [place, entry] of delivered.entries())
      Object.assign(entry, { heldAt: at, carriedOver: place < latestRing });
    const ring = delivered.findLastIndex(({ isRing }) => isRing);
    if (ring >= 0) {
      this.gaps.set(this.#delivered + ring, { ...this.gap, repairedAt: at });
      this.gap = {};
    }
    this.#delivered += delivered.length;
    // What a restarted node delivers before it is in a ring again is only fetched.
    if (!this.gap.restarted) this.#lastAt = at;
  }
}

/** The same for all the journals of one game, and undefined for one in which none began. It reads only their start. */
export function gameKeyOf(journal: Journal): string | undefined {
  let key: string | undefined;
  for (const record of journal.records()) {
    if (record.type === 'genesis') key = record.genesis.greetings.map(({ nonce }) => nonce).join();
    if (record.type === 'delivered' && record.count > 0) return key;
  }
  return undefined;
}
