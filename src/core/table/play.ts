import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import {
  type Deal,
  draw,
  Foul,
  makeDeal,
  type Part,
  type Protocol,
  type PublicKeys,
  type Round,
  type Self,
} from '../dealing/index.js';
import { inOwnWords, type Reason } from '../reasons.js';
import type { Claim } from './audit.js';
import { assertGameEvents, type GameEvent, type TableEvent } from './events.js';
import type { Act, Card, Game, Input, Known, Need, Seat, SeatView, Slot, Step } from './game.js';
import type { Message, MessageOf, StepMessage } from './messages.js';
import type { TableSettings } from './settings.js';

export interface PlayOptions {
  game: Game;
  settings: TableSettings;
  keys: ReadonlyMap<Seat, PublicKeys>;
  self: Self | undefined;
  /** The log's digest so far. */
  digest(): string;
  emit(event: TableEvent): void;
}

/** What the game waits for. */
export type Wait =
  | { kind: 'move'; seats: readonly Seat[] }
  | { kind: 'announce'; says: Act; log: string; input: Input }
  | { kind: 'round'; round: Round; parts: Map<Seat, Part>; protocol: Protocol<Input> }
  | { kind: 'over'; winners: readonly Seat[] }
  | { kind: 'foul'; foul: Foul };

const NOTHING: Known = new Map();
/** A view with a `hand` of cards, from which the `hand` event is made. */
const holdingSchema = z.object({ hand: z.array(z.object({ card: z.string().nullable() })).min(1) });

/** Drives one game: turns each of its needs into entries to wait for, and checks those entries when they come. */
export class Play {
  /** Grows whenever the game starts to wait for something else. */
  step = 0;
  wait: Wait = { kind: 'move', seats: [] };
  /** Kept for the audit; without one, only the last. */
  readonly deals: Deal[] = [];
  readonly claims: Claim[] = [];
  /** For each node, the number of the last deal in which it has played a part. */
  readonly #lastDeals = new Map<Seat, number>();
  readonly #game: Game;
  readonly #seats: readonly Seat[];
  #state: unknown;
  /** What each seat on this node can read. Replaced, never changed, since views are made later. */
  #visible: ReadonlyMap<Seat, Known> = new Map();
  #draws = 0;

  constructor(private readonly options: PlayOptions) {
    const { game } = options;
    const { game: name, rules, seats, dealer } = options.settings;
    if (name !== game.name) throw new Error(`a table of ${JSON.stringify(name)} was given the rules of ${game.name}`);
    this.#game = game;
    this.#seats = seats.map(({ id }) => id);
    this.#state = game.start({ seats: this.#seats, dealer, rules: game.rules.parse(rules) });
    this.#next(undefined);
  }

  get deal(): Deal | undefined {
    return this.deals.at(-1);
  }

