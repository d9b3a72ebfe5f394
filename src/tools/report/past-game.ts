import { type Applied, reapply, type TableSettings } from '../../core/peer/index.js';
import type { Seat } from '../../core/table/game.js';
import { CATALOG, GAMES } from '../../games/catalog.js';
import { blameLine } from '../../node/journal/index.js';
import { narrate } from '../../ui/words/index.js';
import type { Voice } from '../../ui/words/voice.js';
import { Chronicle, type Times } from '../messages/chronicle.js';
import { type Hop, lapOf } from '../messages/hops.js';
import type { Line } from '../messages/line.js';
import { openJournal } from './journals.js';
import type { Testimony } from './testimony.js';

/** One step of the table, with its lines. */
export interface Moment extends Pick<Applied, 'index' | 'entry' | 'events'> {
  view?: Applied['view'];
  lines: Line[];
  /** From 1. A game with no deal is all one hand. */
  hand: number;
  members: readonly Seat[];
}

/** One game, from one or more seats' journals. The longest gives the log, and all give their times. No secret is read. */
export class PastGame {
  readonly settings: TableSettings;
  /** Known once `moments` has begun. */
  gameId = '';
  readonly #longest: Testimony;

  constructor(
    readonly witnesses: readonly [Testimony, ...Testimony[]],
    readonly voice: Voice,
  ) {
    this.#longest = witnesses.reduce((best, one) => (one.entries.length > best.entries.length ? one : best));
    this.settings = this.#longest.settings;
  }

  *moments(): Generator<Moment, void> {
    const journal = openJournal(this.#longest.path);
    const chronicle = new Chronicle(this.settings, this.voice);
    const notices = this.#notices();
    const place = (): Pick<Moment, 'hand' | 'members'> => ({
      hand: Math.max(chronicle.hand, 1),
      members: chronicle.members,
    });
    let index = 0;
    try {
      for (const applied of reapply(GAMES, journal.records())) {
        const { entry, events } = applied;
        ({ index, gameId: this.gameId } = applied);
        const times = this.timesOf(index, entry?.from);
        // Rings whose first laps failed are delivered all together, long after they were made.
        const now = (entry?.kind === 'ring' ? times.seenAt : times.heldAt) ?? 0;
        const later = notices.findIndex(({ at = 0 }) => at > now);
        const lines = [...notices.splice(0, later < 0 ? notices.length : later), ...chronicle.follow(applied, times)];
        yield { index, entry, events, view: applied.view, lines, ...place() };
      }
    } catch (error) {
      throw blameLine(journal, error);
    }
    yield { index, entry: undefined, events: [], lines: [...chronicle.finish(), ...notices], ...place() };
  }

  /** The first node to see an entry is its sender, if that journal is here. */
  timesOf(index: number, sender?: Seat): Times {
    const sightings = this.witnesses.flatMap(({ entries }) => entries[index] ?? []);
    const own = this.#witness(sender)?.entries[index];
    const { seenAt: sent, heldAt: back } = own?.carriedOver ? {} : (own ?? {});
    return {
      seenAt: earliest(sightings.map(({ seenAt }) => seenAt)),
      heldAt: back ?? earliest(sightings.map(({ heldAt }) => heldAt)),
      lapMs: elapsed(sent, back),
    };
  }

  /** A message's way round, timed wherever a journal is here. Empty if the ring changed under it. */
  hopsOf(
    { number, seat: sender, type }: Pick<Line, 'seat' | 'type'> & { number: number },
    members: readonly Seat[],
  ): Hop[] {
    if (this.witnesses.every(({ entries }) => entries[number]?.carriedOver ?? true)) return [];
    const lap = lapOf(members, sender);
    return lap.map((seat, step) => {
      const to = lap[step + 1];
      const sighting = this.#witness(seat)?.entries[number];
      return { at: to === undefined ? sighting?.heldAt : sighting?.seenAt, number, sender, type, seat, to };
    });
  }

  #witness(seat: Seat | undefined): Testimony | undefined {
    return this.witnesses.find((one) => one.seat === seat);
  }

  #notices(): Line[] {
    const lines = this.witnesses.flatMap(({ seat, notes }) =>
      notes.map((note) => {
        const text = narrate(CATALOG, note, undefined, this.voice) ?? '';
        return { kind: 'notice' as const, at: note.at, seat, teller: seat, type: note.event, text };
      }),
    );
    return lines.sort((a, b) => a.at - b.at);
  }
}

function earliest(times: readonly (number | undefined)[]): number | undefined {
  const known = times.filter((time) => time !== undefined);
  return known.length > 0 ? Math.min(...known) : undefined;
}

/** Undefined unless both are known, and the clock was not set back between them. */
export function elapsed(from: number | undefined, to: number | undefined): number | undefined {
  return from !== undefined && to !== undefined && to >= from ? to - from : undefined;
}
