// A view of Argentine truco in the terms that the bots of both trucos share.

import type { Signal, Whisper } from '../../../bots/bot.js';
import { seatsFrom } from '../../../core/table/seat-order.js';
import { listening, type Option, type Position, type Word } from '../../shared/bots/position.js';
import { signalOf } from '../../shared/bots/signals.js';
import { levelsOf } from '../../shared/bots/tricks.js';
import { TRUCO_CALLS } from '../rules/calls.js';
import { DECK, power } from '../rules/deck.js';
import type { ArgentinoMove, ArgentinoView } from '../rules/index.js';

const LEVELS = levelsOf(DECK.map(power));
/** The least count that is worth the signal "I have tantos". */
export const SIGNALLED_TANTOS = 28;

export const argentinoPosition = (view: ArgentinoView, whispers: readonly Whisper<ArgentinoView>[] = []): Position =>
  listening(positionOf, view, whispers);

/** The points that each team lacks to win. */
export function lackingIn({ lacking, me }: Position): { ours: number; theirs: number } {
  return { ours: lacking[me & 1] ?? 0, theirs: lacking[(me & 1) ^ 1] ?? 0 };
}

/** The moves that bear on the tricks or on their stake. The others are about the envido or the flor. */
export function argentinoOptions(view: ArgentinoView, moves: readonly ArgentinoMove[]): Option<ArgentinoMove>[] {
  if (view.asks !== 'card' && view.asks !== 'truco') return [];
  return moves.flatMap((move): Option<ArgentinoMove>[] => {
    if (move.type === 'play') {
      return [
        { move, does: { card: view.hand.find(({ slot }) => slot === move.slot)?.card ?? null, faceDown: false } },
      ];
    }
    const call = move.type === 'call' ? move.call : undefined;
    if (call === 'quiero' || call === 'no quiero') return [{ move, does: call === 'quiero' ? 'accept' : 'run' }];
    if (call === 'irse al mazo') return [{ move, does: 'give_up' }];
    return TRUCO_CALLS.some((raise) => raise === call) ? [{ move, does: 'raise' }] : [];
  });
}

export function argentinoSignal(view: ArgentinoView): Signal | undefined {
  if (view.asks === null || view.hand.length < 3) return undefined;
  return signalOf(
    positionOf(view),
    !view.bet && view.flor === null && (view.tantos ?? 0) >= SIGNALLED_TANTOS ? '#tantos' : undefined,
  );
}

function positionOf(view: ArgentinoView): Position {
  const seats = seatsFrom(view.seats, view.mano);
  const plays = [...view.tricks.flatMap((trick) => trick.plays), ...view.trick];
  const own = [...view.hand, ...plays.filter(({ seat }) => seat === view.seat)];
  const ours = seats.filter((seat) => seat !== view.seat && view.teams[seat] === view.teams[view.seat]);
  return {
    id: `${view.mano}/${own.map(({ card }) => card).sort()}`,
    shape: { places: seats.length, tiesFavourMano: true, senior: null },
    seats,
    me: seats.indexOf(view.seat),
    deck: DECK,
    levels: LEVELS,
    vira: null,
    hands: seats.map((seat) => view.hands[seat] ?? []),
    plays,
    words: wordsOf(view, seats.indexOf(view.truco.caller ?? view.mano)),
    rung: view.truco.stake - 1,
    undecided: view.asks === 'truco' ? view.waiting.map((seat) => seats.indexOf(seat)) : null,
    partners: ours.filter((seat) => view.playedBy[seat] === seat),
    signals: [],
    hasManilhas: false,
    lacking: seats.slice(0, 2).map((seat) => view.rules.target - (view.score[seat] ?? 0)),
    stakes: [1, 2, 3, 4],
    specialHand: false,
    noRaises: false,
    mayCounter: true,
    mayHide: false,
    showdown: false,
  };
}

/** The view has only the stake and the last caller. The teams raised in turn, and each raise but the last was accepted. */
function wordsOf({ truco: { stake, pending }, seats }: ArgentinoView, caller: number): Word[] {
  const raises = stake - (pending ? 0 : 1);
  const by = (team: number): Omit<Word, 'said'> => ({ team, place: seats.length === 2 ? team : null });
  const words = Array.from({ length: raises }, (_, raise): Word[] => {
    const team = (caller + raises - 1 - raise) % 2;
    return [
      raise === raises - 1 ? { said: 'raise', team, place: caller } : { said: 'raise', ...by(team) },
      { said: 'accept', ...by(team ^ 1) },
    ];
  }).flat();
  return pending ? words.slice(0, -1) : words;
}
