/** The calls stay in Spanish, as they do at any table. */

import type { Card, Seat } from '../../core/table/game.js';
import { seatsFrom } from '../../core/table/seat-order.js';
import { cardText, type Face, type Suit } from '../../ui/words/cards.js';
import type { CardWords, Choice, Exclamation, HandCard, Lesson, Prompt, Summary } from '../../ui/words/game-words.js';
import type { Texts, Voice } from '../../ui/words/voice.js';
import type { Narrated } from '../shared/manifest.js';
import { rankOf, suitOf } from '../shared/rules/cards.js';
import { cardChoices, narrateCards, POINTS, sortedHand, topMarks, yourCard } from '../shared/words/cards.js';
import { dealerLesson, lesson, teamLesson, trickLesson } from '../shared/words/lessons.js';
import {
  narrateTeams,
  orderDetail,
  raisedNote,
  scoreFact,
  stakeDetail,
  teamSummary,
  teamWords,
  trickFacts,
} from '../shared/words/teams.js';
import { paysAccepted, paysDeclined, TRUCO_CALLS } from './rules/calls.js';
import { power } from './rules/deck.js';
import type { ArgentinoEvent, ArgentinoMove, ArgentinoView, Call } from './rules/index.js';
import { leading } from './rules/moves.js';
import { trickWinner } from './rules/tricks.js';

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

export function narrateArgentino(event: Narrated<ArgentinoEvent>, voice: Voice, view: ArgentinoView): string {
  const { t, name, list } = voice;
  switch (event.event) {
    case 'play':
    case 'round_won':
      return narrateCards(event, spanishFace, voice);
    case 'end_play':
    case 'update_hp':
    case 'stand_in':
      return narrateTeams(event, view.seats, voice);
    case 'call':
      return `${name(event.seat)}: ¡${event.call}!`;
    case 'tantos':
      return t({
        en: `${name(event.seat)} declared ${event.tantos}.`,
        pt: `${name(event.seat)} cantou ${event.tantos}.`,
      });
    case 'bet_won':
      return betSentence(event, voice);
    case 'proof': {
      const cards = list(event.cards.map((card) => cardText(spanishFace(card), voice)));
      return t({ en: `${name(event.seat)} showed ${cards}.`, pt: `${name(event.seat)} mostrou ${cards}.` });
    }
  }
}

type BetWon = Omit<Extract<ArgentinoEvent, { event: 'bet_won' }>, 'event'>;

function betSentence({ bet, winners, points, tantos, accepted }: BetWon, { t, whom, count }: Voice): string {
  const [name, who, paid] = [bet === 'flor' ? 'Flor' : 'Envido', whom(winners), count(points, POINTS)];
  const declined = accepted || bet === 'flor' ? '' : t({ en: ', as it was declined', pt: ', pois não quiseram' });
  const how = tantos === null ? declined : t({ en: ` with ${tantos}`, pt: ` com ${tantos}` });
  return t({ en: `${name} to ${who}${how}: ${paid}.`, pt: `${name} para ${who}${how}: ${paid}.` });
}

/** This hand's envido or flor, once it is settled. `by` declared the winning count, or else made the last call. */
function betWon({ bet, seats, teams }: ArgentinoView): (BetWon & { by: Seat | undefined }) | undefined {
  if (!bet?.award) return undefined;
  const { team, points } = bet.award;
  const winners = seats.filter((seat) => teams[seat] === team);
  const best = leading(bet);
  const shown = best && winners.includes(best.seat) ? best : undefined;
  const by = shown?.seat ?? (winners.includes(bet.caller) ? bet.caller : winners[0]);
  return { bet: bet.kind, winners, points, accepted: bet.accepted, tantos: shown?.tantos ?? null, by };
}

export function summarizeArgentino(event: ArgentinoEvent, voice: Voice, view: ArgentinoView): Summary | undefined {
  if (event.event !== 'end_play') return undefined;
  const bet = betWon(view);
  const { stake } = view.truco;
  const call = TRUCO_CALLS[stake - 2];
  const gained = (seat: Seat): number =>
    [event, bet].reduce((sum, won) => sum + (won?.winners.includes(seat) ? won.points : 0), 0);
  const allTied = event.by === 'tricks' && view.tricks.every(({ winner }) => winner === null);
  const notes = [
    allTied && voice.t({ en: "The mano's side takes such a hand.", pt: 'Nesse caso leva o lado do mano.' }),
    call && event.by !== 'bet' && raisedNote(call, stake, voice),
    bet && betSentence(bet, voice),
  ].flatMap((note) => note || []);
  return teamSummary(view, { event, gained, score: (seat) => view.score[seat] ?? 0, notes }, voice);
}

