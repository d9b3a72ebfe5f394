import type { ReactNode } from 'react';
import { MAX_CHAT_LENGTH } from '../../../core/peer/events.js';
import { LABELS } from '../../words/labels.js';
import { IconButton } from './icon.js';
import { Notices, TurnReminder } from './notices.js';
import { Ring, ringState } from './ring.js';
import type { Session } from './session.js';
import { PAGE } from './words.js';

interface PanelProps {
  session: Session;
  /** On a narrow screen it covers the table, and is shown only when asked for. */
  open: boolean;
  onClose(): void;
}

/** The ring, the history and the chat. */
export function Panel({ session, open, onClose }: PanelProps): ReactNode {
  const { voice, health } = session.feed;
  const { t } = voice;
  return (
    <aside className={open ? 'open' : undefined} aria-label={t(PAGE.panel)}>
      <div className="heading">
        <Ring session={session} />
        <div className="health">
          <h2>{t(ringState(session).words)}</h2>
          <p>{health.members.map(voice.name).join(' → ')}</p>
          {session.weakened && <p className="weakened">{t(PAGE.weakened)}</p>}
        </div>
        <IconButton icon="close" className="narrow-only" label={t(PAGE.close)} onClick={onClose} />
      </div>
      {open && (
        <div className="narrow-only">
          <Notices session={session}>
            <TurnReminder session={session} onClose={onClose} />
          </Notices>
        </div>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div className="history" tabIndex={0}>
        <ol aria-label={t(LABELS.history)}>
          {session.lines.map(({ id, text, event, scope }) => (
            <li key={id} data-event={event} data-scope={scope}>
              {text}
            </li>
          ))}
        </ol>
      </div>
      {session.holder !== 'none' && <Chat session={session} onDone={onClose} />}
    </aside>
  );
}

function Chat({ session, onDone }: { session: Session; onDone(): void }): ReactNode {
  const { feed, draft } = session;
  const { text, secret } = draft;
  const { t } = feed.voice;
  const signals = feed.words?.signals ?? [];
  const closed = !session.seated || !feed.view;
  const say = (words: string, inSecret: boolean): boolean => {
    const refusal = feed.say(words, inSecret ? 'partners' : 'all');
    feed.reply(refusal);
    return refusal === undefined;
  };
  // The keys go back to the game: on a signal's button, the next Space would send it again.
  const done = (): void => {
    document.querySelector('main')?.focus({ preventScroll: true });
    onDone();
  };
  return (
    <div className="chat">
      {signals.length > 0 && (
        <fieldset className="signals" disabled={closed}>
          <legend>{t(LABELS.signals)}</legend>
          {signals.map(({ code, label }) => (
            <button key={code} type="button" onClick={() => say(code, true) && done()}>
              {label}
            </button>
          ))}
        </fieldset>
      )}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim() !== '' && say(text, secret)) draft.write('');
        }}
      >
        <input
          id="message"
          aria-label={t(PAGE.message)}
          placeholder={t(secret ? LABELS.toPartner : LABELS.toAll)}
          autoComplete="off"
          maxLength={MAX_CHAT_LENGTH}
          value={text}
          onChange={({ target }) => draft.write(target.value)}
          onKeyDown={({ key }) => key === 'Escape' && done()}
        />
        <IconButton icon="send" label={t(LABELS.send)} />
      </form>
      {(signals.length > 0 || secret) && (
        <label>
          <input type="checkbox" checked={secret} onChange={({ target }) => draft.write(text, target.checked)} />
          {t(LABELS.toPartner)}
        </label>
      )}
    </div>
  );
}
