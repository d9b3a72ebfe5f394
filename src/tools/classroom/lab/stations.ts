/** The lab's own stations of either ring, behind one face. They run in the lab's process, on the lab's clock. */

import { joined, type Texts } from '../../../core/language.js';
import type { Report } from '../../../core/peer/events.js';
import { CATALOG, findBot } from '../../../games/catalog.js';
import { randomFor } from '../../../hosting/bots.js';
import { narrate } from '../../../ui/words/index.js';
import { makeVoice } from '../../../ui/words/voice.js';
import type { NewsItem } from '../../lab/common/scene.js';
import { messageReader } from '../game/message.js';
import { type Output as GameOutput, GameStation } from '../game/station.js';
import type { GameSettings } from '../game/table.js';
import { datagramLabeller, tellTrouble } from '../game/words.js';
import type { Dialect } from '../text/dialect.js';
import { readPacket } from '../text/packet.js';
import { shown } from '../text/shown.js';
import { type Output as TextOutput, TextStation } from '../text/station.js';
import { tell } from '../text/words.js';

export interface Datagram {
  readonly from: number;
  readonly to: number;
  readonly bytes: Buffer;
}

export interface Wire {
  send(datagram: Datagram): void;
  tell(tone: NewsItem['tone'], text: Texts): void;
}

export interface Stations {
  /** The baton's holder, or the maker of the token. */
  readonly leader: number;
  isOut(lane: number): boolean;
  receive(lane: number, bytes: Buffer, now: number): void;
  tick(now: number): void;
  say(lane: number, to: string, text: string): void;
  label(bytes: Buffer): string;
  kindOf(bytes: Buffer): 'token' | 'text' | 'announcement' | 'other';
  /** Equal for a message and its resends, where the ring has such. */
  numberOf(bytes: Buffer): number | undefined;
}

const t = (en: string, pt: string): Texts => ({ en, pt });

interface TextRingPlan {
  names: readonly string[];
  /** The lane that is left to the student's station, and that of the maker. */
  guest: number | null;
  maker: number;
  holdMs: number;
}

export function textStations(dialect: Dialect, { names, guest, maker, holdMs }: TextRingPlan, wire: Wire): Stations {
  // The lab's ring is fixed, so its own stations need not find each other.
  const settings = { dialect: { ...dialect, discovery: false }, holdMs, errorShare: 0, leastMs: undefined };
  const timeoutMs = 2000 + 2 * names.length * holdMs;
  const stations = names.map((nick, lane) =>
    lane === guest
      ? undefined
      : new TextStation({ ...settings, timeoutMs, nick, maker: lane === maker }, randomFor(undefined), 0),
  );
  function act(lane: number, outputs: TextOutput[] = []): void {
    for (const output of outputs) {
      if ('send' in output) {
        wire.send({ from: lane, to: (lane + 1) % names.length, bytes: output.send });
        continue;
      }
      const odd = 'quirks' in output && output.quirks.length > 0;
      // The arrows show the token and the relays well enough.
      if (!odd && ['token', 'token_passed', 'relayed'].includes(output.event)) continue;
      const trouble = odd || ['unreadable', 'frame_lost', 'frame_removed'].includes(output.event);
      const repair = output.event === 'token_made' || output.event === 'token_removed';
      wire.tell(trouble ? 'trouble' : repair ? 'recovery' : 'note', joined([names[lane] ?? '', tell(output)], ': '));
    }
  }
  return {
    leader: maker,
    isOut: () => false,
    receive: (lane, bytes, now) => act(lane, stations[lane]?.receive(bytes, '', now)),
    tick(now) {
      for (const [lane, station] of stations.entries()) act(lane, station?.tick(now));
    },
    say(lane, to, text) {
      const reply = stations[lane]?.say(to, text, false) ?? [];
      if (Array.isArray(reply)) act(lane, reply);
      else wire.tell('trouble', reply.refusal);
    },
    label: (bytes) => shown(bytes, 64),
    kindOf(bytes) {
      const { kind } = readPacket(dialect, bytes);
      return (
        { token: 'token', frame: 'text', discover: 'announcement', hello: 'announcement', unreadable: 'other' } as const
      )[kind];
    },
    numberOf: () => undefined,
  };
}

const NEWSWORTHY = ['end_shuffle', 'end_bid', 'update_hp', 'eliminated', 'game_over'];

export function gameStations(
  settings: GameSettings,
  names: readonly string[],
  guest: number | null,
  wire: Wire,
): Stations {
  const [random, bot, read] = [randomFor(undefined), findBot('heuristic'), messageReader(names.length)];
  const stations = names.map((_, seat) =>
    seat === guest ? undefined : new GameStation(seat, settings, { event: 'relinking' }, random),
  );
  const seats = names.map((name, id) => ({ id, name }));
  const told = new Set<string>();
  const out = new Set<number>();
  let leader = settings.dealer;

  /** Every station tells the same story, and the first to tell each part is heard. */
  function hear({ event, view }: Report, station: GameStation): void {
    if (event.event === 'eliminated') out.add(event.seat);
    const key = `${station.table.game.handNumber} ${JSON.stringify(event)}`;
    if (!NEWSWORTHY.includes(event.event) || told.has(key)) return;
    told.add(key);
    const [en = '', pt = ''] = (['en', 'pt'] as const).map((language) =>
      narrate(CATALOG, event, view(), makeVoice(language, seats, true)),
    );
    wire.tell('note', t(en, pt));
  }
  function act(seat: number, outputs: GameOutput[] | undefined, now: number): void {
    const station = stations[seat];
    for (const output of station ? (outputs ?? []) : []) {
      if ('send' in output) wire.send({ from: seat, to: output.to, bytes: output.send });
      else if ('trouble' in output)
        wire.tell('trouble', joined([names[seat] ?? '', tellTrouble(output, (one) => names[one] ?? '')], ': '));
      else if (output.report.event.event === 'turn') {
        const { turn, view, moves } = output.report.event;
        const moved = station?.move(turn, bot(view, moves, random), now);
        if (Array.isArray(moved)) act(seat, moved, now);
      } else if (station) hear(output.report, station);
    }
  }
  for (const [seat, station] of stations.entries()) act(seat, station?.begin(0), 0);
  return {
    get leader() {
      return leader;
    },
    isOut: (seat) => out.has(seat),
    receive(seat, bytes, now) {
      const message = read(bytes);
      if (!('flaw' in message)) leader = message.owner;
      act(seat, stations[seat]?.receive(bytes, now), now);
    },
    tick(now) {
      for (const [seat, station] of stations.entries()) act(seat, station?.tick(now), now);
    },
    say() {},
    label: datagramLabeller(names),
    kindOf: () => 'other',
    numberOf(bytes) {
      const message = read(bytes);
      return 'flaw' in message ? undefined : message.seq;
    },
  };
}
