/** Fodinha for a newcomer, and its rules in full. Both follow the table's house rules. */

import type { Lesson } from '../../../ui/words/game-words.js';
import type { Noun, Texts, Voice } from '../../../ui/words/voice.js';
import { frenchFace, rankingRule, suitSymbols } from '../../shared/words/cards.js';
import { dealerLesson, frenchTrickLesson, lesson, manilhaLesson } from '../../shared/words/lessons.js';
import type { FodinhaView } from '../rules/index.js';
import { trickMarks } from './marks.js';

export const LIVES: Noun = { en: ['life', 'lives'], pt: ['vida', 'vidas'] };

export const SIGHT: Readonly<Record<FodinhaView['sight'], Texts | null>> = {
  forehead: {
    en: 'With one card, you see every card but your own.',
    pt: 'Com uma carta, ela vai na testa: você vê todas, menos a sua.',
  },
  blind: { en: 'With one card, nobody sees any.', pt: 'Com uma carta, ninguém vê nenhuma.' },
  ordinary: null,
};

export const REPRIEVE: Texts = {
  en: 'That would put everyone out, so each keeps one life and they play another hand.',
  pt: 'Sairiam todos juntos, então cada um fica com uma vida e jogam mais uma mão.',
};

function tiesRule(view: FodinhaView): Texts {
  switch (view.rules.ties) {
    case 'cancel':
      return {
        en: 'Equal cards cancel each other, and the best card left wins.',
        pt: 'Cartas iguais melam: uma anula a outra, e leva a maior que sobrar.',
      };
    case 'draw':
      return { en: 'If the highest cards are equal, nobody takes it.', pt: 'Se as maiores empatam, ninguém leva.' };
    case 'suit':
      return {
        en: `Equal cards go by suit, low to high: ${suitSymbols(view)}.`,
        pt: `No empate vale o naipe, do menor ao maior: ${suitSymbols(view)}.`,
      };
  }
}

function goalRule({ lives, points }: FodinhaView['rules'], { count }: Voice): Texts {
  return points
    ? {
        en: 'Nobody goes out, and after the last hand the fewest points win.',
        pt: 'Ninguém sai, e depois da última mão vence quem tiver menos pontos.',
      }
    : {
        en: `Everyone starts with ${count(lives, LIVES)}, and the last one alive wins.`,
        pt: `Cada um começa com ${count(lives, LIVES)}, e vence quem sobrar.`,
      };
}

export function penaltyRule({ penalty, points }: FodinhaView['rules']): Texts {
  const cost = points ? { en: 'adds a point', pt: 'soma um ponto' } : { en: 'costs a life', pt: 'custa uma vida' };
  return penalty === 'one'
    ? { en: `A missed bid ${cost.en}.`, pt: `Errar o palpite ${cost.pt}.` }
    : { en: `Each trick over or under your bid ${cost.en}.`, pt: `Cada vaza a mais ou a menos ${cost.pt}.` };
}

export function rules(view: FodinhaView, voice: Voice): string[] {
  const { lastBidderRule, lastBidderAlways, zeroBid, oneCard, fixedManilhas, points, allOut } = view.rules;
  const [goal, ties] = [goalRule(view.rules, voice), tiesRule(view)];
  const paragraphs: (Texts | false | null)[] = [
    {
      en: `Bid how many tricks you will take, then take exactly that many. ${goal.en}`,
      pt: `Diga quantas vazas você faz, e faça exatamente essas. ${goal.pt}`,
    },
    penaltyRule(view.rules),
    !points &&
      allOut === 'replay' && {
        en: 'If all who remain would go out together, each keeps one life and they play another hand.',
        pt: 'Se todos os que restam fossem sair juntos, cada um fica com uma vida e jogam mais uma mão.',
      },
    {
      en: `Play any card: the highest takes the trick and leads the next. ${ties.en}`,
      pt: `Jogue qualquer carta: a maior leva a vaza e torna. ${ties.pt}`,
    },
    (lastBidderRule || lastBidderAlways) && {
      en: `The last bidder may not make the bids add up to the number of tricks, ${lastBidderAlways ? 'even' : 'except'} with one card.`,
      pt: `O pé não pode fechar a soma dos palpites no número de vazas, ${lastBidderAlways ? 'nem' : 'salvo'} com uma carta.`,
    },
    !zeroBid && { en: 'The lowest bid is 1.', pt: 'O menor palpite é 1.' },
    SIGHT[oneCard],
  ];
  const turned = view.game === 'fodinha' ? 'vira' : 'none';
  return [
    ...paragraphs.flatMap((texts) => (texts ? voice.t(texts) : [])),
    rankingRule(view, fixedManilhas ? view.manilhas : turned, voice),
  ];
}

export function guide(view: FodinhaView, voice: Voice): Lesson[] {
  const { ranks } = view;
  const [sight, penalty, goal] = [SIGHT[view.rules.oneCard], penaltyRule(view.rules), goalRule(view.rules, voice)];
  const aim = {
    en: `Look at your cards, and bid how many tricks you will take. Then take exactly that many. ${penalty.en} ${goal.en}`,
    pt: `Olhe suas cartas e dê o palpite: quantas vazas você faz. Depois faça exatamente essas. ${penalty.pt} ${goal.pt}`,
  };
  const plays = [`${ranks.at(-1)}c`, `${ranks.at(-1)}p`, `${ranks[1]}o`].map((card, seat) => ({ seat, card }));
  const marks = trickMarks(plays, { ...view, manilhas: [] });
  const equal = plays.map(({ seat, card }) => ({ face: frenchFace(card, [], voice), mark: marks.get(seat) }));
  return [
    lesson({ en: 'The aim', pt: 'O objetivo' }, aim, voice),
    frenchTrickLesson(view, voice),
    ...(view.game === 'fodinha' || view.rules.fixedManilhas ? [manilhaLesson(view, voice)] : []),
    lesson({ en: 'Equal cards', pt: 'Cartas iguais' }, tiesRule(view), voice, equal),
    ...(sight ? [lesson({ en: 'A hand of one card', pt: 'A mão de uma carta' }, sight, voice)] : []),
    dealerLesson(voice),
  ];
}
