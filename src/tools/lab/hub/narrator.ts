import { compareEpochs } from '../../../core/ring/wire/entry.js';
import type { Beat, PublicEvent, Standing } from '../common/protocol.js';
import type { FrameRow, Incident, LinkScene, NewsItem, RingRecord } from '../common/scene.js';
import { bound } from './lines.js';
import type { News } from './news.js';
import * as sentences from './sentences.js';
import { type Subject, tokenKey } from './timeline.js';

const MAX_RECORDS = 200;
const MAX_REMEMBERED = 1000;

export type TimedEvent = PublicEvent & { at: number };

const TONES: Readonly<Record<PublicEvent['event'], NewsItem['tone']>> = {
  start: 'note',
  ring: 'recovery',
  relinking: 'trouble',
  stalled: 'trouble',
  absent: 'note',
  detour: 'recovery',
  eliminated: 'note',
  chat: 'note',
  ack_chat: 'recovery',
  cheating: 'trouble',
  game_over: 'note',
};

const isSearch = ({ event }: PublicEvent): boolean => event === 'relinking' || event === 'stalled';
const linkKey = (a: number, b: number): string => `${Math.min(a, b)}-${Math.max(a, b)}`;
/** A new ring repairs anything but a bad link. */
const needsRing = ({ cause }: Subject): boolean => cause !== 'link';
const isReturnOf = (seat: number, { seats }: Subject): boolean => seats?.includes(seat) === true;

export interface NarratorListener {
  /** `relinked`: it follows another ring of the same game. */
  linked(ring: RingRecord, relinked: boolean): void;
}

/** Tells faults and recoveries, each once, and only on the nodes' word that they happened. */
export class Narrator {
  readonly rings: RingRecord[] = [];
  readonly results: NewsItem[] = [];
  readonly #told = new Set<string>();
  readonly #stalls = new Map<number, { during: string; missing: number }>();
  #ring: Pick<Standing, 'gameId' | 'epoch' | 'members'> | undefined;
  /** The incident that it repaired. */
  #repaired: Incident | undefined;
  #games = 0;
  /** The newest ring has been given up. */
  #broken = false;
  #over = false;
  /** Seats that are out of the game, and will not return. */
  readonly #out = new Set<number>();
  /** Nodes that have died, each with the first sentence since that puts it on a ring. */
  readonly #dead = new Map<number, NewsItem | undefined>();
  /** The last token that was struck, until it gets through. */
  #missing: FrameRow | undefined;

  constructor(
    private readonly news: News,
    private readonly seats: readonly number[],
    private readonly listener: NarratorListener,
  ) {}

  linkSet(link: LinkScene, worse: Partial<LinkScene>): void {
    const key = linkKey(...link.ends);
    const sentence = sentences.linkSet(link);
    const ends = (open: Subject): boolean => open.key === key && this.#endsWhenMended(open);
    if (!worse.cut && !worse.loss && !worse.delayMs) this.#mended(sentence, ends, worse.cut === false);
    else {
      const begins = this.#isUsed(...link.ends) ? ({ cause: worse.cut ? 'cut' : 'link', key } as const) : undefined;
      // A link's new setting takes the place of one that had done no harm.
      this.news.tell('fault', sentence, { begins, ends: (open) => open.key === key && open.cause === 'link' });
    }
  }

  partitioned(side: readonly number[], rest: readonly number[]): void {
    this.news.tell('fault', sentences.partitioned(side, rest), { begins: { cause: 'cut' } });
  }

  healed(): void {
    this.#mended(sentences.HEALED, (open) => this.#endsWhenMended(open), true);
  }

  died(seat: number, killed: boolean): void {
    this.#dead.set(seat, undefined);
    const begins = this.#ring?.members.includes(seat) && !this.#over ? ({ cause: 'node' } as const) : undefined;
    const { at } = this.news.tell('fault', killed ? sentences.killed(seat) : sentences.vanished(seat), { begins });
    this.#abandonReturn(seat, at);
  }

