/**
 * The order of the game ring's messages, on top of the rules of `fodinha-classic`. `next` gives the message that is due.
 * The dealer sends it, the other stations follow the game with it, and the marker compares a student's with it.
 */

import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Card, Input, Known, Seat } from '../../../core/table/game.js';
import { seatsFrom } from '../../../core/table/seat-order.js';
import { apply } from '../../../games/fodinha/rules/apply.js';
import { moves } from '../../../games/fodinha/rules/needs.js';
import { FODINHA_PRESETS } from '../../../games/fodinha/rules/rules.js';
import {
  type FodinhaEvent,
  type FodinhaMove,
  type FodinhaState,
  firstHand,
  freshHand,
  type Tally,
  tricksWon,
  trickTaker,
} from '../../../games/fodinha/rules/state.js';
import { type FodinhaView, view } from '../../../games/fodinha/rules/view.js';
import { makeDeck } from '../../../games/shared/rules/cards.js';
import type { Body, Message, Payload } from './message.js';

export const GAME_NAME = 'fodinha-classic';

/** The seats are numbered from 0, in ring order. */
export interface GameSettings {
  readonly seats: number;
  readonly dealer: Seat;
  readonly lives: number;
  readonly maxCards: number;
}

export interface Table {
  readonly game: FodinhaState;
  /** The baton's holder. It may be out of the game, if no living seat would take the baton. */
  readonly holder: Seat;
  /** This hand's cards as far as they are dealt, by slot. */
  readonly cards: readonly Card[];
  /** The latest message, as it was started. */
  readonly last: Body | undefined;
}

/** What the dealer learnt from the latest message, and the cards that it gives if a `shuffle` is due. */
export interface Choices {
  readonly bid?: unknown;
  readonly card?: unknown;
  readonly batonTaken?: boolean;
  deal(size: number, undealt: readonly Card[], seat: Seat): readonly Card[];
}

export interface Step {
  readonly table: Table;
  readonly body: Body;
  /** What this message makes known, each with the game just after it. */
  readonly news: readonly { readonly event: FodinhaEvent; readonly game: FodinhaState }[];
}

export function openTable({ seats, dealer, lives, maxCards }: GameSettings): Table {
  const preset = FODINHA_PRESETS.find(({ name }) => name === GAME_NAME);
  if (!preset) throw new Error(`there is no preset named ${GAME_NAME}`);
  const rules = { ...preset.defaults, lives, maxCards };
  const game = firstHand(preset, { seats: Array.from({ length: seats }, (_, seat) => seat), dealer, rules });
  return { game, holder: dealer, cards: [], last: undefined };
}

export const isOver = ({ game }: Table): boolean => game.phase.name === 'over';

export function handOf({ game, cards }: Table, seat: Seat): Card[] {
  return (game.holdings[seat] ?? []).flatMap((slot) => cards[slot] ?? []);
}

/** Every card passes every station in the clear, but a player is shown only its own. */
export function viewOf({ game, cards }: Table, seat: Seat): FodinhaView {
  const known: Known = new Map((game.holdings[seat] ?? []).map((slot) => [slot, cards[slot] ?? '']));
  return view(game, seat, known);
}

export const movesOf = ({ game }: Table, seat: Seat): FodinhaMove[] => moves(game, seat);

/** A move as the addressee writes it into `play`. */
export function answerFor({ cards }: Table, move: FodinhaMove): Payload {
  return move.type === 'bid' ? { bid: move.bid } : { card: cards[move.slot] };
}

/** The move that an answer names, if it is a legal one. */
export function moveFor(
  table: Table,
  seat: Seat,
  { bid, card }: Pick<Choices, 'bid' | 'card'>,
): FodinhaMove | undefined {
  return movesOf(table, seat).find((move) =>
    move.type === 'bid' ? move.bid === bid : table.cards[move.slot] === card,
  );
}

/** What the dealer takes from its own message when that is back. */
export function answersIn({ play, confirm }: Message): Omit<Choices, 'deal'> {
  return confirm ? { bid: play.bid, card: play.card, batonTaken: true } : {};
}

/** What a message shows of the choices before it, to one who did not see the latest answer. */
export function choicesBehind({ last }: Table, { play, owner }: Message): Choices {
  return {
    bid: Array.isArray(play.bids) ? play.bids[last?.dest ?? -1] : undefined,
    card: play.card,
    batonTaken: owner === last?.dest,
    deal(size, undealt) {
      const given = z.array(z.string()).safeParse(play.cards).data ?? [];
      const sound = given.length === size && undealt.filter((card) => given.includes(card)).length === size;
      return sound ? given : undealt.slice(0, size);
    },
  };
}

