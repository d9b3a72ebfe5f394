import type { Lesson } from '../../../ui/words/game-words.js';
import type { Texts, Voice } from '../../../ui/words/voice.js';
import { type Side, TEA_AFTER_MOVES } from '../rules/state.js';
import type { Square } from './board.js';

const AIMS: Readonly<Record<Side, Texts>> = {
  doctors: {
    en: 'You are the doctors. Carry the tea to the hospital, or quarantine all the infected, before they infect you all.',
    pt: 'Você joga com os médicos. Leve o chá ao hospital, ou isole todos os infectados, antes que eles infectem vocês.',
  },
  infected: {
    en: 'You are the infected. Infect every doctor before one carries the tea to the hospital, or they quarantine you all.',
    pt: 'Você joga com os infectados. Infecte todos os médicos antes que um leve o chá ao hospital, ou que isolem vocês.',
  },
};

export function pandemicGuide(side: Side, { t }: Voice): Lesson[] {
  const lesson = (title: Texts, text: Texts, ...pieces: Square[]): Lesson => ({
    title: t(title),
    text: t(text),
    pieces,
  });
  return [
    lesson({ en: 'The aim', pt: 'O objetivo' }, AIMS[side], 'doctor', 'infected'),
    lesson(
      { en: 'A move', pt: 'O lance' },
      {
        en: 'Choose one of your pieces, then step it one cell up, down, left or right. All else follows by itself.',
        pt: 'Escolha uma peça sua e ande uma casa para cima, para baixo ou para o lado. O resto acontece sozinho.',
      },
    ),
    lesson(
      { en: 'Masks', pt: 'As máscaras' },
      {
        en: 'After every move, a doctor within two cells of an infected loses a mask, unless a wall is between. With no mask to lose, it is infected and changes sides.',
        pt: 'Após cada lance, o médico a até duas casas de um infectado perde uma máscara, se não houver parede no meio. Sem máscara para perder, é infectado e muda de lado.',
      },
      'threatened',
      'wall',
    ),
    lesson(
      { en: 'Chests and handcuffs', pt: 'Baús e algemas' },
      {
        en: 'A doctor beside a chest takes its masks and handcuffs. Beside an infected, it spends a handcuff to take that piece off the board.',
        pt: 'O médico ao lado de um baú pega as máscaras e algemas. Ao lado de um infectado, gasta uma algema para tirá-lo do tabuleiro.',
      },
      'chest',
      'opened',
    ),
    lesson(
      { en: 'The tea', pt: 'O chá' },
      {
        en: `After ${TEA_AFTER_MOVES} moves the boldo tea appears in a chest. A doctor who carries it to a door of the hospital wins.`,
        pt: `Após ${TEA_AFTER_MOVES} lances o chá de boldo aparece num baú. O médico que o levar a uma porta do hospital vence.`,
      },
      'tea',
      'door',
      'hospital',
    ),
  ];
}
