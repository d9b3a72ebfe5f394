/**
 * This folder is the text ring: dialect.ts and packet.ts say what is on the wire, and this file what a station does.
 *
 * A station of the text ring, with no socket and no clock: each call takes the time, and returns what to send and tell.
 * It is IEEE 802.5 in small: only the token's holder sends, the addressee marks the frame, and its sender takes it off.
 */

import { crc32 } from 'node:zlib';
import type { Texts } from '../../../core/language.js';
import type { Random } from '../../../core/random.js';
import { type Dialect, hasCrc, nameFault, separatorsOf } from './dialect.js';
import { Directory } from './directory.js';
import type { TextEvent } from './events.js';
import { Maker } from './maker.js';
import {
  type Announcement,
  damage,
  type Frame,
  MAX_FRAME_BYTES,
  markFrame,
  type Quirk,
  readPacket,
  writeAnnouncement,
  writeFrame,
} from './packet.js';
import { shown } from './shown.js';

export const MAX_WAITING = 10;
const MAX_TOKENS = 16;
/** A frame that passes so often, with nothing else between, has lost its sender. */
const ORPHAN_LAPS = 32;
/** How often a station that knows nobody asks again, and how long a new ring's maker waits for further answers. */
const DISCOVER_MS = 1000;

export interface StationSettings {
  readonly dialect: Dialect;
  readonly nick: string;
  readonly holdMs: number;
  /** With discovery, the alphabet decides instead. */
  readonly maker: boolean;
  /** The chance that a text is damaged on purpose. */
  readonly errorShare: number;
  /** For the token, at the maker, and for a station's own frame. */
  readonly timeoutMs: number;
  readonly leastMs: number | undefined;
  /** With discovery: the address that this station announces. */
  readonly ip?: string | undefined;
}

export type Output = TextEvent | { send: Buffer; to: 'successor' | 'broadcast' };

interface Waiting {
  readonly to: string;
  readonly text: string;
  readonly damaged: boolean;
  readonly again: boolean;
}

export class TextStation {
  readonly directory: Directory | undefined;
  readonly #settings: StationSettings;
  readonly #random: Random;
  readonly #queue: Waiting[] = [];
  /** When the hold of each token here ends. There is one at most, unless somebody has added another. */
  readonly #tokens: number[] = [];
  /** This station's frame on the ring. One more token is kept until it is back. */
  #flying: { letter: Waiting; sentText: string; lostAt: number } | undefined;
  #maker: Maker | undefined;
  #hadToken = false;
  #tokensToRemove = 0;
  #discoverAt = Number.POSITIVE_INFINITY;
  #repeated = { bytes: '', count: 0 };

  constructor(settings: StationSettings, random: Random, now: number) {
    this.#settings = settings;
    this.#random = random;
    if (settings.dialect.discovery) {
      this.directory = new Directory(settings.nick, settings.ip ?? '');
      this.#discoverAt = now;
    } else if (settings.maker) this.#maker = new Maker(now, settings.timeoutMs, settings.leastMs);
  }

  get waiting(): readonly { to: string; text: string }[] {
    return this.#queue;
  }

  get holding(): boolean {
    return this.#tokens.length > 0 || this.#flying !== undefined;
  }

