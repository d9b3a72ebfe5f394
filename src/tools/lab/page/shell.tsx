/** What the lab's page shares with that of a classroom ring: its frame, its language, its speeds and its sentences. */

import { type ComponentProps, type ReactElement, type ReactNode, useEffect, useState } from 'react';
import { attempt } from '../../../core/attempt.js';
import type { Link } from '../../../ui/web/page/connection.js';
import { prefer, preference } from '../../../ui/web/page/preferences.js';
import { type Language, languageOf, type Texts, type Voice } from '../../../ui/words/voice.js';
import { type NewsItem, SPEEDS, type Speed } from '../common/scene.js';
import { LINK_WORDS, SPEED_WORDS } from './words.js';

/** A page that is opened from a file has no cookies, where `prefer` keeps a choice. */
const STORED_LANGUAGE = 'anel.language';

/** The reader's language, and what switches to the other. */
export function useLanguage(): [Language, () => void] {
  const [language, setLanguage] = useState(() =>
    languageOf(preference('language') ?? attempt(() => localStorage.getItem(STORED_LANGUAGE)) ?? navigator.language),
  );
  useEffect(() => {
    document.documentElement.lang = language === 'pt' ? 'pt-BR' : 'en';
  }, [language]);
  function change(): void {
    const other = language === 'en' ? 'pt' : 'en';
    prefer('language', other);
    attempt(() => localStorage.setItem(STORED_LANGUAGE, other));
    setLanguage(other);
  }
  return [language, change];
}

/** A button that a double click presses once. */
export function Act({ onPress, ...rest }: ComponentProps<'button'> & { onPress(): void }): ReactElement {
  return <button type="button" {...rest} onClick={({ detail }) => detail < 2 && onPress()} />;
}

export function Banner({ link, voice: { t } }: { link: Link; voice: Voice }): ReactNode {
  return (
    link !== 'open' && (
      <p role="alert" className="banner">
        {t(LINK_WORDS[link])}
      </p>
    )
  );
}

interface HeaderProps {
  title: Texts;
  voice: Voice;
  speed: Speed;
  /** Left out on a page that only watches. */
  send: ((command: { type: 'step' } | { type: 'speed'; speed: Speed }) => void) | undefined;
  switchLanguage(): void;
  /** More buttons, before the speeds. */
  children?: ReactNode;
}

export function Header({ title, voice: { t }, speed, send, switchLanguage, children }: HeaderProps): ReactElement {
  return (
    <header>
      <h1>
        anel <span>{t(title)}</span>
      </h1>
      {send ? (
        <div className="speeds">
          {children}
          <button type="button" className="step" onClick={() => send({ type: 'step' })}>
            {t({ en: 'One hop', pt: 'Um salto' })}
          </button>
          {SPEEDS.map((one) => (
            <button
              type="button"
              key={one}
              aria-pressed={speed === one}
              onClick={() => send({ type: 'speed', speed: one })}
            >
              {t(SPEED_WORDS[one])}
            </button>
          ))}
        </div>
      ) : (
        <p className="speeds">{t(SPEED_WORDS[speed])}</p>
      )}
      <button type="button" className="language" onClick={switchLanguage}>
        {t({ en: 'Português', pt: 'English' })}
      </button>
    </header>
  );
}

interface NewsProps {
  news: readonly NewsItem[];
  voice: Voice;
  onIncident?: ((id: number) => void) | undefined;
}

export function NewsList({ news, voice: { t }, onIncident }: NewsProps): ReactElement {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it.
    <div role="log" tabIndex={0} className="news" aria-label={t({ en: 'What happened', pt: 'O que aconteceu' })}>
      {news.toReversed().map(({ id, tone, text, incident }) => (
        <p key={id} className={tone} data-id={id}>
          {incident === undefined || !onIncident ? (
            t(text)
          ) : (
            <button
              type="button"
              className="sentence"
              title={t({ en: 'Show its frames', pt: 'Mostrar os quadros' })}
              onClick={() => onIncident(incident)}
            >
              {t(text)}
            </button>
          )}
        </p>
      ))}
    </div>
  );
}