  /** An honest node disputes a deal at once, and goes on to no other. */
  mayDispute(node: Seat, deal: number): boolean {
    return deal <= (this.deal?.order.number ?? 0) && deal >= (this.#lastDeals.get(node) ?? 0);
  }

  playedBy(seat: Seat): Seat | null {
    return this.#game.playedBy(this.#state, seat);
  }

  /** The seat's view as it is now, worked out only if asked for. */
  snapshot(seat: Seat): () => SeatView {
    const state = this.#state;
    const known = this.#visible.get(seat) ?? NOTHING;
    return () => this.#game.view(state, seat, known);
  }

  moves(seat: Seat): readonly Act[] {
    return this.#game.moves(this.#state, seat, this.#visible.get(seat) ?? NOTHING);
  }

  /** The entry for one of `moves`. */
  moveMessage(seat: Seat, move: Act): Message {
    const { self } = this.options;
    const need = this.#game.need(this.#after({ kind: 'move', seat, move }).state);
    const first = need.kind === 'open' ? this.deal?.open(need.slots, self?.node).next() : undefined;
    const duty = first?.done === false ? first.value.duties.find(({ node }) => node === self?.node) : undefined;
    const open = self && duty?.write(self.root);
    return { type: 'move', step: this.step, seat, move: { ...move }, ...(open && { open }) };
  }

  /** Whether this node owes an entry that takes no player. */
  get owes(): boolean {
    const { wait } = this;
    const self = this.options.self?.node;
    if (wait.kind === 'announce') return this.#baton === self;
    return wait.kind === 'round' && wait.round.duties.some(({ node }) => node === self && !wait.parts.has(node));
  }

  /** That entry; undefined if another node's part has made it impossible. */
  owed(): Message | undefined {
    const { wait, step } = this;
    const { self } = this.options;
    if (wait.kind === 'announce') return { type: 'announce', step, says: { ...wait.says }, log: wait.log };
    if (wait.kind !== 'round' || self === undefined) return undefined;
    const part = wait.round.duties.find(({ node }) => node === self.node)?.write(self.root);
    return part && { type: wait.round.type, step, part };
  }

  /** Applies an entry. True unless it was stale. */
  answer(from: Seat, message: StepMessage): boolean {
    if (message.step < this.step) return false;
    this.#lastDeals.set(from, this.deal?.order.number ?? 0);
    if (message.step > this.step) this.#blame(from, { code: 'early_step' });
    else if (message.type === 'move') this.#move(from, message);
    else if (message.type === 'announce') this.#announce(from, message);
    else this.#contribute(from, message.type, message.part);
    return true;
  }

  leave(seat: Seat, reason: 'left' | 'absent'): void {
    this.#apply({ kind: 'leave', seat, reason });
  }

  get #baton(): Seat | null {
    return this.playedBy(this.#game.dealer(this.#state));
  }

  #move(from: Seat, { seat, move: wanted, open }: MessageOf<'move'>): void {
    if (!this.#seats.includes(seat) || this.playedBy(seat) !== from) {
      this.#blame(from, { code: 'foreign_seat' });
      return;
    }
    const inTurn = this.wait.kind === 'move' && this.wait.seats.includes(seat);
    const move = inTurn && this.#game.moves(this.#state, seat).find((legal) => isDeepStrictEqual(legal, wanted));
    if (!move) {
      this.#blame(from, { code: inTurn ? 'illegal_move' : 'move_out_of_turn' });
      return;
    }
    const { deal } = this;
    const [game, state] = [this.#game, this.#state];
    if (deal?.audit && game.isClaim?.(move))
      this.claims.push({ node: from, deal, move, legal: (cards) => game.moves(state, seat, cards) });
    this.#apply({ kind: 'move', seat, move }, from);
    if (open) this.#contribute(from, 'open', open);
  }

  #announce(from: Seat, { says, log }: MessageOf<'announce'>): void {
    const { wait } = this;
    if (wait.kind !== 'announce' || from !== this.#baton) this.#blame(from, { code: 'announcement_out_of_turn' });
    // Where entries are not signed, a relay may have changed one, and the dealer be telling the truth of its own log.
    else if (log !== wait.log && this.options.settings.dealing !== 'fair') this.#blame(null, { code: 'logs_differ' });
    else if (log !== wait.log || !isDeepStrictEqual(says, wait.says))
      this.#blame(from, { code: 'false_announcement', type: wait.says.type });
    else this.#apply(wait.input);
  }

  #contribute(from: Seat, type: Round['type'], part: Part): void {
    const { wait } = this;
    const duty =
      wait.kind === 'round' && wait.round.type === type && wait.round.duties.find(({ node }) => node === from);
    if (!duty || wait.parts.has(from)) this.#blame(from, { code: 'part_out_of_turn', type });
    else if (!duty.fits(part))
      this.#blame(from, type === 'open' ? { code: 'false_card' } : { code: 'false_part', type });
    else {
      if (type === 'shuffle') this.options.emit({ event: 'shuffle', dealer: this.#game.dealer(this.#state) });
      wait.parts.set(from, part);
      if (wait.parts.size === wait.round.duties.length) this.#resume(wait.protocol, wait.parts);
    }
  }

  #after(input: Input): Step<unknown, GameEvent> {
    const { state, events } = this.#game.apply(this.#state, input);
    assertGameEvents(events, this.#game.name);
    return { state, events };
  }

  #apply(input: Input, mover?: Seat): void {
    const { emit, self } = this.options;
    if (input.kind === 'dealt' || input.kind === 'shown') this.#reveal(this.#game.need(this.#state));
    const { state, events } = this.#after(input);
    this.#state = state;
    if (input.kind === 'dealt') {
      emit({ event: 'end_shuffle', dealer: this.#game.dealer(state) });
      const hand = self && this.playedBy(self.node) === self.node && this.handEvent(self.node);
      if (hand) emit(hand);
    }
    for (const event of events) emit(event);
    this.#next(mover);
  }

  handEvent(seat: Seat): TableEvent | undefined {
    const holding = holdingSchema.safeParse(this.snapshot(seat)()).data;
    return holding && { event: 'hand', cards: holding.hand.map(({ card }) => card) };
  }

  /** A node that runs a stand-in reads both seats' cards, but each seat's view gets only its own. */
  #reveal(need: Need): void {
    const visible = new Map(need.kind === 'deal' ? [] : this.#visible);
    for (const [slot, seats] of seatReaders(need)) {
      const card = this.deal?.known.get(slot);
      if (card === undefined) continue;
      for (const seat of seats) {
        if (this.playedBy(seat) !== this.options.self?.node) continue;
        visible.set(seat, new Map<Slot, Card>(visible.get(seat)).set(slot, card));
      }
    }
    this.#visible = visible;
  }

  #next(mover: Seat | undefined): void {
    const need = this.#game.need(this.#state);
    if (need.kind === 'move' || need.kind === 'over') this.#await(need);
    else if (need.kind === 'announce') this.#awaitAnnouncement(need.announcement, { kind: 'announced' });
    else if (need.kind === 'cheat')
      this.#blame(this.playedBy(need.seat) ?? need.seat, inOwnWords(need.reason, need.words));
    else this.#resume(this.#protocolFor(need, mover), new Map());
  }

  *#protocolFor(need: Need & { kind: 'deal' | 'show' | 'open' | 'draw' }, mover?: Seat): Protocol<Input> {
    if (need.kind === 'draw') {
      const values = yield* draw(++this.#draws, this.#nodes, need.bounds);
      return values instanceof Foul ? values : { kind: 'drawn', values };
    }
    const readers = new Map([...seatReaders(need)].map(([slot, seats]) => [slot, this.#nodesOf(seats)]));
    if (need.kind === 'deal') {
      const { settings, keys, self } = this.options;
      const number = (this.deal?.order.number ?? 0) + 1;
      const deal = makeDeal(settings.dealing, { number, deck: need.deck, nodes: this.#nodes, readers, keys, self });
      if (deal.audit === undefined) this.deals.length = 0;
      this.deals.push(deal);
      return (yield* deal.shuffle()) ?? { kind: 'dealt' };
    }
    if (this.deal === undefined) throw new Error(`the game needs to ${need.kind} a card before any deal`);
    if (need.kind === 'show') return (yield* this.deal.show(readers)) ?? { kind: 'shown' };
    const cards = yield* this.deal.open(need.slots, mover);
    return cards instanceof Foul ? cards : { kind: 'opened', cards };
  }

  #resume(protocol: Protocol<Input>, parts: ReadonlyMap<Seat, Part>): void {
    const { done, value } = protocol.next(parts);
    if (!done) this.#await({ kind: 'round', round: value, parts: new Map(), protocol });
    else if (value instanceof Foul) this.#await({ kind: 'foul', foul: value });
    else if (value.kind === 'dealt') this.#awaitAnnouncement({ type: 'end_shuffle' }, value);
    else this.#apply(value);
  }

  /** The nodes still playing, from the baton's on. */
  get #nodes(): Seat[] {
    const nodes = this.#seats.filter((seat) => this.playedBy(seat) === seat);
    const first = nodes.indexOf(this.#baton ?? -1);
    return [...nodes.slice(first), ...nodes.slice(0, first)];
  }

  #nodesOf(seats: readonly Seat[]): Seat[] {
    return seats.flatMap((seat) => this.playedBy(seat) ?? []);
  }

  #awaitAnnouncement(says: Act, input: Input): void {
    this.#await({ kind: 'announce', says, log: this.options.digest().slice(0, 16), input });
  }

  #blame(node: Seat | null, reason: Reason): void {
    this.#await({ kind: 'foul', foul: new Foul(node, reason) });
  }

  #await(wait: Wait): void {
    this.step++;
    this.wait = wait;
  }
}

/** The seats that a need lets read each slot. */
function seatReaders(need: Need): Map<Slot, readonly Seat[]> {
  if (need.kind === 'deal') return new Map(need.readers.entries());
  const readers = new Map<Slot, readonly Seat[]>();
  if (need.kind === 'show')
    for (const { slot, to } of need.shows) readers.set(slot, [...(readers.get(slot) ?? []), ...to]);
  return readers;
}
