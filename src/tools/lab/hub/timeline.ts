import type { Evidence, FrameRow, Incident, Line, NewsItem, RingRecord } from '../common/scene.js';
import type { Capture } from './frame-history.js';
import { SKEW_MS } from './frame-order.js';
import { bound, ends, finished, folded } from './lines.js';

export const MAX_INCIDENTS = 400;
/** How many lines an incident keeps from its start, and how many up to its end. */
const LINES_AN_END = 50;

/**
 * What an incident is about, which decides what ends it. `link` is loss or delay, `return` a node's way back to the
 * ring, and `unknown` a broken ring that was not the lab's doing.
 */
export type Cause = 'token' | 'link' | 'cut' | 'node' | 'return' | 'unknown';

export interface Subject {
  readonly cause: Cause;
  /** Which token or link. */
  readonly key?: string;
  /** Who is on the way back. */
  readonly seats?: readonly number[];
}

export const tokenKey = ({ epoch, hop }: Pick<FrameRow, 'epoch' | 'hop'>): string => `${epoch} ${hop}`;

export type Ring = Pick<RingRecord, 'epoch' | 'members'>;

interface Kept extends Subject {
  incident: Incident;
  /** Its frames were sent from its own time up to this one. Infinity while it is open. */
  until: number;
  /** The ring that repaired it. All of its first lap belongs to the incident, whatever each sender's clock says. */
  ring?: Ring | undefined;
  /** Those that the history has let go. */
  sequence: readonly Line[];
  frames: readonly Line[];
  captures: readonly Capture[];
}

/** The lesson's incidents. Each holds on to its own frames, however long ago they were sent. */
export class Timeline {
  revision = 0;
  readonly #kept: Kept[] = [];

  get incidents(): Incident[] {
    return this.#kept.map(({ incident }) => incident);
  }

  /** The latest open incident that `fits`. */
  find(fits: (subject: Subject) => boolean): Incident | undefined {
    return this.#open(fits).at(-1)?.incident;
  }

  begin({ id, tone, text }: NewsItem, at: number, subject: Subject): void {
    const incident = { id, at, tone, text, repair: null };
    this.#kept.push({ ...subject, incident, until: Infinity, sequence: [], frames: [], captures: [] });
    bound(this.#kept, MAX_INCIDENTS);
    this.revision++;
  }

  /** Ends the open incidents that `fit`: with a repair, or without one if the game is over. */
  end(fits: (subject: Subject) => boolean, at: number, repair?: NewsItem, ring?: Ring): void {
    for (const kept of this.#open(fits)) {
      kept.until = Math.max(at, kept.incident.at);
      kept.ring = ring;
      const tookMs = kept.until - kept.incident.at;
      if (repair) kept.incident = { ...kept.incident, repair: { text: repair.text, tookMs } };
      this.revision++;
    }
  }

  /** Takes what it needs of the frames that leave the history. */
  retain(captures: readonly Capture[]): void {
    for (const kept of this.#kept) {
      const own = captures.filter(({ row }) => isDuring(kept, row));
      if (own.length === 0) continue;
      const rows = own.map(({ row }) => row);
      Object.assign(kept, linesOf(kept, rows));
      const drawn = new Set([...kept.sequence, ...kept.frames]);
      kept.captures = [...kept.captures, ...own].filter(({ row }) => drawn.has(row));
    }
  }

  /** `recent` are the frames that are still in the history. */
  evidence(id: number, recent: readonly FrameRow[]): Evidence | null {
    const kept = this.#kept.find(({ incident }) => incident.id === id);
    if (!kept) return null;
    const rows = recent.filter((row) => isDuring(kept, row));
    const { sequence, frames } = linesOf(kept, rows);
    return { ...kept.incident, sequence: finished(sequence), frames };
  }

  /** Picks an incident's frames. */
  covers(id: number): (row: FrameRow) => boolean {
    const kept = this.#kept.find(({ incident }) => incident.id === id);
    return (row) => kept !== undefined && isDuring(kept, row);
  }

  capture(id: number): Capture | undefined {
    return this.#kept.flatMap(({ captures }) => captures).find(({ row }) => row.id === id);
  }

  #open(fits: (subject: Subject) => boolean): Kept[] {
    return this.#kept.filter((kept) => kept.until === Infinity && fits(kept));
  }
}

function isDuring({ incident, until, ring, cause, key }: Kept, { at, kind, epoch, hop }: FrameRow): boolean {
  // On a stopped clock, the hops before and after a struck one share its times.
  const atAnEnd = at === incident.at || (at === until && !ring);
  if (cause === 'token' && kind === 'token' && atAnEnd && key !== tokenKey({ epoch, hop })) return false;
  const firstLap = kind === 'token' && epoch === ring?.epoch && hop <= ring.members.length;
  return at >= incident.at && at <= until + (firstLap ? SKEW_MS : 0);
}

function linesOf({ sequence, frames }: Kept, more: readonly FrameRow[]): Pick<Evidence, 'sequence' | 'frames'> {
  return {
    sequence: ends(folded([...sequence, ...more]), LINES_AN_END),
    frames: ends([...frames, ...more], LINES_AN_END),
  };
}