  restarted(seat: number): void {
    this.news.tell('note', sentences.restarted(seat), { begins: this.#wayBack([seat]), during: needsRing });
  }

  newGame(): void {
    this.#endGame(this.news.tell('note', sentences.NEW_GAME).at);
  }

  settled(row: FrameRow, at: number): void {
    if (row.kind !== 'token') return;
    const { news } = this;
    const { fate, from, to, hop, epoch } = row;
    const when = { at, sentAt: row.at };
    const token = { cause: 'token', key: tokenKey(row) } as const;
    const isToken = ({ key }: Subject): boolean => key === token.key;
    const isLink = ({ cause, key }: Subject): boolean => cause === 'link' && key === linkKey(from, to);
    const missing = this.#missing?.epoch === epoch && this.#missing.hop === hop ? this.#missing : undefined;
    if (fate === 'dropped' || fate === 'corrupted' || (fate === 'destroyed' && missing?.fate !== fate)) {
      this.#missing = row;
      news.tell('fault', sentences.struck(row, fate), { ...when, begins: token });
    } else if (fate === 'doubled') {
      news.tell('fault', sentences.copied(row), { ...when, begins: token });
      news.tell('recovery', sentences.doubled(row), { ...when, ends: isToken });
    } else if (fate === 'taken' && missing) {
      this.#missing = undefined;
      news.tell('recovery', sentences.resent(row), { ...when, ends: isToken });
    } else if (row.resend && fate !== 'destroyed' && row.at > (news.timeline.find(isLink)?.at ?? Infinity)) {
      news.tell('recovery', fate === 'taken' ? sentences.resent(row) : sentences.late(row), { ...when, ends: isLink });
    }
  }

  /** False if another node has told it. */
  hearBeat({ at, key, text }: Beat, { gameId }: Standing): boolean {
    const isNew = this.#isNew(`${gameId} ${key}`);
    if (isNew) this.news.tell('note', ({ t }) => t(text), { at });
    return isNew;
  }

  /** One report's events. Its standing is that after the last, so a search that has ended would be laid to the new ring. */
  hearAll(seat: number, events: readonly TimedEvent[], standing: Standing): void {
    const linkedAt = events.findLastIndex(({ event }) => event === 'ring');
    for (const [place, event] of events.entries()) {
      if (place >= linkedAt || !(isSearch(event) || event.event === 'ring')) this.#hear(seat, event, standing);
    }
  }

  #hear(seat: number, { at, ...event }: TimedEvent, standing: Standing): void {
    if (!this.#isWorthTelling(seat, event, standing)) return;
    if (event.event === 'ring') {
      this.#linked(event, at, standing);
      return;
    }
    const { news } = this;
    const ofRepair = isSearch(event) || ['start', 'absent', 'detour'].includes(event.event);
    const breaks = event.event === 'relinking' && this.#ring?.members.includes(seat) === true;
    this.#broken ||= breaks;
    const item = news.tell(TONES[event.event], sentences.happened(event, seat), {
      at,
      // A new process is on the ring before the lab has reached it.
      before: event.event === 'start' ? this.#dead.get(seat) : undefined,
      begins: breaks && !news.timeline.find(needsRing) ? { cause: 'unknown' } : undefined,
      during: (open) => ofRepair && needsRing(open),
      // Those who were left out are told of once the others have their ring.
      after: event.event === 'absent' || event.event === 'stalled' ? this.#repaired : undefined,
    });
    if (event.event === 'start') this.#dead.delete(seat);
    if (event.event === 'eliminated') {
      this.#out.add(event.seat);
      this.#abandonReturn(event.seat, at);
    }
    if (event.event !== 'game_over' && event.event !== 'cheating') return;
    this.results.push(item);
    bound(this.results, MAX_RECORDS);
    this.#endGame(at);
  }

  #isWorthTelling(seat: number, event: PublicEvent, { gameId, epoch }: Standing): boolean {
    if (event.event === 'start') return event.resumed;
    if (event.event === 'ack_chat') return true;
    if (event.event === 'chat') {
      return event.to === null ? event.seat !== seat && this.seats.length <= sentences.FEW_NODES : event.to === seat;
    }
    const ring = this.#ring?.gameId === gameId ? this.#ring : undefined;
    const behind = ring !== undefined && compareEpochs(epoch, ring.epoch) < 0;
    // Nodes report apart, so a member's word on the search for a ring may come after that ring.
    const searching = isSearch(event);
    if (behind && (event.event === 'ring' || (searching && ring.members.includes(seat)))) return false;
    if (searching && this.#over) return false;
    if (event.event === 'stalled') {
      // A ring that is forming makes its nodes forget whom they heard, which is no new trouble.
      const [stall, last] = [{ during: [gameId, epoch].join(), missing: event.for.length }, this.#stalls.get(seat)];
      if (last?.during === stall.during && last.missing <= stall.missing) return false;
      this.#stalls.set(seat, stall);
    }
    // The rest is told by every node.
    if (event.event === 'absent') return this.#isNew(JSON.stringify([gameId, epoch, event.event, event.seat]));
    return this.#isNew(JSON.stringify([gameId, searching && epoch, event]));
  }

  #linked(event: Extract<PublicEvent, { event: 'ring' }>, at: number, { gameId, epoch }: Standing): void {
    const { members } = event;
    const before = this.#ring?.gameId === gameId ? this.#ring.members : undefined;
    if (!before) {
      this.#games++;
      this.#over = false;
      this.#out.clear();
    }
    this.#ring = { gameId, epoch, members };
    const ends = (open: Subject): boolean =>
      needsRing(open) && (open.cause !== 'return' || members.some((seat) => isReturnOf(seat, open)));
    this.#repaired = this.news.timeline.find(ends);
    this.#broken = false;
    const sentence = sentences.linked(event.epoch, members, before);
    const item = this.news.tell(before ? 'recovery' : 'note', sentence, { at, ends, ring: event });
    for (const [seat, first] of this.#dead) if (!first && members.includes(seat)) this.#dead.set(seat, item);
    const ring = { at: item.at, game: this.#games, epoch: event.epoch, members };
    this.rings.push(ring);
    bound(this.rings, MAX_RECORDS);
    this.listener.linked(ring, before !== undefined);
  }

  #endGame(at: number): void {
    this.#over = true;
    this.#missing = undefined;
    this.#dead.clear();
    this.news.timeline.end(() => true, at);
  }

  /** A cut that has broken the ring is repaired only by the next. */
  #endsWhenMended({ cause }: Subject): boolean {
    return cause === 'link' || (cause === 'cut' && !this.#broken);
  }

  #mended(sentence: sentences.Sentence, ends: (open: Subject) => boolean, reconnects: boolean): void {
    const cutOff = this.seats.filter((seat) => !this.#dead.has(seat) && this.#ring?.members.includes(seat) === false);
    this.news.tell('note', sentence, {
      ends,
      during: () => true,
      begins: reconnects ? this.#wayBack(cutOff) : undefined,
    });
  }

  /** An incident of its own, for those of these nodes that are still in the game and not yet on their way. */
  #wayBack(nodes: readonly number[]): Subject | undefined {
    const seats = nodes.filter(
      (seat) => !this.#out.has(seat) && !this.news.timeline.find((open) => isReturnOf(seat, open)),
    );
    return seats.length > 0 && this.#ring && !this.#over ? { cause: 'return', seats } : undefined;
  }

  #abandonReturn(seat: number, at: number): void {
    this.news.timeline.end((open) => isReturnOf(seat, open) && open.seats?.length === 1, at);
  }

  #isUsed(a: number, b: number): boolean {
    const members = this.#ring?.members ?? [];
    return members.some((seat, place) => linkKey(seat, members.at(place - 1) ?? seat) === linkKey(a, b));
  }

  #isNew(key: string): boolean {
    if (this.#told.has(key)) return false;
    this.#told.add(key);
    const [oldest = key] = this.#told;
    if (this.#told.size > MAX_REMEMBERED) this.#told.delete(oldest);
    return true;
  }
}