/** The message after `table.last`. The game must not be over. */
export function next(table: Table, choices: Choices): Step {
  let { game, holder, cards } = table;
  const { last } = table;
  const news: { event: FodinhaEvent; game: FodinhaState }[] = [];
  const feed = (input: Input<FodinhaMove>): void => {
    const { state, events } = apply(game, input);
    game = state;
    news.push(...events.map((event) => ({ event, game: state })));
  };
  const send = (type: string, dest: Seat | null, play: Payload): Step => {
    const body = { dest, type, play };
    return { table: { game, holder, cards, last: body }, body, news };
  };
  const bySeat = <Value>(values: Readonly<Record<Seat, Value>>): (Value | null)[] =>
    game.seats.map((seat) => values[seat] ?? null);

  if (last?.type === 'update_hp') {
    if (last.dest !== null && choices.batonTaken) holder = last.dest;
    else {
      const others = seatsFrom(game.seats, holder).filter((seat) => seat !== holder && game.living.includes(seat));
      const candidate = others[last.dest === null ? 0 : others.indexOf(last.dest) + 1];
      if (candidate !== undefined) return send('update_hp', candidate, last.play);
    }
    game = freshHand({ ...game, dealer: holder });
    cards = [];
  } else if (last?.dest != null && last.type !== 'shuffle') {
    // For a seat that gave no legal answer, the dealer bids 1 or plays its first card, so that no game waits for ever.
    const seat = last.dest;
    const move = moveFor(table, seat, choices) ?? movesOf(table, seat)[0];
    if (!move) throw new Error(`seat ${seat} has no move`);
    feed({ kind: 'move', seat, move });
    if (move.type === 'play') {
      const card = cards[move.slot] ?? '';
      feed({ kind: 'opened', cards: new Map([[move.slot, card]]) });
      return send('ack_play', null, { seat, card });
    }
  }

  const { phase } = game;
  const announce = (play: Payload): Step => {
    feed({ kind: 'announced' });
    return send(phase.name, null, play);
  };
  switch (phase.name) {
    case 'deal': {
      const seat = game.living[cards.length / game.handSize];
      if (seat === undefined) {
        feed({ kind: 'dealt' });
        return send('end_shuffle', null, { size: game.handSize });
      }
      const undealt = makeDeck(game.preset.ranks).filter((card) => !cards.includes(card));
      const dealt = choices.deal(game.handSize, undealt, seat);
      cards = [...cards, ...dealt];
      return send('shuffle', seat, { cards: dealt });
    }
    case 'bid':
      return send('bid', phase.seat, { bids: bySeat(game.bids), bid: null });
    case 'play': {
      const trick = bySeat(Object.fromEntries(game.trick.map(({ seat, card }) => [seat, card])));
      return send('play', phase.seat, { trick, card: null });
    }
    case 'end_bid':
      return announce({ bids: bySeat(game.bids) });
    case 'round_won':
      return announce({ seat: trickTaker(game) });
    case 'end_play':
      return announce({ won: bySeat(tricksWon(game)) });
    case 'update_hp': {
      feed({ kind: 'announced' });
      const over = game.phase.name === 'over';
      const coming = over ? { size: 0, growing: false } : { size: game.handSize, growing: game.growing };
      return send('update_hp', null, { lives: bySeat(game.lives), winners: over ? game.living : [], ...coming });
    }
    default:
      throw new Error(`no message is due during "${phase.name}"`);
  }
}

/** Whether `message` says what `body` does. Keys that the specification lacks do not count. */
function says(message: Body, { type, dest, play }: Body): boolean {
  const same = Object.entries(play).every(([key, value]) => isDeepStrictEqual(message.play[key], value));
  return same && message.type === type && message.dest === dest;
}

/** The step that another dealer's message takes, and whether that is the one due. */
export function follow(table: Table, message: Message): { step: Step; fits: boolean } {
  // A station may miss an offer of the baton, so the first `shuffle` says who has it.
  const dealing = table.last?.type === 'update_hp' || table.last === undefined;
  const offered = { dest: message.owner, type: 'update_hp', play: {} };
  const from = dealing ? { ...table, last: offered } : table;
  const step = next(from, choicesBehind(from, message));
  // A station after the addressee sees the question with its answer.
  const blank = message.type === 'bid' ? { bid: null } : message.type === 'play' ? { card: null } : {};
  return { step, fits: says({ ...message, play: { ...message.play, ...blank } }, step.body) };
}

/** The dealer is trusted: the table as its `update_hp` gives it, whatever came before. Undefined if that is no score. */
export function scoredAs(table: Table, message: Message): Step | undefined {
  const { seats } = table.game;
  const { data } = z
    .object({
      lives: z.array(z.int().min(0).max(99)).length(seats.length),
      winners: z.array(z.int().min(0).lt(seats.length)),
      size: z.int().min(0).max(26),
      growing: z.boolean(),
    })
    .safeParse(message.play);
  if (!data) return undefined;
  const { winners, size: handSize, growing } = data;
  const lives: Tally = Object.fromEntries(data.lives.entries());
  const living = winners.length > 0 ? winners : seats.filter((seat) => lives[seat] !== 0);
  const dealable = handSize > 0 && handSize * living.length <= makeDeck(table.game.preset.ranks).length;
  if (winners.length === 0 && (living.length < 2 || !dealable)) return undefined;
  const hand = freshHand({ ...table.game, lives, living, handSize, growing, handNumber: table.game.handNumber + 1 });
  const game: FodinhaState = winners.length > 0 ? { ...hand, phase: { name: 'over' } } : hand;
  const before = table.game;
  const lost = Object.fromEntries(before.living.map((seat) => [seat, (before.lives[seat] ?? 0) - (lives[seat] ?? 0)]));
  const out = before.living.filter((seat) => !living.includes(seat));
  const events: FodinhaEvent[] = [
    { event: 'update_hp', lives, lost },
    ...out.map((seat): FodinhaEvent => ({ event: 'eliminated', seat, reason: 'lives' })),
  ];
  const body = { dest: null, type: 'update_hp', play: data };
  return {
    table: { game, holder: message.owner, cards: [], last: body },
    body,
    news: events.map((event) => ({ event, game })),
  };
}
