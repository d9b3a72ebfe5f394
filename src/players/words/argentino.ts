/** The calls stay in Spanish, as they do at any table. */

import { paysAccepted, paysDeclined, TRUCO_CALLS } from '../../games/argentino/calls.js';
import { power } from '../../games/argentino/deck.js';
import type { ArgentinoEvent, ArgentinoView, Call } from '../../games/argentino/index.js';
import { rankOf, suitOf } from '../../games/cards.js';
import type { Card } from '../../games/game.js';
import type { Move } from '../../games/index.js';
import { seatsFrom } from '../../games/seat-order.js';
import { cardChoices, cardText, type Face, POINTS, type Suit, sortedHand, yourCard } from './cards.js';
import type { CardWords, Choice, HandCard, Prompt } from './game-words.js';
import { orderDetail, scoreFact, stakeDetail, teamWords, trickFacts } from './teams.js';
import type { Texts, Voice } from './voice.js';

type OwnEvent = Extract<ArgentinoEvent, { event: 'call' | 'tantos' | 'bet_won' | 'proof' }>;

const BASTO = { suit: 'basto', symbol: '¶' } as const;
const OTHER_SUITS: Readonly<Record<string, { suit: Suit; symbol: string }>> = {
  o: { suit: 'oro', symbol: '●' },
  e: { suit: 'espada', symbol: '†' },
  c: { suit: 'copa', symbol: 'Y' },
};

function spanishFace(card: Card): Face {
  const rank = rankOf(card);
  const { suit, symbol } = OTHER_SUITS[suitOf(card)] ?? BASTO;
  const [short, name] = [`${rank} ${suit}`, `${rank} de ${suit}`];
  return { card, rank, suit, symbol, caption: suit, short, name, manilha: power(card) >= power('7o') };
}

export function narrateArgentino(event: OwnEvent, voice: Voice): string {
  const { t, name, names, count, list } = voice;
  switch (event.event) {
    case 'call':
      return `${name(event.seat)}: ¡${event.call}!`;
    case 'tantos':
      return t({
        en: `${name(event.seat)} declared ${event.tantos}.`,
        pt: `${name(event.seat)} cantou ${event.tantos}.`,
      });
    case 'bet_won': {
      const [who, points] = [names(event.winners), count(event.points, POINTS)];
      const how = event.tantos === null ? '' : t({ en: ` with ${event.tantos}`, pt: ` com ${event.tantos}` });
      const bet = event.bet === 'flor' ? 'Flor' : 'Envido';
      return t({ en: `${bet} to ${who}${how}: ${points}.`, pt: `${bet} para ${who}${how}: ${points}.` });
    }
    case 'proof': {
      const cards = list(event.cards.map((card) => cardText(spanishFace(card), voice)));
      return t({ en: `${name(event.seat)} showed ${cards}.`, pt: `${name(event.seat)} mostrou ${cards}.` });
    }
  }
}

export function argentinoWords(view: ArgentinoView, voice: Voice): CardWords {
  const { t } = voice;
  const hand = (seat: number): HandCard[] => sortedHand(view.hands[seat], power, spanishFace);
  const team = teamWords(view, '#tantos', voice);
  return {
    ...team,
    hand,
    face: spanishFace,
    captioned: true,
    facts: [
      scoreFact(view, view.score, voice),
      t({ en: `to ${view.rules.target}`, pt: `até ${view.rules.target}` }),
      t({ en: `worth ${view.truco.stake}`, pt: `vale ${view.truco.stake}` }),
      ...trickFacts(view, voice),
    ],
    secrets: [
      ...(view.tantos === null ? [] : [`tantos ${view.tantos}`]),
      ...(view.flor === null ? [] : [`flor ${view.flor}`]),
    ],
    seatFacts: (seat) => [...team.seatFacts(seat), ...(seat === view.mano ? ['mano'] : [])],
    prompt: (moves) => ({
      ...ask(view, voice),
      choices: [
        ...cardChoices(hand(view.seat), moves, voice),
        ...answersFirst(moves).flatMap((move) => spoken(move, voice)),
      ],
      forced: moves.length === 1 && (view.asks === 'flor' || view.asks === 'tantos') ? moves[0] : undefined,
    }),
    rules: () => rules(view, voice),
  };
}

