/** Fodinha in words: its events, its table and its questions. */

import type { Seat } from '../../../core/table/game.js';
import { CARDS, cardText } from '../../../ui/words/cards.js';
import type { CardWords, Choice, Prompt } from '../../../ui/words/game-words.js';
import type { Noun, Voice } from '../../../ui/words/voice.js';
import type { Narrated } from '../../shared/manifest.js';
import { cardChoices, frenchCards, narrateCards, POINTS, yourCard } from '../../shared/words/cards.js';
import type { FodinhaEvent, FodinhaMove, FodinhaView } from '../rules/index.js';
import { guide, LIVES, REPRIEVE, rules, SIGHT } from './guide.js';
import { trickMarks } from './marks.js';

const TRICKS: Noun = { en: ['trick', 'tricks'], pt: ['vaza', 'vazas'] };

type Tally = FodinhaView['bids'];

const total = (tally: Tally): number => Object.values(tally).reduce((sum, amount) => sum + amount, 0);
const entries = (tally: Tally): [Seat, number][] => Object.entries(tally).map(([seat, n]) => [Number(seat), n]);

export function narrateFodinha(event: Narrated<FodinhaEvent>, voice: Voice, view: FodinhaView): string {
  const { t, name, count, list } = voice;
  switch (event.event) {
    case 'vira':
    case 'play':
      return narrateCards(event, frenchCards(view, voice).face, voice);
    case 'round_won':
      return narrateCancelled(view, voice) + narrateCards(event, frenchCards(view, voice).face, voice);
    case 'bid':
      return t({ en: `${name(event.seat)} bid ${event.bid}.`, pt: `${name(event.seat)} disse que faz ${event.bid}.` });
    case 'end_bid':
      return t({ en: `The bids add up to ${total(event.bids)}.`, pt: `Os palpites somam ${total(event.bids)}.` });
    case 'end_play': {
      const taken = entries(event.won).map(([seat, won]) => `${name(seat)} ${won}`);
      return t({ en: `Tricks taken: ${taken.join(', ')}.`, pt: `Vazas feitas: ${taken.join(', ')}.` });
    }
    case 'update_hp': {
      if (event.points) return narratePoints(event.lost, voice);
      const losses = entries(event.lost)
        .filter(([, lost]) => lost > 0)
        .map(([seat, lost]) => `${name(seat)} ${t({ en: 'lost', pt: 'perdeu' })} ${count(lost, LIVES)}`);
      return losses.length > 0 ? `${list(losses)}.` : t({ en: 'Nobody lost a life.', pt: 'Ninguém perdeu vida.' });
    }
    case 'tiebreak':
      return t(REPRIEVE);
    case 'hand_void':
      return t({ en: 'The hand is void, and is dealt again.', pt: 'A mão foi anulada e será dada de novo.' });
  }
}

function narratePoints(lost: Tally, { t, name, count, list }: Voice): string {
  const misses = entries(lost)
    .filter(([, points]) => points > 0)
    .map(([seat, points]) => `${name(seat)} ${t({ en: 'got', pt: 'somou' })} ${count(points, POINTS)}`);
  return misses.length > 0 ? `${list(misses)}.` : t({ en: 'Nobody missed.', pt: 'Ninguém errou.' });
}

/** Why the highest card may not have taken the last trick, for whoever sees no marks on it. */
function narrateCancelled(view: FodinhaView, voice: Voice): string {
  const plays = view.tricks.at(-1)?.plays ?? [];
  const marks = trickMarks(plays, view);
  const { face } = frenchCards(view, voice);
  const cards = plays.flatMap(({ seat, card }) =>
    card && marks.get(seat) === 'cancelled' ? cardText(face(card), voice) : [],
  );
  const named = voice.list(cards);
  return cards.length > 0 ? voice.t({ en: `Cancelled: ${named}. `, pt: `Melou: ${named}. ` }) : '';
}

export function fodinhaWords(view: FodinhaView, voice: Voice): CardWords<FodinhaMove> {
  const { t, count } = voice;
  const cards = frenchCards(view, voice);
  const bids = `${total(view.bids)}/${view.handSize}`;
  const hand = view.handsLeft === null ? view.handNumber : `${view.handNumber}/${view.handNumber + view.handsLeft}`;
  return {
    ...cards,
    facts: [
      t({ en: `Hand ${hand}`, pt: `Mão ${hand}` }),
      count(view.handSize, CARDS),
      t({ en: `bids ${bids}`, pt: `palpites ${bids}` }),
    ],
    waiting: view.turn === null ? [] : [view.turn],
    shuffling: view.phase === 'deal',
    out: view.seats.filter((seat) => !view.living.includes(seat)),
    seatFacts(seat) {
      if (!view.living.includes(seat)) return [t({ en: 'out', pt: 'fora' })];
      const score = view.rules.points ? count(view.points[seat] ?? 0, POINTS) : count(view.lives[seat] ?? 0, LIVES);
      const [bid, won] = [view.bids[seat], view.won[seat] ?? 0];
      return bid === undefined ? [score] : [score, t({ en: `bid ${bid}, took ${won}`, pt: `faz ${bid}, fez ${won}` })];
    },
    prompt(moves) {
      if (view.phase === 'bid') return bidPrompt(view, moves, voice);
      const choices = cardChoices(cards.hand(view.seat), moves, voice);
      const forced = view.sight === 'ordinary' ? undefined : moves[0];
      return { question: yourCard(voice), details: [], choices, forced };
    },
    trickMarks: (plays) => trickMarks(plays, view),
    rules: () => rules(view, voice),
    guide: () => guide(view, voice),
  };
}

function bidPrompt(
  { sight, forbiddenBid, handSize }: FodinhaView,
  moves: readonly FodinhaMove[],
  voice: Voice,
): Prompt {
  const { t, count } = voice;
  const tricks = count(handSize, TRICKS);
  const forbidden = forbiddenBid !== null && {
    en: `You bid last and may not bid ${forbiddenBid}: the bids would add up to ${tricks}.`,
    pt: `Você é o pé e não pode dizer ${forbiddenBid}: a soma fecharia em ${tricks}.`,
  };
  return {
    question: t({ en: 'How many tricks will you take?', pt: 'Quantas você faz?' }),
    details: [SIGHT[sight], forbidden].flatMap((texts) => (texts ? t(texts) : [])),
    choices: moves.flatMap((move): Choice[] =>
      move.type === 'bid' ? [{ move, key: `${move.bid}`, label: `${move.bid}`, words: [] }] : [],
    ),
  };
}
