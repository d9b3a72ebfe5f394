import { type ReactNode, useState } from 'react';
import { shownChoices } from '../../../screen/choices.js';
import { type CardView, cardScene } from '../../../screen/index.js';
import { type CardWords, type Choice, FACE_DOWN_KEY } from '../../../words/game-words.js';
import { LABELS } from '../../../words/labels.js';
import type { Voice } from '../../../words/voice.js';
import type { WebBoard } from '../board.js';
import { useKeys } from '../keys.js';
import { Key, Question } from '../question.js';
import type { Session } from '../session.js';
import { Summary } from '../summary.js';
import { PAGE } from '../words.js';
import { Card } from './card.js';
import { cardName, Felt } from './felt.js';
import { lessonCards } from './lesson.js';
import './hand.css';
import './cards.css';

const STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
/** More cards than this take another row on a phone. */
const MOST_ACROSS = 7;

export function cardBoard<View extends CardView>(wordsOf: (view: View, voice: Voice) => CardWords): WebBoard<View> {
  return {
    keys: PAGE.cardKeys,
    illustrate: lessonCards,
    draw: (view, session) => <CardTable view={view} words={wordsOf(view, session.feed.voice)} session={session} />,
  };
}

/** The felt, the question, and the viewer's own cards. */
function CardTable({ view, words, session }: { view: CardView; words: CardWords; session: Session }): ReactNode {
  const { feed, turn } = session;
  const { voice } = feed;
  const [hiddenIn, setHiddenIn] = useState<typeof turn>();
  const scene = cardScene(view, words, voice, { lingering: feed.lingering });
  const hand = scene.seats[0]?.hand ?? [];
  const mayHide = turn?.prompt.choices.some((choice) => choice.faceDown) ?? false;
  const faceDown = mayHide && hiddenIn === turn;
  const choices = shownChoices(turn?.prompt, faceDown);
  const turnOver = (): void => setHiddenIn(faceDown ? undefined : turn);
  const play = (choice: Choice | undefined): void => choice && session.answer(choice.move);
  // A card is marked whichever way up the hint would play it.
  const isHinted = ({ slot, move }: Choice): boolean =>
    slot === undefined ? move === feed.hinted?.move : slot === feed.hinted?.slot;

  // Where 1 may be the start of 12, no digit plays anything.
  const digitsPlay = choices.every((choice) => choice.key.length === 1);
  const shortcut = (choice: Choice | undefined): string | undefined =>
    choice && (digitsPlay || !/\d/.test(choice.key)) ? choice.key : undefined;
  useKeys((key) => {
    const choice = choices.find((one) => shortcut(one) === key);
    const step = STEPS[key];
    if (choice) play(choice);
    else if (key === FACE_DOWN_KEY && mayHide) turnOver();
    else if (step && turn) moveFocus(step);
    else return false;
    return true;
  });

  return (
    <div className="card-table">
      <Felt scene={scene} feed={feed} onTouch={() => session.goOn()} />
      <Summary session={session} />
      <Question session={session}>
        {choices
          .filter(({ slot }) => slot === undefined)
          .map((choice) => (
            <button
              key={`${turn?.turn} ${choice.label}`}
              type="button"
              className="call"
              data-move={choice.move.type}
              data-tone={choice.tone}
              data-hinted={isHinted(choice)}
              aria-keyshortcuts={shortcut(choice)}
              onClick={() => play(choice)}
            >
              {choice.label}
              {shortcut(choice) !== choice.label && <Key name={shortcut(choice)} />}
            </button>
          ))}
        {mayHide && (
          <button type="button" aria-pressed={faceDown} aria-keyshortcuts={FACE_DOWN_KEY} onClick={turnOver}>
            {voice.t(LABELS.faceDown)}
            <Key name={FACE_DOWN_KEY} />
          </button>
        )}
      </Question>
      <section
        className="hand"
        aria-label={voice.t(LABELS.yourCards)}
        data-face-down={faceDown}
        style={{ '--cards': hand.length || 1, '--rows': Math.ceil(hand.length / MOST_ACROSS) || 1 }}
      >
        {hand.map(({ slot, face }) => {
          const choice = choices.find((one) => one.slot === slot);
          return (
            <button
              key={slot}
              type="button"
              data-move={choice?.move.type}
              data-hinted={choice && isHinted(choice)}
              aria-disabled={!choice}
              aria-keyshortcuts={shortcut(choice)}
              onClick={() => play(choice)}
            >
              <Card face={face} />
              <span className="unseen">
                {cardName(face, voice) + (faceDown ? `, ${voice.t(LABELS.faceDown)}` : '')}
              </span>
              <Key name={shortcut(choice)} />
            </button>
          );
        })}
      </section>
    </div>
  );
}

/** Round the cards that can be played, and then the calls. */
function moveFocus(step: number): void {
  const buttons = ['.hand', '.answers'].flatMap((part) => [
    ...document.querySelectorAll<HTMLElement>(`${part} [data-move]`),
  ]);
  const at = buttons.findIndex((button) => button.matches(':focus'));
  buttons.at(at < 0 ? Math.min(step, 0) : (at + step) % buttons.length)?.focus();
}
