import type { Effects, Entry, PeerEvent } from '../../core/peer/index.js';
import type { Seat } from '../../core/table/game.js';
import type { Host } from './host.js';

export class BrokenPromise extends Error {
  constructor(
    readonly promise: 1 | 2 | 3 | 4 | 5,
    detail: string,
  ) {
    super(`promise ${promise} is broken: ${detail}`);
  }
}

/** What one run of one node has shown. */
interface Run {
  incarnation: number;
  entries: Entry[];
  delivered: number;
  /** The last numbered remark heard from each seat. */
  heard: Map<Seat, number>;
}

/** Checks the first three promises from outside, by what nodes write, send and tell their players. */
export class Safety {
  /** The longest delivered log. */
  readonly log: Entry[] = [];
  readonly #runs = new Map<Seat, Run>();
  readonly #seqs = new Map<Seat, number>();
  /** The last hop that each node passed on, by node and epoch. */
  readonly #hops = new Map<string, number>();
  /** Who has ever written each entry, by index and epoch. */
  readonly #holders = new Map<string, Seat[]>();
  #digest: string | undefined;

  /** Nothing is promised of a `cheat`'s own entries. It may also have an entry delivered before all hold it. */
  constructor(private readonly cheat?: Seat) {}

  effects(host: Host, { records, traces }: Effects): void {
    const known = this.#runs.get(host.seat)?.incarnation === host.incarnation;
    const run = this.#run(host);
    for (const record of known ? records : host.records) {
      if (record.type === 'entry') {
        if (record.index < run.delivered) throw new BrokenPromise(1, `node ${host.seat} replaced a delivered entry`);
        run.entries[record.index] = record.entry;
        const key = `${record.index} ${record.entry.epoch}`;
        this.#holders.set(key, [...(this.#holders.get(key) ?? []), host.seat]);
      } else if (record.type === 'delivered') this.#deliver(host.seat, run, record.count);
    }
    for (const { direction, resend, frame } of traces) {
      if (direction === 'in' || resend || frame.kind !== 'token') continue;
      const key = `${frame.game} ${host.seat} ${frame.epoch}`;
      if (frame.hop <= (this.#hops.get(key) ?? -1)) {
        throw new BrokenPromise(
          3,
          `node ${host.seat} took hop ${frame.hop - 1} of ring ${frame.epoch.join('.')} twice`,
        );
      }
      this.#hops.set(key, frame.hop);
    }
  }

  event(host: Host, event: PeerEvent): void {
    if (event.event === 'game_over') {
      this.#digest ??= event.digest;
      if (event.digest !== this.#digest) throw new BrokenPromise(1, `node ${host.seat} ended with another digest`);
    }
    const run = this.#runs.get(host.seat);
    if (
      event.event !== 'chat' ||
      event.seat === this.cheat ||
      run?.incarnation !== host.incarnation ||
      !/^\d+$/.test(event.text)
    )
      return;
    if (Number(event.text) <= (run.heard.get(event.seat) ?? 0)) {
      throw new BrokenPromise(2, `node ${host.seat} heard remark ${event.text} of ${event.seat} twice or out of order`);
    }
    run.heard.set(event.seat, Number(event.text));
  }

  #run({ seat, incarnation }: Host): Run {
    const last = this.#runs.get(seat);
    const run =
      last?.incarnation === incarnation
        ? last
        : { incarnation, entries: [], delivered: 0, heard: new Map<Seat, number>() };
    this.#runs.set(seat, run);
    return run;
  }

  #deliver(node: Seat, run: Run, count: number): void {
    if (count <= run.delivered) throw new BrokenPromise(2, `node ${node} delivered entry ${count - 1} twice`);
    for (; run.delivered < count; run.delivered++) {
      const entry = run.entries[run.delivered];
      const agreed = this.log[run.delivered];
      if (entry === undefined || (agreed && fingerprint(entry) !== fingerprint(agreed))) {
        throw new BrokenPromise(1, `node ${node} delivered another entry ${run.delivered} than the rest`);
      }
      if (agreed) continue;
      if (entry.from !== this.cheat && entry.seq !== (this.#seqs.get(entry.from) ?? 0) + 1) {
        throw new BrokenPromise(2, `entry ${entry.seq} of node ${entry.from} is delivered out of its order`);
      }
      this.#seqs.set(entry.from, entry.seq);
      this.log.push(entry);
      if (this.log.length === count && this.cheat === undefined) this.#checkHeld(node, entry);
    }
  }

  /** An early delivery forks only on rare timing, so it is caught at its cause. */
  #checkHeld(node: Seat, last: Entry): void {
    const ring = this.log.findLast((entry) => entry.kind === 'ring');
    const holders = this.#holders.get(`${this.log.length - 1} ${last.epoch}`) ?? [];
    if (ring?.kind === 'ring' && ring.body.every((member) => holders.includes(member))) return;
    throw new BrokenPromise(1, `node ${node} delivered entry ${this.log.length - 1} before its whole ring held it`);
  }
}

function fingerprint({ epoch, from, seq, kind, body }: Entry): string {
  return JSON.stringify([epoch, from, seq, kind, body]);
}
