import { cardText } from '../../ui/words/cards.js';
import type { CardWords, Choice, Exclamation, Lesson, Prompt, Summary } from '../../ui/words/game-words.js';
import type { Texts, Voice } from '../../ui/words/voice.js';
import type { Narrated } from '../shared/manifest.js';
import { strength } from '../shared/rules/cards.js';
import {
  cardChoices,
  frenchCards,
  frenchFace,
  narrateCards,
  POINTS,
  rankingRule,
  topMarks,
  yourCard,
} from '../shared/words/cards.js';
import { dealerLesson, frenchTrickLesson, lesson, manilhaLesson, teamLesson } from '../shared/words/lessons.js';
import {
  narrateTeams,
  orderDetail,
  raisedNote,
  scoreFact,
  stakeDetail,
  tally,
  teamSummary,
  teamWords,
  trickFacts,
  usAndThem,
} from '../shared/words/teams.js';
import type { TrucoEvent, TrucoMove, TrucoView } from './rules/index.js';
import { TRUCO_MODES } from './rules/rules.js';
import { trickWinner } from './rules/tricks.js';

export function narrateTruco(event: Narrated<TrucoEvent>, voice: Voice, view: TrucoView): string {
  const { t, name, names, list } = voice;
  switch (event.event) {
    case 'vira':
    case 'play':
    case 'round_won':
      return narrateCards(event, frenchCards(view, voice).face, voice);
    case 'end_play':
    case 'update_hp':
    case 'stand_in':
      return narrateTeams(event, view.seats, voice);
    case 'raise': {
      const call = `${event.call.toUpperCase()}!`;
      return t({ en: `${name(event.seat)} called ${call}`, pt: `${name(event.seat)} pediu ${call}` });
    }
    case 'accept':
      return t({
        en: `${name(event.seat)} accepted: the hand is worth ${event.stake}.`,
        pt: `${name(event.seat)} aceitou: a mão vale ${event.stake}.`,
      });
    case 'run':
      return t({ en: `${name(event.seat)} ran.`, pt: `${name(event.seat)} correu.` });
    case 'give_up':
      return t({ en: `${name(event.seat)} gave up the hand.`, pt: `${name(event.seat)} entregou a mão.` });
    case 'special_hand':
      return `${specialName(view)} ${t({ en: 'for', pt: 'para' })} ${names(event.seats)}.`;
    case 'showdown': {
      const shown = Object.entries(event.cards).map(
        ([seat, cards]) =>
          `${name(Number(seat))} ${list(cards.map((card) => cardText(frenchFace(card, view.manilhas, voice), voice)))}`,
      );
      return `${t({ en: 'Cards on the table', pt: 'Cartas na mesa' })}: ${shown.join('; ')}.`;
    }
    case 'game_won': {
      const games = tally(event.games, view.seats, voice);
      return t({
        en: `Game to ${names(event.winners)}. Games: ${games}.`,
        pt: `Jogo para ${names(event.winners)}. Queda: ${games}.`,
      });
    }
  }
}

export function summarizeTruco(event: TrucoEvent, voice: Voice, view: TrucoView): Summary | undefined {
  if (event.event !== 'end_play') return undefined;
  const gained = (seat: number): number => (event.winners.includes(seat) ? event.points : 0);
  const score = (seat: number): number => (view.score[seat] ?? 0) + gained(seat);
  const notes = view.raisedBy.length > 0 ? [raisedNote(callFor(view, view.stake), view.stake, voice)] : [];
  if (view.special.length > 0 && view.stake !== view.ladder.stakes[0]) {
    const [name, { stake }] = [specialName(view), view];
    notes.push(voice.t({ en: `${name}, when played, is worth ${stake}.`, pt: `${name} jogada vale ${stake}.` }));
  }
  return teamSummary(view, { event, gained, score, notes }, voice);
}

export function exclaimTruco(event: TrucoEvent, { t }: Voice): Exclamation | undefined {
  if (event.event === 'raise') return { seat: event.seat, says: `${event.call.toUpperCase()}!` };
  if (event.event === 'accept') return { seat: event.seat, says: t({ en: 'Accepted!', pt: 'Cai dentro!' }) };
  if (event.event !== 'run' && event.event !== 'give_up') return undefined;
  return { seat: event.seat, says: t({ en: 'I run.', pt: 'Corro.' }) };
}

function specialName({ rules, ladder }: TrucoView): string {
  return `Mão de ${rules.target - (ladder.stakes[0] ?? 1)}`;
}

function callFor({ ladder }: TrucoView, stake: number): string {
  return ladder.calls[ladder.stakes.indexOf(stake) - 1] ?? String(stake);
}

export function trucoWords(view: TrucoView, voice: Voice): CardWords<TrucoMove> {
  const { t } = voice;
  const cards = frenchCards(view, voice);
  const games = usAndThem(view, view.games);
  return {
    ...cards,
    ...teamWords(view, '#manilha', voice),
    facts: [
      scoreFact(view, view.score, voice),
      t({ en: `worth ${view.stake}`, pt: `vale ${view.stake}` }),
      ...(view.rules.gamesToWin > 1 ? [t({ en: `games ${games}`, pt: `queda ${games}` })] : []),
      ...trickFacts(view, voice),
      ...(view.special.length > 0 ? [view.blind ? 'Mão de ferro' : specialName(view)] : []),
    ],
    trickMarks: (plays) => topMarks(plays, trickWinner(plays, view, view.seats), (card) => strength(card, view)),
    prompt: (moves) => ({
      ...ask(view, voice),
      choices: [
        ...cardChoices(cards.hand(view.seat), moves, voice),
        ...moves.flatMap((move) => spoken(move, view, voice)),
      ],
    }),
    rules: () => rules(view, voice),
    guide: () => guide(view, voice),
  };
}

