import { type ReactNode, useEffect, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import { flushSync } from 'react-dom';
import { entryFor } from '../../words/index.js';
import { LABELS } from '../../words/labels.js';
import { useBackButton } from './back-button.js';
import type { WebBoard } from './board.js';
import { Leave, Menu } from './dialogs.js';
import { Guide, Invitation } from './guide.js';
import { IconButton } from './icon.js';
import { useKeys } from './keys.js';
import { AtTable } from './lobby/index.js';
import { Notices } from './notices.js';
import { Panel } from './panel.js';
import { Ring } from './ring.js';
import type { Session } from './session.js';
import { PAGE } from './words.js';

/** Screen readers are read each line as it comes; only the last is drawn. */
const TICKER_LINES = 6;

/** What lies over the table. `back` is the question that the browser's Back button brings up. */
type Layer = 'menu' | 'guide' | 'panel' | 'leave' | 'back';

interface AppProps {
  session: Session;
  boards: readonly { kind: string; board: WebBoard }[];
}

export function App({ session, boards }: AppProps): ReactNode {
  useSyncExternalStore(session.subscribe, session.version);
  const [open, setOpen] = useState<Layer>();
  const [read, setRead] = useState(0);
  const { feed, turn } = session;
  const { view, voice, words } = feed;
  const board = view && entryFor(boards, view).board;
  const { t } = voice;
  const show = (layer: Layer | undefined): void => {
    if (layer === open) return;
    if (open === 'panel') setRead(session.chats);
    session.guard.rearm();
    setOpen(layer);
  };
  const close = (): void => show(undefined);

  useLayoutEffect(() => session.guard.painted());
  useBackButton(() => {
    const playing = session.holder !== 'none' && feed.ending === undefined;
    const atTable = session.link !== 'finished' && (playing || session.table.lobby !== undefined);
    if (open) close();
    else if (atTable) show('back');
    return open !== undefined || atTable;
  });
  useEffect(() => {
    document.documentElement.lang = t({ en: 'en', pt: 'pt-BR' });
    const seat = turn?.seat ?? session.seat;
    document.title = [turn && t(PAGE.yourTurn), seat !== undefined && voice.name(seat), 'anel']
      .filter(Boolean)
      .join(' · ');
  });
  useKeys((key) => {
    if (key === '?' && view) show('guide');
    else if (key === 'Escape') close();
    else if (key === 'm') {
      // At once, or the first letters of the message would be moves.
      flushSync(() => show('panel'));
      document.getElementById('message')?.focus();
    } else if (key === ' ' && feed.holding && !document.activeElement?.matches('button:not([aria-disabled=true])')) {
      session.goOn();
    } else return false;
    return true;
  });

  const watches = view && feed.ending === undefined && (session.holder === 'none' || feed.watching);
  const unread = session.chats - read;
  return (
    <div className="app">
      <header>
        <h1>
          anel <span>{view?.game}</span>
        </h1>
        <ul className="facts">
          {words?.facts.map((fact) => (
            <li key={fact}>{fact}</li>
          ))}
        </ul>
        <nav>
          {watches && <span className="tag">{t(PAGE.watching)}</span>}
          <IconButton
            icon="chat"
            className="narrow-only"
            label={t(PAGE.panel) + (unread > 0 ? ` (${unread})` : '')}
            onClick={() => show('panel')}
          >
            {unread > 0 && <span className="unread">{unread}</span>}
          </IconButton>
          <IconButton icon="rules" label={t(LABELS.rules)} disabled={!view} onClick={() => show('guide')} />
          <IconButton icon="menu" label={t(PAGE.menu)} onClick={() => show('menu')} />
        </nav>
      </header>
      <main tabIndex={-1}>
        <Notices session={session}>
          <Invitation session={session} onAccept={() => show('guide')} />
        </Notices>
        <AtTable session={session} showChat={(shown) => show(shown ? 'panel' : undefined)}>
          {view && board ? board.draw(view, session) : <Lobby session={session} />}
        </AtTable>
        <div className="ticker" role="log">
          {session.lines.slice(-TICKER_LINES).map(({ id, text }) => (
            <p key={id}>{text}</p>
          ))}
        </div>
      </main>
      <Panel session={session} open={open === 'panel'} onClose={close} />
      {open === 'menu' && <Menu session={session} onLeave={() => show('leave')} onClose={close} />}
      {(open === 'leave' || open === 'back') && <Leave session={session} byBack={open === 'back'} onClose={close} />}
      {open === 'guide' && board && <Guide session={session} board={board} onClose={close} />}
    </div>
  );
}

function Lobby({ session }: { session: Session }): ReactNode {
  const { feed, link } = session;
  const waiting = feed.troubles().join(' ') || feed.voice.t(LABELS.joining);
  const standing = link === 'open' ? waiting : link === 'connecting' && feed.voice.t(PAGE.connecting);
  return (
    <section className="felt lobby">
      <Ring session={session} />
      <p role="status">{feed.ending ?? standing}</p>
    </section>
  );
}
