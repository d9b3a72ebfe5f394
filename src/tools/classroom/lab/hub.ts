/**
 * One classroom ring in slow motion. Every datagram crosses one wire, one at a time, where it can be watched, lost,
 * doubled or damaged. Our stations' clock stands still while a datagram is on the wire, so slowness causes no time-out.
 */

import type { Texts } from '../../../core/language.js';
import { HOP_MS, type NewsItem, type Speed } from '../../lab/common/scene.js';
import { shown } from '../text/shown.js';
import type { Command, Fault, Scene } from './common/scene.js';
import type { Datagram, Stations, Wire } from './stations.js';

const KEPT = { hops: 120, news: 100, waiting: 32 };

export interface Guest {
  readonly lane: number;
  deliver(from: number, bytes: Buffer): void;
}

export class Hub {
  speed: Speed = 'slow';
  #guestIsDown = false;
  readonly #stations: Stations;
  readonly #waiting: (Datagram & { struck?: boolean })[] = [];
  readonly #faults = new Set<Fault>();
  #flying: { datagram: Datagram; lost: boolean; leftMs: number } | undefined;
  #hops: Scene['hops'] = [];
  #news: NewsItem[] = [];
  #ids = 0;
  /** Our stations' clock, and the time for which the ring has run, slow motion included. */
  #now = 0;
  #elapsed = 0;
  /** While paused: run on until one more datagram is on the wire. */
  #stepping = false;

  constructor(
    private readonly names: readonly string[],
    private readonly guest: Guest | undefined,
    open: (wire: Wire) => Stations,
  ) {
    this.#stations = open({ send: (datagram) => this.#queue(datagram), tell: (tone, text) => this.#tell(tone, text) });
  }

  /** Moves the ring on by `ms` of real time. */
  advance(ms: number): void {
    if (this.speed === 'paused' && !this.#stepping) return;
    this.#elapsed += ms;
    if (this.#flying) {
      this.#flying.leftMs -= ms;
      if (this.#flying.leftMs > 0 && !this.#stepping) return;
      this.#land(this.#flying);
    } else if (this.#waiting.length === 0) {
      this.#now += ms;
      this.#stations.tick(this.#now);
    }
    this.#launch();
  }

  fromGuest(datagram: Datagram): void {
    if (this.#stations.kindOf(datagram.bytes) === 'announcement') return;
    // Its clock is not slowed, so it resends a message that is only crawling round.
    const number = this.#stations.leader === datagram.from ? this.#stations.numberOf(datagram.bytes) : undefined;
    const onWire = [...this.#waiting, ...(this.#flying ? [this.#flying.datagram] : [])];
    if (number !== undefined && onWire.some(({ bytes }) => (this.#stations.numberOf(bytes) ?? 0) >= number)) return;
    this.#queue(datagram);
  }

  guestEnded(why: Texts): void {
    this.#guestIsDown = true;
    const name = this.names[this.guest?.lane ?? -1];
    this.#tell('trouble', { en: `${name}: ${why.en}.`, pt: `${name}: ${why.pt}.` });
  }

  command(command: Command): void {
    if (command.type === 'speed') this.speed = command.speed;
    if (command.type === 'step') this.speed = 'paused';
    this.#stepping = command.type === 'step';
    if (command.type === 'strike') this.#faults.add(command.fault);
    if (command.type === 'say') this.#stations.say(command.from, command.to, command.text);
  }

  scene(): Omit<Scene, 'dialect' | 'everyone' | 'output'> {
    const guest = this.guest?.lane ?? null;
    const stations = this.names.map((name, lane) => {
      const state = this.#stations.isOut(lane) ? 'out' : lane === guest && this.#guestIsDown ? 'down' : 'linked';
      return { name, state } as const;
    });
    const { speed } = this;
    return {
      speed,
      stations,
      guest,
      leader: this.#stations.leader,
      hops: this.#hops,
      flying: !!this.#flying,
      news: this.#news,
    };
  }

  /** Nothing is due before the next tick of the clock. */
  get idle(): boolean {
    return this.speed !== 'real' || (!this.#flying && this.#waiting.length === 0);
  }

  #queue(datagram: Datagram): void {
    if (this.#waiting.length < KEPT.waiting) this.#waiting.push(datagram);
  }

  #launch(): void {
    const next = this.#waiting.shift();
    if (!next) return;
    const { from, to } = next;
    let { bytes } = next;
    const kind = this.#stations.kindOf(bytes);
    const strikes = (fault: Fault, en: string, pt: string): boolean => {
      if (next.struck || !this.#faults.delete(fault)) return false;
      const [label, a, b] = [this.#stations.label(next.bytes), this.names[from], this.names[to]];
      this.#tell('fault', {
        en: `“${label}” was ${en} between ${a} and ${b}.`,
        pt: `“${label}” foi ${pt} entre ${a} e ${b}.`,
      });
      return true;
    };
    const lost = strikes('drop', 'lost', 'perdido');
    if (!lost && kind === 'text' && strikes('damage', 'damaged', 'danificado')) bytes = damaged(bytes);
    if (!lost && strikes('double', 'doubled', 'duplicado')) this.#waiting.unshift({ from, to, bytes, struck: true });
    const leftMs = this.speed === 'slow' || this.speed === 'brisk' ? HOP_MS[this.speed] : 0;
    this.#flying = { datagram: { from, to, bytes }, lost, leftMs };
    this.#stepping = false;
    const words = { label: this.#stations.label(bytes), datagram: shown(bytes, 1024), isToken: kind === 'token' };
    this.#hops = [
      ...this.#hops.slice(1 - KEPT.hops),
      { id: ++this.#ids, atMs: Math.round(this.#elapsed), from, to, lost, ...words },
    ];
  }

  #land({ datagram: { from, to, bytes }, lost }: { datagram: Datagram; lost: boolean }): void {
    this.#flying = undefined;
    if (lost) return;
    if (to === this.guest?.lane) this.guest.deliver(from, bytes);
    else this.#stations.receive(to, bytes, this.#now);
  }

  #tell(tone: NewsItem['tone'], text: Texts): void {
    this.#news = [...this.#news.slice(1 - KEPT.news), { id: ++this.#ids, at: this.#elapsed, tone, text }];
  }
}

/** The text is last in every dialect, so the last byte before any padding is one of its own. */
function damaged(bytes: Buffer): Buffer {
  const at = bytes.findLastIndex((byte) => byte !== 0);
  return Buffer.from(bytes).fill((bytes[at] ?? 0) ^ 1, at, at + 1);
}
