import type { ReactNode } from 'react';
import { hintFor } from '../../screen/hint.js';
import { awaiting, countdown, LABELS } from '../../words/labels.js';
import { IconButton } from './icon.js';
import { useKeys } from './keys.js';
import type { Session } from './session.js';
import { PAGE } from './words.js';

const SKIP_KEY = 'Enter';

/** What is asked and what to weigh, or whom the game waits for, or how it ended. `children` are the answers. */
export function Question({ session, children }: { session: Session; children?: ReactNode }): ReactNode {
  const { feed, turn } = session;
  const { t } = feed.voice;
  const hint = (): void => feed.reply(hintFor(feed, session.advise));
  const skipToResult = (): void => void (session.guard.press() && feed.skipToResult());
  useKeys((key) => {
    if (key === 'h' && turn) hint();
    if (key === SKIP_KEY && feed.maySkipToResult && !document.activeElement?.matches('button')) skipToResult();
    return false;
  });
  const asked = turn && (session.shared ? `${feed.voice.name(turn.seat)} · ` : '') + turn.prompt.question;
  const heading = (feed.voided ? t(PAGE.voided) : feed.ending) ?? asked ?? idleText(session);
  const state = feed.ending !== undefined ? 'ended' : turn ? 'asked' : 'waiting';
  return (
    <section className="question" data-state={state} data-voided={feed.voided}>
      <div className="wording" role="status">
        {heading && <h2>{heading}</h2>}
        {feed.voided && <p>{feed.ending}</p>}
        {turn?.prompt.details.map((detail) => (
          <p key={detail}>{detail}</p>
        ))}
        {turn &&
          [...feed.advice].map(([seat, advice]) => (
            <p key={seat} className="advice">
              {advice}
            </p>
          ))}
      </div>
      <div className="answers">
        {turn && feed.msLeft !== undefined && <p role="timer">{countdown(feed.msLeft, feed.voice)}</p>}
        {children}
        {feed.summary && feed.holding && (
          <button type="button" aria-keyshortcuts="Space" onClick={() => session.goOn()}>
            {t(LABELS.skip)}
            <Key name={t(LABELS.space)} />
          </button>
        )}
        {feed.maySkipToResult && (
          <button type="button" className="call" aria-keyshortcuts={SKIP_KEY} onClick={skipToResult}>
            {t(LABELS.skipToResult)}
            <Key name={SKIP_KEY} />
          </button>
        )}
        {state === 'ended' && session.seated && session.rematch && (
          <button type="button" className="call" onClick={() => session.playAgain()}>
            {t(PAGE.playAgain)}
          </button>
        )}
        {turn && <IconButton icon="hint" label={t(LABELS.hint)} onClick={hint} />}
        {session.seated && session.holder === 'bot' && state !== 'ended' && (
          <button type="button" className="call" onClick={() => session.autoplay(false)}>
            {t(PAGE.takeSeat)}
          </button>
        )}
      </div>
    </section>
  );
}

/** The key that presses a button, for those who have a keyboard. */
export function Key({ name }: { name: string | undefined }): ReactNode {
  return (
    name && (
      <span className="key keyboard-only" aria-hidden="true">
        {name}
      </span>
    )
  );
}

function idleText({ feed: { view, words, voice, holding }, holder, link, shared }: Session): string {
  if (link !== 'open') return '';
  if (holder === 'bot') return voice.t(PAGE.botPlays);
  if (!words || holding || shared) return '';
  const waiting = words.waiting.filter((seat) => seat !== view?.seat || holder === 'none');
  if (waiting.length > 0) return awaiting(waiting, voice);
  return words.shuffling ? voice.t(LABELS.shuffling) : '';
}
