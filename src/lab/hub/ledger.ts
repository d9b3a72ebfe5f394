import { crc32 } from 'node:zlib';
import { compareEpochs, type Epoch, formatEpoch } from '../../ring/entry.js';
import { HEADER_BYTES, readDatagram } from '../../ring/wire.js';
import { type Arrival, keyOf, type Sent, withFlip } from '../protocol.js';
import type { Fate, FrameRow, Inspection } from '../scene.js';

export const MAX_ROWS = 5000;
/** How far back a late frame or an arrival looks for its place. */
const REACH = 400;
/** Nodes report apart, so in real time an arrival may be heard of this long before its frame, or after it. */
const LAG_MS = 400;
/** A frame that arrives later than this, delay apart, is more likely a resend that is not reported yet. */
const PROMPT_MS = 30;

interface Kept {
  row: FrameRow;
  readonly key: string;
  readonly game: string;
  readonly epoch: Epoch;
  readonly datagram: Buffer;
  readonly heardAt: number;
  flipped?: number | undefined;
}

export interface LedgerContext {
  /** The ring's time, and real time. */
  now(): number;
  realNow(): number;
  delayMs(from: number, to: number): number;
  isHolding(seat: number): boolean;
  settled(row: FrameRow): void;
}

/** The latest frames of all nodes in one order, each with what became of it. */
export class Ledger {
  #kept: Kept[] = [];
  #unmatched: { arrival: Arrival; heardAt: number }[] = [];
  #ids = 0;

  constructor(private readonly context: LedgerContext) {}

  add({ at, resend, bytes, cargo, datagram: encoded }: Sent): void {
    const datagram = readDatagram(Buffer.from(encoded, 'base64'));
    if (typeof datagram === 'string') return;
    const { header, kind } = datagram;
    const { from, to, via, hop, epoch, game } = header;
    const row = { id: ++this.#ids, at, kind, from, to, via, epoch: formatEpoch(epoch), hop, resend, bytes, cargo };
    const heardAt = this.context.realNow();
    this.#insert({
      row: { ...row, fate: 'flying' },
      key: keyOf(datagram),
      game,
      epoch,
      datagram: datagram.bytes,
      heardAt,
    });
  }

  arrived(arrival: Arrival): void {
    if (this.#unmatched.length < MAX_ROWS) this.#unmatched.push({ arrival, heardAt: this.context.realNow() });
  }

  /** Pairs the arrivals with their frames. */
  settle(): void {
    const now = this.context.realNow();
    this.#unmatched = this.#unmatched.filter(({ arrival, heardAt }) => {
      const waited = now - heardAt;
      return !this.#match(arrival, waited > LAG_MS / 2) && waited < 5 * LAG_MS;
    });
  }

  rows(count: number = MAX_ROWS): FrameRow[] {
    return this.#kept.slice(-count).map((kept) => this.#rowOf(kept));
  }

  /** The latest sending of the latest hop, copies apart. */
  token(): Inspection | null {
    const isCopy = (fate: Fate): boolean => fate === 'duplicate' || fate === 'doubled';
    const hop = this.#kept.findLast(({ row }) => row.kind === 'token' && !row.resend);
    const sendings = this.#kept.slice(-REACH).filter(({ key, row }) => key === hop?.key && !isCopy(row.fate));
    return this.#inspect(sendings.find(({ row }) => row.fate === 'taken') ?? sendings.at(-1) ?? hop);
  }

  inspect(id: number): Inspection | null {
    return this.#inspect(this.#kept.findLast(({ row }) => row.id === id));
  }

  #inspect(kept: Kept | undefined): Inspection | null {
    if (!kept) return null;
    const { flipped = null } = kept;
    const bytes = flipped === null ? kept.datagram : withFlip(kept.datagram, flipped);
    const checksum = crc32(Buffer.concat([bytes.subarray(0, HEADER_BYTES - 4), bytes.subarray(HEADER_BYTES)]));
    return { row: this.#rowOf(kept), datagram: bytes.toString('base64'), checksum, flipped };
  }

  #rowOf({ row, heardAt }: Kept): FrameRow {
    const { now, realNow, delayMs, isHolding } = this.context;
    if (row.fate !== 'flying') return row;
    const delay = delayMs(row.from, row.to);
    if (row.kind === 'token' && isHolding(row.to) && now() - row.at < delay + PROMPT_MS) return row;
    const overdue = realNow() - heardAt > LAG_MS && (delay === 0 || now() - row.at > delay + LAG_MS);
    return overdue ? { ...row, fate: 'lost' } : row;
  }

  /** By time, but clocks differ by more than a hop takes, so tokens go by their numbers. */
  #insert(added: Kept): void {
    const all = this.#kept;
    let place = all.length;
    for (let at = all.length - 1; at >= Math.max(0, all.length - REACH); at--) {
      const other = all[at];
      const order = other ? tokenOrder(other, added) : 0;
      if (order < 0) break;
      if (order > 0 || (place === at + 1 && other && other.row.at > added.row.at)) place = at;
    }
    const [earliest, latest] = [all[place - 1]?.row.at ?? 0, all[place]?.row.at ?? Infinity];
    added.row = { ...added.row, at: Math.max(earliest, Math.min(added.row.at, latest)) };
    all.splice(place, 0, added);
    if (all.length > MAX_ROWS) all.shift();
  }

  #match({ key, at, fate, flipped }: Arrival, impatient: boolean): boolean {
    const same = this.#kept.slice(-REACH).filter((kept) => kept.key === key);
    const [first] = same;
    if (first === undefined) return false;
    const sentAt = at - this.context.delayMs(first.row.from, first.row.to);
    const error = ({ row }: Kept): number => Math.abs(row.at - sentAt);
    const open = same.filter(({ row }) => row.fate === 'flying').sort((a, b) => error(a) - error(b));
    const nearest = fate === 'doubled' ? undefined : open[0];
    if (nearest && (impatient || error(nearest) < PROMPT_MS)) {
      // Equal datagrams cannot be told apart, but where two arrived, the later one is the duplicate.
      const later = fate === 'duplicate' && same.slice(same.indexOf(nearest)).find(({ row }) => row.fate === 'taken');
      if (later) nearest.row = { ...nearest.row, fate: 'taken' };
      this.#seal(later || nearest, fate, flipped);
    } else if (!impatient && (fate !== 'doubled' || open.length === same.length)) return false;
    else {
      // A copy that no node sent.
      const original = same.at(-1) ?? first;
      const copy = { ...original, row: { ...original.row, id: ++this.#ids } };
      this.#kept.splice(this.#kept.lastIndexOf(original) + 1, 0, copy);
      if (this.#kept.length > MAX_ROWS) this.#kept.shift();
      this.#seal(copy, fate, flipped);
    }
    return true;
  }

  #seal(kept: Kept, fate: Fate, flipped: number | undefined): void {
    kept.row = { ...kept.row, fate };
    kept.flipped = flipped;
    this.context.settled(kept.row);
  }
}

/** Positive if `a` must come after `b`, negative if before. A resend may come at any time after its hop began. */
function tokenOrder(a: Kept, b: Kept): number {
  if (a.row.kind !== 'token' || b.row.kind !== 'token' || a.game !== b.game) return 0;
  const order = compareEpochs(a.epoch, b.epoch) || a.row.hop - b.row.hop || Number(a.row.resend) - Number(b.row.resend);
  const earlier = order < 0 ? a : b;
  return earlier.row.resend ? 0 : order;
}