function ask(view: ArgentinoView, voice: Voice): Omit<Prompt, 'choices'> {
  const { t, name, count } = voice;
  const { asks, bet, truco, score, seat } = view;
  const answer = (caller: number, calls: string, stake: number, runCost: number, first: number) => ({
    question: `${name(caller)}: ¡${calls}! ${t({ en: 'Your answer?', pt: 'E aí?' })}`,
    details: [stakeDetail(count(stake, POINTS), runCost, voice), orderDetail(seatsFrom(view.seats, first), voice)],
  });
  if (asks === 'bet' && bet) {
    const { target } = view.rules;
    const lacking = { leader: target - Math.max(...Object.values(score)), winner: target - (score[seat] ?? 0) };
    return answer(
      bet.caller,
      bet.chain.join(', '),
      paysAccepted(bet.chain, lacking),
      paysDeclined(bet.chain),
      view.mano,
    );
  }
  if (asks === 'truco' && truco.caller !== null) {
    const leader = view.tricks.at(-1)?.winner ?? view.mano;
    return answer(truco.caller, TRUCO_CALLS[truco.stake - 1] ?? 'truco', truco.stake + 1, truco.stake, leader);
  }
  return { question: asks === 'card' ? yourCard(voice) : t({ en: 'Declare.', pt: 'Cante.' }), details: [] };
}

const KEYS: Readonly<Record<Call, string | Texts>> = {
  envido: 'e',
  'real envido': 'r',
  'falta envido': 'f',
  flor: 'f',
  contraflor: 'c',
  'contraflor al resto': 'x',
  truco: 't',
  retruco: 'u',
  'vale 4': 'v',
  quiero: { en: 'y', pt: 's' },
  'no quiero': 'n',
  'irse al mazo': 'z',
  'sin flor': 'n',
  'son buenas': 'b',
};

function answersFirst(moves: readonly Move[]): Move[] {
  const rank = (move: Move): number => (move.type === 'call' && move.call.endsWith('quiero') ? 0 : 1);
  return moves.toSorted((a, b) => rank(a) - rank(b));
}

function spoken(move: Move, { t }: Voice): Choice[] {
  if (move.type === 'tantos') return [{ move, key: `${move.tantos}`, label: `${move.tantos}`, words: [] }];
  if (move.type !== 'call') return [];
  const key = KEYS[move.call];
  return [{ move, key: typeof key === 'string' ? key : t(key), label: move.call, words: [move.call] }];
}

function rules({ rules: { target, flor } }: ArgentinoView, { t }: Voice): string[] {
  const paragraphs: (Texts | false)[] = [
    {
      en: `Two tricks of three take the hand, and ${target} points take the game. After a parda (a tie) the first trick won decides, or else the mano.`,
      pt: `Quem faz duas das três rodadas leva a mão, e ${target} pontos levam o jogo. Com parda (empate) vale a primeira que alguém fizer, ou então o mano.`,
    },
    {
      en: 'High to low: 1 espada, 1 basto, 7 espada, 7 oro, then 3, 2, 1, 12, 11, 10, 7, 6, 5, 4.',
      pt: 'Da maior à menor: 1 espada, 1 basto, 7 espada, 7 oro, depois 3, 2, 1, 12, 11, 10, 7, 6, 5, 4.',
    },
    {
      en: 'A hand is worth 1; truco makes it 2, retruco 3 and vale 4, 4. Quiero accepts. No quiero and irse al mazo pay what it was worth.',
      pt: 'A mão vale 1; com truco 2, retruco 3 e vale 4, 4. Quiero aceita. No quiero e irse al mazo pagam o que valia.',
    },
    {
      en: 'Before your first card you may bet on tantos: envido 2, real envido 3, falta envido what the leaders lack. Two cards of a suit count 20 plus their numbers; 10, 11 and 12 add nothing.',
      pt: 'Antes da sua primeira carta, aposte nos tantos: envido 2, real envido 3, falta envido o que falta a quem lidera. Duas cartas do mesmo naipe contam 20 mais os números; 10, 11 e 12 não somam.',
    },
    flor && {
      en: 'Three cards of a suit are a flor, worth 3. It cancels the envido.',
      pt: 'Três cartas do mesmo naipe são flor, que vale 3 e anula o envido.',
    },
  ];
  return paragraphs.flatMap((texts) => (texts ? t(texts) : []));
}
