import { TRUCO_CALLS } from '../../games/argentino/calls.js';
import { DECK, power } from '../../games/argentino/deck.js';
import type { ArgentinoMove, ArgentinoView } from '../../games/argentino/index.js';
import { seatsFrom } from '../../games/seat-order.js';
import type { Bot } from '../bot.js';
import type { Position, Word } from '../truco/position.js';
import { Thinking } from '../truco/thinking.js';
import { bestReply, envidoHint } from './envido.js';
import { argentinoHeuristic } from './heuristic.js';

const LEVELS = DECK.map((card) => 1 + power(card));

/** `search` for one seat of Argentine truco. It leaves the flor to `heuristic`. */
export function argentinoSearch(): Bot<ArgentinoView, ArgentinoMove> {
  const thinking = new Thinking();
  return (view, moves, random) => {
    const { asks, bet } = view;
    if (asks === 'flor' || asks === 'tantos' || (asks === 'bet' && bet?.kind === 'flor')) {
      return argentinoHeuristic(view, moves, random);
    }
    const plain = argentinoPosition(view);
    const position = { ...plain, hint: envidoHint(view, plain) };
    const offered = moves.flatMap((move) => (move.type === 'call' ? [move.call] : []));

    if (asks === 'bet' || offered.includes('envido')) {
      const theyMayOpen = asks === 'card' && position.me < position.seats.length - 1;
      const reply = bestReply(position, thinking.imagine(position, random), bet?.chain ?? [], theyMayOpen);
      if (reply !== 'pass') return { type: 'call', call: reply };
      if (asks === 'bet') return { type: 'call', call: 'no quiero' };
    }
    const raise = TRUCO_CALLS.find((call) => offered.includes(call));
    const undecided = asks === 'truco' ? view.waiting.map((seat) => position.seats.indexOf(seat)) : null;
    const decision = thinking.decide(position, { undecided, mayRaise: raise !== undefined }, random);
    if (typeof decision !== 'string') return { type: 'play', slot: decision.slot };
    return { type: 'call', call: decision === 'run' ? 'no quiero' : (decision === 'raise' && raise) || 'quiero' };
  };
}

export function argentinoPosition(view: ArgentinoView): Position {
  const seats = seatsFrom(view.seats, view.mano);
  const plays = [...view.tricks.flatMap((trick) => trick.plays), ...view.trick];
  const own = [...view.hand, ...plays.filter(({ seat }) => seat === view.seat)];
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
