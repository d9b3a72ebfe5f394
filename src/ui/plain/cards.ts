import { type CardView, cardScene } from '../screen/index.js';
import { cardText } from '../words/cards.js';
import type { CardWords, Lesson, TrickMark } from '../words/game-words.js';
import { LABELS, TRICK_MARKS } from '../words/labels.js';
import type { Voice } from '../words/voice.js';

/** The table of any card game, as lines that read well aloud. */
export function cardsText(view: CardView, words: CardWords, voice: Voice, covered: boolean): string[] {
  const { t, list } = voice;
  const { seats, trick, vira, manilhas, secrets } = cardScene(view, words, voice, { covered });
  const lines = seats.map(({ seat, name, dealer, facts, badge, hand }) => {
    const seen = seat === view.seat ? [] : hand.flatMap(({ face }) => (face ? cardText(face, voice) : []));
    const about = [facts.join(', '), badge, list(seen)].filter(Boolean).join('; ');
    return `  ${name}${dealer ? ` (${t(LABELS.dealer)})` : ''}: ${about}`;
  });
  if (vira) lines.push(`Vira: ${vira.name}. Manilha: ${manilhas[0]?.rank}.`);
  else if (manilhas.length > 0) lines.push(`Manilhas: ${list(manilhas.map(({ name }) => name))}.`);
  const plays = trick.map(
    ({ name, played, mark }) =>
      `${name} ${played ? cardText(played, voice) : t(LABELS.faceDown)}${markText(mark, voice)}`,
  );
  if (plays.length > 0) lines.push(`${t(LABELS.onTable)}: ${plays.join(', ')}.`);
  const own = seats[0]?.hand.map(({ face }) => cardText(face, voice)) ?? [];
  if (own.length > 0) lines.push(`${t(LABELS.yourCards)}: ${[list(own), ...secrets].join('; ')}.`);
  return lines;
}

export function lessonText({ title, text, cards = [] }: Lesson, voice: Voice): string[] {
  const examples = cards.map(
    ({ face, caption, mark }) => `${face.name}${caption ? ` (${caption})` : markText(mark, voice)}`,
  );
  return ['', title, text, ...(examples.length > 0 ? [`  ${examples.join(', ')}.`] : [])];
}

function markText(mark: TrickMark | undefined, { t }: Voice): string {
  return mark ? ` (${t(TRICK_MARKS[mark])})` : '';
}
