/** The game ring's checks, chapter by chapter of docs/classroom-guide.md, and the games that bring each case about. */

import type { Texts } from '../../../core/language.js';
import type { Card, Seat } from '../../../core/table/game.js';
import type { GameSettings } from '../game/table.js';
import type { LuckyCaseName } from './lucky-cases.js';

export const CHAPTER_TITLES: readonly Texts[] = [
  { en: 'Chapter 1: relay', pt: 'Capítulo 1: repassar' },
  { en: 'Chapter 2: answer as a player', pt: 'Capítulo 2: responder como jogador' },
  { en: 'Chapter 3: deal, and pass the baton', pt: 'Capítulo 3: dar as cartas e passar o bastão' },
  { en: 'Chapter 4: skip the eliminated', pt: 'Capítulo 4: pular os eliminados' },
  { en: 'Chapter 5: survive loss', pt: 'Capítulo 5: sobreviver a perdas' },
];

const check = (chapter: number, en: string, pt: string): { chapter: number; title: Texts } => ({
  chapter,
  title: { en, pt },
});

export const GAME_CHECKS = {
  relay: check(1, "Relays others' messages unchanged, once", 'Repassa as mensagens dos outros sem mudança, uma vez'),
  cards: check(2, 'Confirms its cards', 'Confirma as suas cartas'),
  bid: check(2, 'Answers with a legal bid', 'Responde com um palpite válido'),
  card: check(2, 'Answers with a card that it holds', 'Responde com uma carta que tem'),
  decline: check(2, 'Lets the baton go by, unless it deals', 'Deixa o bastão passar, a não ser que dê as cartas'),
  baton: check(3, 'Takes the baton when it is offered', 'Aceita o bastão quando é oferecido'),
  deal: check(3, 'Deals a hand', 'Dá as cartas de uma mão'),
  bids: check(3, 'Collects the bids', 'Recolhe os palpites'),
  tricks: check(3, 'Runs the tricks and names their winners', 'Conduz as vazas e diz quem as venceu'),
  score: check(3, 'Scores the hand, and ends the game', 'Conta a mão e encerra o jogo'),
  offer: check(3, 'Offers the baton until a seat takes it', 'Oferece o bastão até alguém aceitar'),
  'stand-in': check(3, 'Moves for a seat that gives no legal answer', 'Joga por quem não dá resposta válida'),
  skip: check(4, 'Skips the eliminated', 'Pula os eliminados'),
  owner: check(4, 'Never skips the owner of a message', 'Nunca pula o dono de uma mensagem'),
  out: check(4, 'Goes on relaying when it is out', 'Continua repassando depois de eliminada'),
  repeat: check(5, 'Answers a repeat as it did before', 'Responde a uma repetição como da primeira vez'),
  stale: check(5, 'Drops an old message, and junk', 'Descarta mensagem velha e lixo'),
  resend: check(5, 'Sends its own lost message again', 'Reenvia a sua mensagem perdida'),
  copy: check(
    5,
    'Takes a message off once, though it is back twice',
    'Retira a mensagem uma vez, ainda que volte duas',
  ),
  handover: check(
    5,
    'Sees that the baton was taken, though the offer is lost',
    'Percebe que o bastão foi aceito, mesmo com a oferta perdida',
  ),
};
export type GameCheck = keyof typeof GAME_CHECKS;

export interface Scenario extends GameSettings {
  /** Only what the guide has taught by this chapter is asked. */
  readonly chapter: number;
  /** The program's. */
  readonly seat: Seat;
  /** Our dealers offer it the baton. Default: from chapter 3. */
  readonly offers?: boolean;
  /** Of our seats: those that never take the baton, that only relay, that answer against the rules, and that bid all. */
  readonly declining?: readonly Seat[];
  readonly silent?: readonly Seat[];
  readonly unruly?: readonly Seat[];
  readonly reckless?: readonly Seat[];
  /** The first hand is stacked: these seats get these cards. Ours bid 1 unless reckless, and play in the order dealt. */
  readonly stack?: Readonly<Record<Seat, readonly Card[]>>;
  /** Our stations skip nobody, like those that have not reached chapter 4. */
  readonly skipless?: boolean;
  /** The game is left after so many hands. */
  readonly hands?: number;
  /** The game is played again until the program has dealt these cases, here or in an earlier game. */
  readonly until?: readonly LuckyCaseName[];
  /** Ours play any card, so that a game that is played again goes otherwise even if the program deals the same. */
  readonly careless?: boolean;
}

/** With these the program wins every trick of four, so it outlives the hand whatever it bids. */
const KINGS = ['Ko', 'Ke', 'Kc', 'Kp'];

export const SCENARIOS: readonly Scenario[] = [
  { chapter: 1, seats: 4, seat: 1, dealer: 0, lives: 3, maxCards: 3 },
  { chapter: 1, seats: 3, seat: 2, dealer: 1, lives: 2, maxCards: 2 },
  { chapter: 2, seats: 4, seat: 1, dealer: 3, lives: 6, maxCards: 13 },
  { chapter: 2, seats: 8, seat: 7, dealer: 2, lives: 3, maxCards: 13 },
  { chapter: 2, seats: 2, seat: 1, dealer: 0, lives: 4, maxCards: 2, offers: true },
  { chapter: 3, seats: 3, seat: 0, dealer: 0, lives: 8, maxCards: 3 },
  { chapter: 3, seats: 5, seat: 2, dealer: 2, lives: 6, maxCards: 13, declining: [3], until: ['draw'] },
  {
    chapter: 3,
    seats: 3,
    seat: 1,
    dealer: 1,
    lives: 7,
    maxCards: 3,
    declining: [0, 2],
    unruly: [0],
    silent: [2],
    until: ['overtrick', 'growsAgain', 'shrinksAgain'],
  },
  { chapter: 3, seats: 2, seat: 0, dealer: 0, lives: 1, maxCards: 13, reckless: [1], until: ['noSurvivor'] },
  { chapter: 3, seats: 3, seat: 2, dealer: 2, lives: 2, maxCards: 1 },
  {
    // From six cards down to one, and up to the seven that the deck allows once the reckless seat is out.
    chapter: 3,
    seats: 8,
    seat: 0,
    dealer: 0,
    lives: 20,
    maxCards: 13,
    hands: 12,
    reckless: [4],
    declining: [1, 2, 3, 4, 5, 6, 7],
    until: ['wholeDeck'],
  },
  { chapter: 4, seats: 5, seat: 1, dealer: 4, lives: 4, maxCards: 4, stack: { 1: KINGS }, reckless: [2, 3] },
  { chapter: 4, seats: 4, seat: 3, dealer: 2, lives: 4, maxCards: 4, stack: { 3: KINGS }, reckless: [0] },
  {
    chapter: 4,
    seats: 4,
    seat: 1,
    dealer: 2,
    lives: 4,
    maxCards: 4,
    stack: { 1: KINGS },
    reckless: [2],
    declining: [0, 3],
    offers: false,
  },
  {
    ...{ chapter: 4, seats: 3, seat: 1, dealer: 0, lives: 1, maxCards: 2, skipless: true },
    stack: { 0: ['Ko', '2o'], 1: ['Ao', 'Ae'], 2: ['3o', 'Qo'] },
  },
  { chapter: 5, seats: 4, seat: 1, dealer: 0, lives: 9, maxCards: 4 },
];

/** A station that was started by hand plays one game only. */
export const ONE_GAME: Omit<Scenario, 'chapter'> = { seats: 4, seat: 1, dealer: 0, lives: 9, maxCards: 4 };
