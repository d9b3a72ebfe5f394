import type { FodinhaEvent, FodinhaView } from '../../games/fodinha/index.js';
import type { Seat } from '../../games/game.js';
import type { Move } from '../../games/index.js';
import { CARDS, cardChoices, frenchCards, rankingRule, yourCard } from './cards.js';
import type { CardWords, Choice, Prompt } from './game-words.js';
import type { Noun, Texts, Voice } from './voice.js';

const LIVES: Noun = { en: ['life', 'lives'], pt: ['vida', 'vidas'] };
const TRICKS: Noun = { en: ['trick', 'tricks'], pt: ['vaza', 'vazas'] };

type OwnEvent = Extract<FodinhaEvent, { event: 'bid' | 'end_bid' | 'end_play' | 'update_hp' | 'hand_void' }>;
type Tally = FodinhaView['bids'];

const total = (tally: Tally): number => Object.values(tally).reduce((sum, amount) => sum + amount, 0);
const entries = (tally: Tally): [Seat, number][] => Object.entries(tally).map(([seat, n]) => [Number(seat), n]);

export function narrateFodinha(event: OwnEvent, { t, name, count, list }: Voice): string {
  switch (event.event) {
    case 'bid':
      return t({ en: `${name(event.seat)} bid ${event.bid}.`, pt: `${name(event.seat)} disse que faz ${event.bid}.` });
    case 'end_bid':
      return t({ en: `The bids add up to ${total(event.bids)}.`, pt: `Os palpites somam ${total(event.bids)}.` });
    case 'end_play': {
      const taken = entries(event.won).map(([seat, won]) => `${name(seat)} ${won}`);
      return t({ en: `Tricks taken: ${taken.join(', ')}.`, pt: `Vazas feitas: ${taken.join(', ')}.` });
    }
    case 'update_hp': {
      const losses = entries(event.lost)
        .filter(([, lost]) => lost > 0)
        .map(([seat, lost]) => `${name(seat)} ${t({ en: 'lost', pt: 'perdeu' })} ${count(lost, LIVES)}`);
      return losses.length > 0 ? `${list(losses)}.` : t({ en: 'Nobody lost a life.', pt: 'Ninguém perdeu vida.' });
    }
    case 'hand_void':
      return t({ en: 'The hand is void, and is dealt again.', pt: 'A mão foi anulada e será dada de novo.' });
  }
}

export function fodinhaWords(view: FodinhaView, voice: Voice): CardWords {
  const { t, count } = voice;
  const cards = frenchCards(view, voice);
  const bids = `${total(view.bids)}/${view.handSize}`;
  return {
    ...cards,
    facts: [
      t({ en: `Hand ${view.handNumber}`, pt: `Mão ${view.handNumber}` }),
      count(view.handSize, CARDS),
      t({ en: `bids ${bids}`, pt: `palpites ${bids}` }),
    ],
    secrets: [],
    waiting: view.turn === null ? [] : [view.turn],
    partners: [],
    out: view.seats.filter((seat) => !view.living.includes(seat)),
    signals: [],
    seatFacts(seat) {
      if (!view.living.includes(seat)) return [t({ en: 'out', pt: 'fora' })];
      const [lives, bid, won] = [count(view.lives[seat] ?? 0, LIVES), view.bids[seat], view.won[seat] ?? 0];
      return bid === undefined ? [lives] : [lives, t({ en: `bid ${bid}, took ${won}`, pt: `faz ${bid}, fez ${won}` })];
    },
    prompt(moves) {
      if (view.phase === 'bid') return bidPrompt(view, moves, voice);
      return { question: yourCard(voice), details: [], choices: cardChoices(cards.hand(view.seat), moves, voice) };
    },
    rules: () => rules(view, voice),
  };
}

const SIGHT: Readonly<Record<FodinhaView['sight'], Texts | null>> = {
  forehead: {
    en: 'With one card, you see every card but your own.',
    pt: 'Com uma carta, ela vai na testa: você vê todas, menos a sua.',
  },
  blind: { en: 'With one card, nobody sees any.', pt: 'Com uma carta, ninguém vê nenhuma.' },
  ordinary: null,
};

function bidPrompt({ sight, forbiddenBid, handSize }: FodinhaView, moves: readonly Move[], voice: Voice): Prompt {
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

const TIES: Readonly<Record<FodinhaView['rules']['ties'], Texts>> = {
  cancel: { en: 'Equal cards cancel each other.', pt: 'Cartas iguais melam: uma anula a outra.' },
  draw: { en: 'If the highest cards are equal, nobody takes it.', pt: 'Se as maiores empatam, ninguém leva.' },
  suit: { en: 'Equal cards go by suit: ♦ ♠ ♥ ♣.', pt: 'No empate vale o naipe: ♦ ♠ ♥ ♣.' },
};

function rules(view: FodinhaView, voice: Voice): string[] {
  const { t, count } = voice;
  const { lives, penalty, ties, lastBidderRule, zeroBid, oneCard } = view.rules;
  const paragraphs: (Texts | false | null)[] = [
    {
      en: `Bid how many tricks you will take, then take exactly that many. Everyone starts with ${count(lives, LIVES)}, and the last one alive wins.`,
      pt: `Diga quantas vazas você faz, e faça exatamente essas. Cada um começa com ${count(lives, LIVES)}, e vence quem sobrar.`,
    },
    penalty === 'one'
      ? { en: 'A missed bid costs one life.', pt: 'Errar o palpite custa uma vida.' }
      : { en: 'Each trick over or under your bid costs a life.', pt: 'Cada vaza a mais ou a menos custa uma vida.' },
    {
      en: `Play any card: the highest takes the trick and leads the next. ${TIES[ties].en}`,
      pt: `Jogue qualquer carta: a maior leva a vaza e torna. ${TIES[ties].pt}`,
    },
    lastBidderRule && {
      en: 'The last bidder may not make the bids add up to the number of tricks, except with one card.',
      pt: 'O pé não pode fechar a soma dos palpites no número de vazas, salvo com uma carta.',
    },
    !zeroBid && { en: 'The lowest bid is 1.', pt: 'O menor palpite é 1.' },
    SIGHT[oneCard],
  ];
  const hasVira = view.game === 'fodinha';
  return [
    ...paragraphs.flatMap((texts) => (texts ? t(texts) : [])),
    rankingRule(view, hasVira ? 'vira' : 'none', voice),
  ];
}
