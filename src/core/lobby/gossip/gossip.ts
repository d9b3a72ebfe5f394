import type { Bytes } from '../../dealing/primitives.js';
import type { Draft, Item } from '../records.js';
import { type Address, type Datagram, seal, unseal, wrap } from '../wire.js';
import { Links } from './links.js';
import { type Body, messageSchema } from './messages.js';
import { Replica } from './replica.js';

const BEAT_MS = 500;
/** News brings the next beat forward, but to no less than this after the last. */
const LEAST_BEAT_MS = 25;
const REPAIR_MS = 200;
/** As large as the ring's datagrams get. Each beat is sent at this size too, until one has arrived. */
const WIDE_BYTES = 1200;
const ITEMS_BYTES = 1000;
/** An address at which nobody is known is greeted this many times. */
const GREETINGS = 6;
const MAX_STRANGERS = 32;

export interface GossipOptions {
  self: string;
  key: Bytes;
  draw(size: number): Bytes;
  /** Higher than any that an earlier run of this machine has used. */
  firstSerial: number;
  /** Each machine's id is its address, as in a config. Otherwise a machine is wherever it was last heard from. */
  fixed: boolean;
}

/**
 * Keeps every machine's replica the same, by anti-entropy: a write is sent to all at once, and whatever is lost shows
 * in the digest of the next beat. The beats also tell who is here, and test the links.
 */
export class Gossip {
  readonly replica = new Replica();
  readonly links: Links;
  #datagrams: Datagram[] = [];
  #written: Item[] = [];
  #serial: number;
  #last = { at: -Infinity, text: '' };
  readonly #repairedAt = new Map<string, number>();
  readonly #strangers = new Map<Address, number>();

  constructor(private readonly options: GossipOptions) {
    this.links = new Links(options.self);
    this.#serial = options.firstSerial;
  }

  write(draft: Draft): void {
    const item = this.replica.write(draft);
    if (item) this.#written.push(item);
  }

  /** A machine of this table may be at that address. */
  greet(address: Address): void {
    if (this.#strangers.size < MAX_STRANGERS) this.#strangers.set(address, GREETINGS);
  }

  send(id: string, body: Body): void {
    const address = this.addressOf(id);
    if (address) this.#sendTo(address, body);
  }

  addressOf(id: string): Address | undefined {
    return this.options.fixed ? id : this.links.addressOf(id);
  }

  /** The message, if it is from this table. Beats and items have been dealt with by then. */
  receive(sealed: Bytes, source: Address, now: number): { from: string; body: Body } | undefined {
    const { self, key, fixed } = this.options;
    const message = unseal(sealed, key, messageSchema);
    if (!message || message.from === self) return undefined;
    const { from, serial, body } = message;
    const isNew = this.links.hear(from, serial, fixed ? from : source, sealed.length > WIDE_BYTES - 50, now);
    if (body.type === 'items') for (const item of body.items) this.#merge(item, now);
    if (body.type === 'beat' && isNew) {
      this.links.noteBeat(from, body, (at) => seenFrom(source, at), now);
      this.#repair(from, body.digest, now);
    }
    return isNew || body.type === 'log' ? message : undefined;
  }

  /** All that is due to `audience`, the machines that have not left. */
  flush(audience: readonly string[], now: number): Datagram[] {
    const hears = this.links.heard(now);
    const ids = [...new Set([...audience, ...hears.map(({ id }) => id)])].filter((id) => id !== this.options.self);
    for (const id of ids) this.#sendItems(id, this.#written);
    this.#written = [];
    const beat: Body = { type: 'beat', digest: this.replica.digest, hears };
    const text = JSON.stringify(beat);
    if (now - this.#last.at >= (text === this.#last.text ? BEAT_MS : LEAST_BEAT_MS)) {
      this.#last = { at: now, text };
      this.#beat(ids, beat, now);
    }
    const datagrams = this.#datagrams;
    this.#datagrams = [];
    return datagrams;
  }

  /** A newcomer at another machine's door is as much here as at our own, although it has yet to send us anything. */
  #merge(item: Item, now: number): void {
    if (!this.replica.merge(item) || item.type !== 'machine') return;
    const { id, people } = item.value;
    const arrives = people.some(({ arrived }) => arrived === item.stamp);
    if (arrives && !this.links.isHere(id, now)) this.links.presume(id, now);
  }

  #beat(ids: readonly string[], beat: Body, now: number): void {
    for (const id of ids) {
      const address = this.addressOf(id);
      const proven = this.links.beatOf(id, now)?.hears.some((one) => one.id === this.options.self && one.wide);
      if (!address) continue;
      this.#strangers.delete(address);
      this.#sendTo(address, beat);
      if (!proven && this.links.isHere(id, now)) this.#sendTo(address, beat, WIDE_BYTES);
    }
    for (const [address, left] of this.#strangers) {
      this.#sendTo(address, beat);
      if (left > 1) this.#strangers.set(address, left - 1);
      else this.#strangers.delete(address);
    }
  }

  #repair(id: string, digest: readonly number[], now: number): void {
    const items = this.replica.differingFrom(digest);
    if (items.length === 0 || now - (this.#repairedAt.get(id) ?? -Infinity) < REPAIR_MS) return;
    this.#repairedAt.set(id, now);
    this.#sendItems(id, items);
  }

  #sendItems(id: string, all: readonly Item[]): void {
    let [items, bytes]: [Item[], number] = [[], 0];
    for (const item of all) {
      const size = Buffer.byteLength(JSON.stringify(item));
      if (items.length > 0 && bytes + size > ITEMS_BYTES) {
        this.send(id, { type: 'items', items });
        [items, bytes] = [[], 0];
      }
      items.push(item);
      bytes += size;
    }
    if (items.length > 0) this.send(id, { type: 'items', items });
  }

  #sendTo(to: Address, body: Body, length?: number): void {
    const { self, key, draw } = this.options;
    const bytes = wrap('gossip', seal({ from: self, serial: ++this.#serial, body }, key, draw, length));
    this.#datagrams.push({ to, bytes });
  }
}

/** Whoever a machine hears on its own loopback is, for everyone else, at that machine's address. */
function seenFrom(teller: Address, at: Address): Address {
  return at.replace(/^(127\.\S+|::1)(?= )/, teller.split(' ')[0] ?? '');
}
