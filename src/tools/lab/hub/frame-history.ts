import { checksum, readDatagram } from '../../../core/ring/wire/datagram.js';
import { formatEpoch } from '../../../core/ring/wire/entry.js';
import { type Arrival, keyOf, type Sent, withFlip } from '../common/protocol.js';
import type { Fate, FrameRow, Inspection } from '../common/scene.js';
import { opens, type Placed, positionOf } from './frame-order.js';

export const RECENT_ROWS = 5000;
/** Frames leave this many at a time. */
const BATCH = 1000;
/** A frame that arrives later than this, delay apart, is more likely a resend that is not reported yet. */
const PROMPT_MS = 30;
/** No link delays a frame as long. */
const STALE_MS = 5000;

/** A frame with its last datagram, in base64. */
export interface Capture {
  readonly row: FrameRow;
  readonly datagram: string;
  readonly flipped?: number | undefined;
}

interface Kept extends Capture, Placed {
  row: FrameRow;
  readonly key: string;
  readonly heardAt: number;
  flipped?: number | undefined;
}

export interface FrameHistoryContext {
  /** The ring's time, and real time. */
  now(): number;
  realNow(): number;
  /** How long after a frame the word of its arrival may come, or before it. */
  lagMs: number;
  delayMs(from: number, to: number): number;
  isHolding(seat: number): boolean;
  settled(row: FrameRow, arrivedAt: number): void;
  /** The oldest frames, in order, as they leave. Nothing about them will change any more. */
  retired(captures: readonly Capture[]): void;
}

/** The latest frames of all nodes in one order, each with what became of it. */
export class FrameHistory {
  readonly #kept: Kept[] = [];
  readonly #byKey = new Map<string, Kept[]>();
  #unmatched: { arrival: Arrival; heardAt: number }[] = [];
  #ids = 0;

  constructor(private readonly context: FrameHistoryContext) {}

  get length(): number {
    return this.#kept.length;
  }

