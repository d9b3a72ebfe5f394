import type { Move } from '../../games/index.js';
import type { TrucoEvent, TrucoView } from '../../games/truco/index.js';
import { TRUCO_MODES } from '../../games/truco/rules.js';
import { cardChoices, cardText, frenchCards, frenchFace, POINTS, rankingRule, yourCard } from './cards.js';
import type { CardWords, Choice, Prompt } from './game-words.js';
import { orderDetail, scoreFact, stakeDetail, tally, teamWords, trickFacts, usAndThem } from './teams.js';
import type { Texts, Voice } from './voice.js';

type OwnEvent = Extract<
  TrucoEvent,
  { event: 'raise' | 'accept' | 'run' | 'give_up' | 'special_hand' | 'showdown' | 'game_won' }
>;

export function narrateTruco(event: OwnEvent, view: TrucoView, voice: Voice): string {
  const { t, name, names, list } = voice;
  switch (event.event) {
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

function specialName({ rules, ladder }: TrucoView): string {
  return `Mão de ${rules.target - (ladder.stakes[0] ?? 1)}`;
}

function callFor({ ladder }: TrucoView, stake: number): string {
  return ladder.calls[ladder.stakes.indexOf(stake) - 1] ?? String(stake);
}

export function trucoWords(view: TrucoView, voice: Voice): CardWords {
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
    secrets: [],
    prompt: (moves) => ({
      ...ask(view, voice),
      choices: [
        ...cardChoices(cards.hand(view.seat), moves, voice),
        ...moves.flatMap((move) => spoken(move, view, voice)),
      ],
    }),
    rules: () => rules(view, voice),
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

function spoken(move: Move, view: TrucoView, { t }: Voice): Choice[] {
  const said = (texts: Texts, key = t(texts).charAt(0)): Choice[] => [
    { move, key, label: t(texts), words: Object.values(texts) },
  ];
  if (move.type === 'accept') return said({ en: 'accept', pt: 'aceitar' });
  if (move.type === 'run') return said({ en: 'run', pt: 'correr' });
  if (move.type === 'give_up') return said({ en: 'give up', pt: 'entregar' }, 'x');
  if (move.type !== 'raise') return [];
  const call = callFor(view, move.to);
  return [{ move, key: call.charAt(0), label: `${call}! (${move.to})`, words: [call] }];
}

function rules(view: TrucoView, voice: Voice): string[] {
  const mode = TRUCO_MODES.find(({ name }) => name === view.game);
  const [first, ...raised] = view.ladder.stakes;
  const { target, gamesToWin } = view.rules;
  const paragraphs: (Texts | false | undefined)[] = [
    {
      en: `Two tricks of three take the hand, and ${target} points take the game. After a tie, the first trick won decides.`,
      pt: `Quem faz duas das três rodadas leva a mão, e ${target} pontos levam o jogo. Se cangar, vale a primeira que alguém fizer.`,
    },
    {
      en: `A hand is worth ${first}. On your turn, call truco to raise it: ${raised.join(', ')}. The others accept, or run and pay what it was worth. No team raises twice in a row.`,
      pt: `A mão vale ${first}. Na sua vez, peça truco para aumentar: ${raised.join(', ')}. Os outros aceitam, ou correm e pagam o que valia. Ninguém aumenta duas vezes seguidas.`,
    },
    mode?.faceDown && {
      en: 'After the first trick a card may go face down, and loses to any other.',
      pt: 'Depois da primeira rodada a carta pode ir coberta, e perde de qualquer outra.',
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