export function exclaimArgentino(event: ArgentinoEvent): Exclamation | undefined {
  if (event.event === 'call') return { seat: event.seat, says: `¡${event.call}!` };
  return event.event === 'tantos' ? { seat: event.seat, says: `¡${event.tantos}!` } : undefined;
}

export function argentinoWords(view: ArgentinoView, voice: Voice): CardWords<ArgentinoMove> {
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
    trickMarks(plays) {
      const open = plays.flatMap(({ seat, card }) => (card === null ? [] : { seat, card }));
      return topMarks(plays, trickWinner(view.seats, open), power);
    },
    badge(seat) {
      const won = betWon(view);
      if (won?.by !== seat) return undefined;
      return `${won.bet} ${won.tantos ?? `+${won.points}`}`;
    },
    prompt: (moves) => ({
      ...ask(view, voice),
      choices: [
        ...cardChoices(hand(view.seat), moves, voice),
        ...answersFirst(moves).flatMap((move) => spoken(move, voice)),
      ],
      forced: moves.length === 1 && (view.asks === 'flor' || view.asks === 'tantos') ? moves[0] : undefined,
    }),
    rules: () => rules(view, voice),
    guide: () => guide(view, voice),
  };
}

function ask(view: ArgentinoView, voice: Voice): Omit<Prompt, 'choices'> {
  const { t, name, count } = voice;
  const { asks, bet, truco, score, seat } = view;
  const answer = (caller: number, said: string, stake: number, runCost: number, first: number) => ({
    question: `${name(caller)}: ${said} ${t({ en: 'Your answer?', pt: 'E aí?' })}`,
    details: [stakeDetail(count(stake, POINTS), runCost, voice), orderDetail(seatsFrom(view.seats, first), voice)],
  });
  if (asks === 'bet' && bet) {
    const { target } = view.rules;
    const lacking = { leader: target - Math.max(...Object.values(score)), winner: target - (score[seat] ?? 0) };
    const earlier = bet.chain.slice(0, -1).join(', ');
    const after = earlier && t({ en: ` (after ${earlier})`, pt: ` (depois de ${earlier})` });
    return answer(
      bet.caller,
      `¡${bet.chain.at(-1)}!${after}`,
      paysAccepted(bet.chain, lacking),
      paysDeclined(bet.chain),
      view.mano,
    );
  }
  if (asks === 'truco' && truco.caller !== null) {
    const leader = view.tricks.at(-1)?.winner ?? view.mano;
    return answer(truco.caller, `¡${TRUCO_CALLS[truco.stake - 1]}!`, truco.stake + 1, truco.stake, leader);
  }
  return { question: asks === 'card' ? yourCard(voice) : t({ en: 'Declare.', pt: 'Cante.' }), details: [] };
}

/** No raise has a key that accepts, runs or turns a card over in Brazilian truco: A, R, C, X or F. */
const KEYS: Readonly<Record<Call, string | Texts>> = {
  envido: 'e',
  'real envido': 'w',
  'falta envido': 'o',
  flor: 'l',
  contraflor: 'k',
  'contraflor al resto': 'j',
  truco: 't',
  retruco: 'u',
  'vale 4': 'v',
  quiero: { en: 'y', pt: 's' },
  'no quiero': 'n',
  'irse al mazo': 'z',
  'sin flor': 'n',
  'son buenas': 'b',
};

/** At the plain prompt, where a line is sent on purpose, these letters do too. */
const TYPED: Readonly<Partial<Record<Call, string>>> = {
  'real envido': 'r',
  contraflor: 'c',
  'contraflor al resto': 'x',
};

const TONES: Readonly<Partial<Record<Call, Choice['tone']>>> = {
  quiero: 'accepts',
  'no quiero': 'declines',
  'irse al mazo': 'declines',
};