  /** When `tick` next has something to do. */
  get deadline(): number {
    const never = Number.POSITIVE_INFINITY;
    const makeAt = this.holding ? undefined : this.#maker?.dueAt;
    return Math.min(this.#tokens[0] ?? never, this.#flying?.lostAt ?? never, makeAt ?? never, this.#discoverAt);
  }

  tick(now: number): Output[] {
    const out: Output[] = [];
    if (now >= this.#discoverAt) {
      this.#discoverAt = now + DISCOVER_MS;
      out.push(this.#announcement('discover'));
    }
    if (this.#flying && now >= this.#flying.lostAt) {
      const { letter } = this.#flying;
      out.push({ event: 'frame_lost', to: letter.to, text: letter.text, again: !letter.again });
      out.push(...this.#finish(letter, !letter.again, now));
    }
    if (this.#maker && !this.holding && now >= this.#maker.dueAt) {
      this.#maker.forget();
      out.push({ event: 'token_made', reason: this.#hadToken ? 'timeout' : 'first' });
      this.#hadToken = true;
      this.#tokens.push(now);
    }
    while (now >= (this.#tokens[0] ?? Number.POSITIVE_INFINITY)) {
      this.#tokens.shift();
      const letter = this.#flying ? undefined : this.#queue[0];
      out.push(...(letter ? this.#transmit(letter, now) : this.#pass(now)));
    }
    return out;
  }

  /** `source` is the IP address that the datagram came from. */
  receive(bytes: Buffer, source: string, now: number): Output[] {
    const packet = readPacket(this.#settings.dialect, bytes);
    switch (packet.kind) {
      case 'token':
        return this.#takeToken(packet.quirks, now);
      case 'frame':
        return this.#takeFrame(bytes, packet, packet.quirks, now);
      case 'discover':
      case 'hello':
        return this.#meet(packet, packet.quirks, source, now);
      case 'unreadable': {
        const { at, wanted, looksLike } = packet;
        return [{ event: 'unreadable', datagram: shown(bytes), bytes: bytes.length, at, wanted, looksLike }];
      }
    }
  }

  /** Queues a text, or says why not. `damaged` spoils it on purpose, whatever the share of errors. */
  say(to: string, text: string, damaged: boolean): Output[] | { refusal: Texts } {
    const { dialect, nick, errorShare } = this.#settings;
    const refuse = (en: string, pt: string): { refusal: Texts } => ({ refusal: { en, pt } });
    const fault = nameFault(to, dialect);
    if (fault) return refuse(`The addressee's name ${fault.en}.`, `O nome do destinatário ${fault.pt}.`);
    if (text.includes('\0')) return refuse('A text cannot hold a NUL.', 'Um texto não pode ter um NUL.');
    const over = writeFrame(dialect, { status: 'unread', from: nick, to, text }).length - MAX_FRAME_BYTES;
    if (over > 0) {
      return refuse(
        `The text is ${over} bytes too long for a frame of ${MAX_FRAME_BYTES}.`,
        `O texto tem ${over} bytes a mais do que cabe em um quadro de ${MAX_FRAME_BYTES}.`,
      );
    }
    if (damaged && !hasCrc(dialect)) {
      return refuse('This dialect has no CRC to show damage.', 'Este dialeto não tem CRC que mostre o dano.');
    }
    if (this.#queue.length >= MAX_WAITING) {
      return refuse(
        `The queue is full: ${MAX_WAITING} texts wait.`,
        `A fila está cheia: ${MAX_WAITING} textos esperam.`,
      );
    }
    if (to.toUpperCase() === dialect.everyone.toUpperCase()) to = dialect.everyone;
    // Nobody marks a frame for everybody, so damage to one could never be mended.
    const byChance = hasCrc(dialect) && to !== dialect.everyone && this.#random.fraction() < errorShare;
    this.#queue.push({ to, text, damaged: damaged || byChance, again: false });
    return [{ event: 'queued', to, text, waiting: this.#queue.length }];
  }

  addToken(): Output[] {
    const { token } = this.#settings.dialect;
    this.#maker?.addedByHand();
    return [
      { event: 'token_made', reason: 'user' },
      { send: Buffer.from(token), to: 'successor' },
    ];
  }

  /** Takes away the token that is here, or else the next to come. */
  removeToken(now: number): Output[] {
    if (this.#tokens.shift() === undefined) {
      this.#tokensToRemove = 1;
      return [];
    }
    this.#maker?.passed(now);
    return [{ event: 'token_removed', reason: 'user', quirks: [] }];
  }

  #takeToken(quirks: Quirk[], now: number): Output[] {
    this.#repeated = { bytes: '', count: 0 };
    this.#hadToken = true;
    const removed = (reason: 'early' | 'second' | 'user'): Output[] => [{ event: 'token_removed', reason, quirks }];
    if (this.#tokensToRemove > 0) {
      this.#tokensToRemove--;
      return removed('user');
    }
    // Only the maker removes a second token, so that a class can watch it do so.
    if ((this.#maker && this.holding) || this.#tokens.length >= MAX_TOKENS) return removed('second');
    if (this.#maker && !this.#maker.admits(now)) return removed('early');
    this.#tokens.push(now + this.#settings.holdMs);
    return [{ event: 'token', quirks }];
  }

  #pass(now: number): Output[] {
    this.#maker?.passed(now);
    return [{ event: 'token_passed' }, { send: Buffer.from(this.#settings.dialect.token), to: 'successor' }];
  }

  #transmit(letter: Waiting, now: number): Output[] {
    const { dialect, nick, timeoutMs } = this.#settings;
    const { to, text, damaged, again } = letter;
    const sentText = damaged ? damage(text) : text;
    this.#flying = { letter, sentText, lostAt: now + timeoutMs };
    const frame = writeFrame(dialect, { status: 'unread', from: nick, to, text: sentText, crc: crc32(text) });
    return [
      { event: 'sent', to, text, damaged, again },
      { send: frame, to: 'successor' },
    ];
  }

  #finish(letter: Waiting, again: boolean, now: number): Output[] {
    this.#flying = undefined;
    this.#queue.splice(0, 1, ...(again ? [{ ...letter, damaged: false, again }] : []));
    return this.#pass(now);
  }

  #takeFrame(bytes: Buffer, frame: Frame, quirks: Quirk[], now: number): Output[] {
    const { dialect, nick } = this.#settings;
    const { from, to, text, status, intact, crc, computed } = frame;
    const heard = { from, to, text, status, quirks };
    if (from === nick) return this.#takeOwn(frame, quirks, now);
    const key = bytes.toString('latin1');
    this.#repeated = { bytes: key, count: key === this.#repeated.bytes ? this.#repeated.count + 1 : 1 };
    if (this.#repeated.count > ORPHAN_LAPS) {
      this.#repeated.count = 0;
      return [{ event: 'frame_removed', reason: 'orphan', ...heard }];
    }
    const everyone = to === dialect.everyone;
    const unchanged: Output = { send: bytes, to: 'successor' };
    if (!everyone && to !== nick) return [{ event: 'relayed', ...heard }, unchanged];
    const received = { event: 'received', ...heard, everyone, intact, crc, computed } as const;
    if (everyone) return [received, unchanged];
    // A frame that is marked already has been round, and its CRC may have been over its old status.
    if (status !== 'unread' && !intact) return [{ event: 'relayed', ...heard }, unchanged];
    const mark = intact ? 'good' : 'damaged';
    return [
      { ...received, status: mark },
      { send: markFrame(dialect, bytes, frame, mark), to: 'successor' },
    ];
  }

  #takeOwn({ from, to, text, status, intact }: Frame, seen: Quirk[], now: number): Output[] {
    const { dialect, nick } = this.#settings;
    if (this.#flying?.letter.to !== to) {
      return [{ event: 'frame_removed', reason: 'stray', from, to, text, status, quirks: seen }];
    }
    const { letter, sentText } = this.#flying;
    const quirks = [...seen];
    const isCut = [...separatorsOf(dialect), ':', ';'].some((separator) => sentText.startsWith(text + separator));
    if (text !== sentText) quirks.push(isCut ? 'text_cut' : 'text_changed');
    if (to === dialect.everyone && status !== 'unread') quirks.push('everyone_marked');
    const mark = to === nick ? (intact ? 'good' : 'damaged') : status;
    const outcomes = { unread: 'absent', good: 'delivered', damaged: 'damaged' } as const;
    const outcome = to === dialect.everyone ? 'everyone' : outcomes[mark];
    const again = outcome === 'damaged' && !letter.again;
    return [
      { event: 'returned', from, to, text: letter.text, status: mark, outcome, again, quirks },
      ...this.#finish(letter, again, now),
    ];
  }

  #announcement(kind: Announcement['kind']): Output {
    const { nick, ip = '' } = this.#settings;
    return { send: writeAnnouncement({ kind, nick, ip }), to: 'broadcast' };
  }

  #meet({ kind, nick, ip }: Announcement, quirks: Quirk[], source: string, now: number): Output[] {
    const { directory } = this;
    const { dialect, timeoutMs, leastMs } = this.#settings;
    if (!directory || directory.isOwn(nick, source)) return [];
    // A station that asks its own host name for its address often gets 127.0.1.1. The datagram knows better.
    const result = nameFault(nick, dialect) ? 'bad_name' : directory.admit(nick, source);
    if (result !== 'known' && result !== 'changed')
      return [{ event: 'not_admitted', nick, ip: source, reason: result }];
    const out: Output[] = [
      { event: 'announced', kind, nick, ip: source, quirks: ip === source ? quirks : [...quirks, 'wrong_ip'] },
    ];
    if (kind === 'discover') out.push(this.#announcement('hello'));
    if (result === 'known') return out;

    this.#discoverAt = Number.POSITIVE_INFINITY;
    const { members, successor } = directory;
    const [maker = nick] = members;
    if (maker !== this.#settings.nick) this.#maker = undefined;
    else if (!this.#hadToken && (kind === 'hello' || !this.#maker)) {
      // Two stations that were here before this one have a token already, which is waited for.
      this.#maker = new Maker(now + (members.length > 2 ? timeoutMs : DISCOVER_MS), timeoutMs, leastMs);
    }
    return [...out, { event: 'ring', members, successor: successor.nick, maker }];
  }
}