function ask(view: TrucoView, voice: Voice): Omit<Prompt, 'choices'> {
  const { t, name, count } = voice;
  const { question } = view;
  if (!question) return { question: yourCard(voice), details: [] };
  const details = [
    stakeDetail(count(question.stake, POINTS), question.runCost, voice),
    orderDetail(view.playOrder, voice),
  ];
  const raise = view.calls.findLast((call) => call.event === 'raise');
  if (question.about === 'special_hand' || !raise) {
    return { question: `${specialName(view)}: ${t({ en: 'play it?', pt: 'vai jogar?' })}`, details };
  }
  const [who, call] = [name(raise.seat), raise.call.toUpperCase()];
  return { question: t({ en: `${who} called ${call}! Your answer?`, pt: `${who} pediu ${call}! E aí?` }), details };
}

/** S and N are yes and no elsewhere, so they must not raise. */
const RAISE_KEYS: Readonly<Record<string, string>> = { seis: '6', nove: '9' };

function spoken(move: TrucoMove, view: TrucoView, { t }: Voice): Choice[] {
  const said = (texts: Texts, tone: Choice['tone'], key = t(texts).charAt(0)): Choice[] => [
    { move, key, tone, label: t(texts), words: Object.values(texts) },
  ];
  if (move.type === 'accept') return said({ en: 'accept', pt: 'aceitar' }, 'accepts');
  if (move.type === 'run') return said({ en: 'run', pt: 'correr' }, 'declines');
  if (move.type === 'give_up') return said({ en: 'give up', pt: 'entregar' }, 'declines', 'x');
  if (move.type !== 'raise') return [];
  const call = callFor(view, move.to);
  const initial = call.charAt(0);
  return [{ move, key: RAISE_KEYS[call] ?? initial, label: `${call}! (${move.to})`, words: [call, initial] }];
}

function guide(view: TrucoView, voice: Voice): Lesson[] {
  const [first, raised] = view.ladder.stakes;
  const raising = {
    en: `A hand is worth ${first}. On your turn you may call truco, to play it for ${raised}. The other side accepts, raises again, or runs and gives you ${first}. You need no good cards to call it: bluffing is the game.`,
    pt: `A mão vale ${first}. Na sua vez você pode pedir truco, para ela valer ${raised}. O outro lado aceita, aumenta, ou corre e lhe dá ${first}. Não precisa ter carta boa para pedir: o blefe é o jogo.`,
  };
  return [
    teamLesson(view.rules.target, view.seats.length, voice),
    frenchTrickLesson(view, voice),
    manilhaLesson(view, voice),
    lesson({ en: 'Truco!', pt: 'Truco!' }, raising, voice),
    dealerLesson(voice),
  ];
}

function rules(view: TrucoView, voice: Voice): string[] {
  const mode = TRUCO_MODES.find(({ name }) => name === view.game);
  const [first, ...raised] = view.ladder.stakes;
  const { target, gamesToWin } = view.rules;
  const paragraphs: (Texts | false | undefined)[] = [
    {
      en: `Two tricks of three take the hand, and ${target} points take the game. After a tie, the first trick won decides.`,
      pt: `Quem faz duas das três vazas leva a mão, e ${target} pontos levam o jogo. Se cangar, vale a primeira que alguém fizer.`,
    },
    {
      en: `A hand is worth ${first}. On your turn, call truco to raise it: ${raised.join(', ')}. The others accept, or run and pay what it was worth. No team raises twice in a row.`,
      pt: `A mão vale ${first}. Na sua vez, peça truco para aumentar: ${raised.join(', ')}. Os outros aceitam, ou correm e pagam o que valia. Ninguém aumenta duas vezes seguidas.`,
    },
    mode?.faceDown && {
      en: 'After the first trick a card may go face down, and loses to any other.',
      pt: 'Depois da primeira vaza a carta pode ir coberta, e perde de qualquer outra.',
    },
    mode?.specialHand && {
      en: `${specialName(view)}: partners see each other's cards, then play for ${raised[0]} or give away ${first}. Nobody raises.`,
      pt: `${specialName(view)}: a dupla vê as cartas um do outro, e joga valendo ${raised[0]} ou entrega ${first}. Ninguém pede truco.`,
    },
    view.showdown && {
      en: 'A tied first trick opens every card, and the highest decides.',
      pt: 'Se a primeira cangar, todos mostram as cartas e a maior decide.',
    },
    gamesToWin > 1 && { en: `${gamesToWin} games win the match.`, pt: `${gamesToWin} jogos fecham a queda.` },
  ];
  const ranking = rankingRule(view, mode?.fixedManilhas ?? 'vira', voice);
  return [...paragraphs.flatMap((texts) => (texts ? voice.t(texts) : [])), ranking];
}