function answersFirst(moves: readonly ArgentinoMove[]): ArgentinoMove[] {
  const rank = (move: ArgentinoMove): number => (move.type === 'call' && move.call.endsWith('quiero') ? 0 : 1);
  return moves.toSorted((a, b) => rank(a) - rank(b));
}

function spoken(move: ArgentinoMove, { t }: Voice): Choice[] {
  if (move.type === 'tantos') return [{ move, key: `${move.tantos}`, label: `${move.tantos}`, words: [] }];
  if (move.type !== 'call') return [];
  const key = KEYS[move.call];
  const { call } = move;
  return [
    {
      move,
      key: typeof key === 'string' ? key : t(key),
      label: call,
      words: [call, TYPED[call] ?? call],
      tone: TONES[call],
    },
  ];
}

function guide(view: ArgentinoView, voice: Voice): Lesson[] {
  const captioned = (captions: Readonly<Record<Card, string>>): Lesson['cards'] =>
    Object.entries(captions).map(([card, caption]) => ({ face: spanishFace(card), caption }));
  const order = '4 5 6 7 10 11 12 1 2 3';
  return [
    teamLesson(view.rules.target, view.seats.length, voice),
    trickLesson(
      ['12c', '3b', '1o'].map(spanishFace),
      { en: `Low to high: ${order}.`, pt: `Da menor à maior: ${order}.` },
      voice,
    ),
    lesson(
      { en: 'The four best cards ★', pt: 'As quatro maiores ★' },
      {
        en: 'Four cards beat all the others, and carry a star. From the weakest to the strongest:',
        pt: 'Quatro cartas ganham de todas as outras, e levam uma estrela. Da mais fraca à mais forte:',
      },
      voice,
      captioned({ '7o': 'siete de oro', '7e': 'siete de espada', '1b': 'ancho de basto', '1e': 'ancho de espada' }),
    ),
    lesson(
      { en: 'Envido', pt: 'Envido' },
      {
        en: 'Before your first card you may call envido: a bet on who has more tantos. Two cards of one suit count 20 plus their numbers, and 10, 11 and 12 add nothing. These make 31:',
        pt: 'Antes da sua primeira carta você pode pedir envido: uma aposta em quem tem mais tantos. Duas cartas do mesmo naipe contam 20 mais os números, e 10, 11 e 12 não somam. Estas fazem 31:',
      },
      voice,
      captioned({ '7c': '20 + 7', '4c': '+ 4', '12b': '' }),
    ),
    lesson(
      { en: 'Truco, quiero, no quiero', pt: 'Truco, quiero, no quiero' },
      {
        en: 'A hand is worth 1, and truco asks to play it for 2. Quiero accepts any bet. No quiero declines, and pays what was at stake before. Irse al mazo gives up the hand. The mano is whoever plays first, and wins ties.',
        pt: 'A mão vale 1, e truco pede para ela valer 2. Quiero aceita qualquer aposta. No quiero recusa, e paga o que valia antes. Irse al mazo entrega a mão. O mano é quem joga primeiro, e ganha nos empates.',
      },
      voice,
    ),
    dealerLesson(voice),
  ];
}

function rules({ rules: { target, flor } }: ArgentinoView, { t }: Voice): string[] {
  const paragraphs: (Texts | false)[] = [
    {
      en: `Two tricks of three take the hand, and ${target} points take the game. After a parda (a tie) the first trick won decides, or else the mano.`,
      pt: `Quem faz duas das três vazas leva a mão, e ${target} pontos levam o jogo. Com parda (empate) vale a primeira que alguém fizer, ou então o mano.`,
    },
    {
      en: 'High to low: 1 espada, 1 basto, 7 espada, 7 oro, then 3, 2, 1, 12, 11, 10, 7, 6, 5, 4.',
      pt: 'Da maior à menor: 1 espada, 1 basto, 7 espada, 7 oro, depois 3, 2, 1, 12, 11, 10, 7, 6, 5, 4.',
    },
    {
      en: 'A hand is worth 1, with truco 2, with retruco 3, and with vale 4 it is 4. Quiero accepts. No quiero and irse al mazo pay what it was worth.',
      pt: 'A mão vale 1, com truco 2, com retruco 3, e com vale 4 chega a 4. Quiero aceita. No quiero e irse al mazo pagam o que valia.',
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
