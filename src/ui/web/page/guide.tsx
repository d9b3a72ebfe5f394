import { type ReactNode, useEffect } from 'react';
import { LABELS } from '../../words/labels.js';
import type { WebBoard } from './board.js';
import { Dialog } from './dialogs.js';
import { IconButton } from './icon.js';
import { TurnReminder } from './notices.js';
import { prefer, preference } from './preferences.js';
import type { Session } from './session.js';
import { PAGE } from './words.js';

/** Offers the guide to a player who has neither read it nor turned it down. It keeps nobody from playing. */
export function Invitation({ session, onAccept }: { session: Session; onAccept(): void }): ReactNode {
  const { feed } = session;
  const { view, voice } = feed;
  if (!view || session.holder === 'none' || feed.watching || feed.over || preference(`guide.${view.kind}`)) return null;
  const decline = (): void => {
    prefer(`guide.${view.kind}`, 'declined');
    session.guard.rearm();
    session.redraw();
  };
  return (
    <div className="invitation">
      <p>{voice.t(PAGE.newHere)}</p>
      <button type="button" className="call" onClick={onAccept}>
        {voice.t(LABELS.guide)}
      </button>
      <IconButton icon="close" label={voice.t(PAGE.knowTheGame)} onClick={decline} />
    </div>
  );
}

/** The lessons for a newcomer, then this table's rules in full, then the keys. */
export function Guide({ session, board, onClose }: { session: Session; board: WebBoard; onClose(): void }): ReactNode {
  const { view, voice, words } = session.feed;
  const { t } = voice;
  useEffect(() => view && prefer(`guide.${view.kind}`, 'read'), [view]);
  return (
    <Dialog
      title={`${t(LABELS.guide)}: ${view?.game}`}
      note={<TurnReminder session={session} onClose={onClose} />}
      voice={voice}
      onClose={onClose}
    >
      {words?.guide?.().map((lesson) => (
        <section key={lesson.title} className="lesson">
          <h3>{lesson.title}</h3>
          <p>{lesson.text}</p>
          <ul>{board.illustrate?.(lesson, voice)}</ul>
        </section>
      ))}
      <h3>{t(PAGE.allRules)}</h3>
      {words?.rules().map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
      <div className="keyboard-only">
        <h3>{t(PAGE.keys)}</h3>
        <p>{t(board.keys)}</p>
        <p>{t(PAGE.commonKeys)}</p>
      </div>
    </Dialog>
  );
}