  add({ at, resend, bytes, cargo, datagram }: Sent): void {
    const read = readDatagram(Buffer.from(datagram, 'base64'));
    if (typeof read === 'string') return;
    const { header, kind } = read;
    const { from, to, via, hop, epoch, game } = header;
    const id = ++this.#ids;
    const row: FrameRow = {
      id,
      at,
      kind,
      from,
      to,
      via,
      epoch: formatEpoch(epoch),
      hop,
      resend,
      bytes,
      cargo,
      fate: 'flying',
    };
    this.#insert({
      row,
      opening: opens(row, this.#kept),
      key: keyOf(read),
      game,
      epoch,
      datagram,
      heardAt: this.context.realNow(),
    });
  }

  arrived(arrival: Arrival): void {
    if (this.#unmatched.length < RECENT_ROWS) this.#unmatched.push({ arrival, heardAt: this.context.realNow() });
  }

  /** Pairs the arrivals with their frames. */
  settle(): void {
    const { realNow, lagMs } = this.context;
    const now = realNow();
    this.#unmatched = this.#unmatched.filter(({ arrival, heardAt }) => {
      const waited = now - heardAt;
      return !this.#match(arrival, waited > lagMs / 2) && waited < 5 * lagMs;
    });
  }

  /** The latest frames: `count` of those that `counts` picks, with all others between them. */
  rows(count = Infinity, counts: (row: FrameRow) => boolean = () => true): FrameRow[] {
    let left = count;
    const first = this.#kept.findLastIndex(({ row }) => counts(row) && --left === 0);
    return this.#kept.slice(Math.max(first, 0)).map((kept) => this.#rowOf(kept));
  }

  /** The latest sending of the latest hop, copies apart. */
  token(): Inspection | null {
    const isCopy = (fate: Fate): boolean => fate === 'duplicate' || fate === 'doubled';
    const hop = this.#kept.findLast(({ row }) => row.kind === 'token' && !row.resend);
    const sendings = (this.#byKey.get(hop?.key ?? '') ?? []).filter(
      ({ game, row }) => game === hop?.game && !isCopy(row.fate),
    );
    return this.#inspect(sendings.find(({ row }) => row.fate === 'taken') ?? sendings.at(-1) ?? hop);
  }

  inspect(id: number): Inspection | null {
    return this.#inspect(this.#kept.findLast(({ row }) => row.id === id));
  }

  #inspect(kept: Kept | undefined): Inspection | null {
    return kept ? inspectionOf({ ...kept, row: this.#rowOf(kept) }) : null;
  }

  #rowOf({ row, heardAt }: Kept): FrameRow {
    const { now, realNow, lagMs, delayMs, isHolding } = this.context;
    if (row.fate !== 'flying') return row;
    const delay = delayMs(row.from, row.to);
    if (row.kind === 'token' && isHolding(row.to) && now() - row.at < delay + PROMPT_MS) return row;
    const overdue = realNow() - heardAt > lagMs && (delay === 0 || now() - row.at > delay + lagMs);
    return overdue ? { ...row, fate: 'lost' } : row;
  }

  #insert(added: Kept): void {
    const { place, at } = positionOf(added, this.#kept);
    this.#put({ ...added, row: { ...added.row, at } }, place);
  }

  #put(added: Kept, place: number): void {
    this.#kept.splice(place, 0, added);
    this.#byKey.set(added.key, [...(this.#byKey.get(added.key) ?? []), added]);
    if (this.#kept.length < RECENT_ROWS + BATCH) return;
    const old = this.#kept.splice(0, BATCH);
    for (const kept of old) {
      const others = this.#byKey.get(kept.key)?.filter((other) => other !== kept) ?? [];
      if (others.length > 0) this.#byKey.set(kept.key, others);
      else this.#byKey.delete(kept.key);
      if (kept.row.fate === 'flying') kept.row = { ...kept.row, fate: 'lost' };
    }
    this.context.retired(old);
  }

  #match({ key, at, fate, flipped }: Arrival, impatient: boolean): boolean {
    const same = this.#byKey.get(key)?.filter(({ row }) => at - row.at < STALE_MS) ?? [];
    const [first] = same;
    if (first === undefined) return false;
    const seal = (kept: Kept): void => {
      kept.row = { ...kept.row, fate };
      kept.flipped = flipped;
      this.context.settled(kept.row, at);
    };
    const sentAt = at - this.context.delayMs(first.row.from, first.row.to);
    const error = ({ row }: Kept): number => Math.abs(row.at - sentAt);
    const open = same.filter(({ row }) => row.fate === 'flying').sort((a, b) => error(a) - error(b));
    const nearest = fate === 'doubled' ? undefined : open[0];
    if (nearest && (impatient || error(nearest) < PROMPT_MS)) {
      // Equal datagrams cannot be told apart, but where two arrived, the later one is the duplicate.
      const later = fate === 'duplicate' && same.slice(same.indexOf(nearest)).find(({ row }) => row.fate === 'taken');
      if (later) nearest.row = { ...nearest.row, fate: 'taken' };
      seal(later || nearest);
    } else if (!impatient && (fate !== 'doubled' || open.length === same.length)) return false;
    else {
      // A copy that no node sent.
      const original = same.at(-1) ?? first;
      const copy = { ...original, row: { ...original.row, id: ++this.#ids } };
      this.#put(copy, this.#kept.lastIndexOf(original) + 1);
      seal(copy);
    }
    return true;
  }
}

export function inspectionOf({ row, datagram, flipped }: Capture): Inspection {
  const sent = Buffer.from(datagram, 'base64');
  const bytes = flipped === undefined ? sent : withFlip(sent, flipped);
  return { row, datagram: bytes.toString('base64'), checksum: checksum(bytes), flipped: flipped ?? null };
}
