/** What every game of tricks must teach a newcomer. */

import type { Card } from '../../../core/table/game.js';
import type { Face } from '../../../ui/words/cards.js';
import type { Lesson } from '../../../ui/words/game-words.js';
import { LABELS } from '../../../ui/words/labels.js';
import type { Texts, Voice } from '../../../ui/words/voice.js';
import { type CardOrder, manilhasAbove } from '../rules/cards.js';
import { frenchFace } from './cards.js';

export function lesson(title: Texts, text: Texts, { t }: Voice, cards: Lesson['cards'] = []): Lesson {
  return { title: t(title), text: t(text), cards };
}

/** `faces` are one trick, whose second card is the highest. */
export function trickLesson(faces: readonly Face[], order: Texts, voice: Voice): Lesson {
  return lesson(
    { en: 'A trick', pt: 'A vaza' },
    {
      en: `Each player lays one card, of any suit. That is a trick, and the highest card takes it. A hand is all the tricks of one deal. ${order.en}`,
      pt: `Cada um joga uma carta, de qualquer naipe. Isso é uma vaza, e a maior carta a leva. A mão vai de quando se dão as cartas até a última vaza. ${order.pt}`,
    },
    voice,
    faces.map((face, at) => (at === 1 ? { face, mark: 'winning' } : { face })),
  );
}

export function frenchTrickLesson({ ranks }: CardOrder, voice: Voice): Lesson {
  const faces = [`${ranks[1]}c`, `${ranks.at(-1)}e`, `${ranks.at(-3)}o`].map((card) => frenchFace(card, [], voice));
  return trickLesson(
    faces,
    { en: `Low to high: ${ranks.join(' ')}.`, pt: `Da menor à maior: ${ranks.join(' ')}.` },
    voice,
  );
}

/** With this hand's own vira and manilhas, where there are any yet. */
export function manilhaLesson(view: CardOrder & { readonly vira: Card | null }, voice: Voice): Lesson {
  const vira = view.vira ?? (view.manilhas.length > 0 ? null : 'Jc');
  const manilhas =
    view.manilhas.length > 0 || vira === null ? view.manilhas : manilhasAbove(vira, view.ranks, view.suits);
  const cards = manilhas
    .map((card) => frenchFace(card, manilhas, voice))
    .map((face) => ({ face, caption: face.nickname ?? '' }));
  if (vira === null) {
    const text = {
      en: 'Four cards beat all the others. They are the manilhas, and carry a star. From the weakest to the strongest:',
      pt: 'Quatro cartas ganham de todas as outras. São as manilhas, e levam uma estrela. Da mais fraca à mais forte:',
    };
    return lesson({ en: 'The manilhas ★', pt: 'As manilhas ★' }, text, voice, cards);
  }
  return lesson(
    { en: 'The vira and the manilhas ★', pt: 'A vira e as manilhas ★' },
    {
      en: 'After the deal one card is turned up: the vira. The four cards of the next rank beat all the others in that hand. They are the manilhas, and carry a star. From the weakest to the strongest:',
      pt: 'Depois de dar as cartas, vira-se uma: a vira. As quatro do valor seguinte ganham de todas as outras nessa mão. São as manilhas, e levam uma estrela. Da mais fraca à mais forte:',
    },
    voice,
    [{ face: frenchFace(vira, [], voice), caption: voice.t(LABELS.vira) }, ...cards],
  );
}

export function dealerLesson(voice: Voice): Lesson {
  return lesson(
    { en: 'The dealer', pt: 'O carteador' },
    {
      en: 'The chip beside a name marks who dealt this hand. The next player lays the first card, and whoever takes a trick starts the next. The chip moves on with each hand.',
      pt: 'A ficha ao lado do nome marca quem deu as cartas. O jogador seguinte abre a mão, e quem leva uma vaza abre a próxima. A ficha passa adiante a cada mão.',
    },
    voice,
  );
}

/** For the games of two teams. */
export function teamLesson(target: number, seats: number, voice: Voice): Lesson {
  const partners = seats > 2 && {
    en: ' Every other seat is on your team, and a trick that a partner takes is yours too.',
    pt: ' Os lugares se alternam entre os dois lados, e a vaza do parceiro também é sua.',
  };
  return lesson(
    { en: 'The aim', pt: 'O objetivo' },
    {
      en: `You get three cards. Take two of the three tricks to win the hand and its points. The first side to ${target} wins.${partners ? partners.en : ''}`,
      pt: `Você recebe três cartas. Faça duas das três vazas para levar a mão e os pontos dela. Vence o lado que chegar a ${target}.${partners ? partners.pt : ''}`,
    },
    voice,
  );
}
