/** The page before and between games: a phone's way in, the seats, the host's choices, the score and the chat. */

import './lobby.css';
import { type ReactNode, useEffect, useLayoutEffect, useState } from 'react';
import { summaryMs } from '../../../screen/notices.js';
import type { Session } from '../session.js';
import { Door } from './door.js';
import { Lobby } from './lobby.js';
import { TABLE } from './words.js';

/** The last cards and the result stay in sight this long before the score does. */
const RESULT_MS = 3000;

interface AtTableProps {
  session: Session;
  /** The game, which is shown whenever there is one to look at. */
  children: ReactNode;
  /** Brings the game's chat into sight, or takes it away. */
  showChat(shown: boolean): void;
}

export function AtTable({ session, children, showChat }: AtTableProps): ReactNode {
  const { table, feed } = session;
  const { lobby } = table;
  const [seen, setSeen] = useState<object>();
  const [lookingBack, setLookingBack] = useState(false);
  const ended = feed.ending !== undefined;
  const between = lobby !== undefined && !lobby.inGame;
  useEffect(() => {
    const timer = ended
      ? setTimeout(() => setSeen(feed), Math.max(RESULT_MS, feed.summary ? summaryMs(feed.summary) : 0))
      : undefined;
    // Who cheated, and how, stays in sight until the reader has had enough.
    setLookingBack(feed.voided);
    return () => clearTimeout(timer);
  }, [feed, ended]);
  const showsLobby = between && (!feed.over || seen === feed) && !lookingBack;
  // Other buttons come under the finger.
  useEffect(() => session.guard.rearm(), [showsLobby]);
  useLayoutEffect(() => {
    if (!session.draft.isBeingTyped) return;
    showChat(!showsLobby);
    // Once it is in sight, and before the next key.
    queueMicrotask(() => document.getElementById(showsLobby ? 'lobby-message' : 'message')?.focus());
  }, [showsLobby]);

  if (table.doorOf !== undefined) return <Door session={session} owner={table.doorOf} />;
  if (showsLobby)
    return <Lobby session={session} lobby={lobby} onLookBack={ended ? () => setLookingBack(true) : undefined} />;
  return (
    <>
      {children}
      {lookingBack && between && (
        <button type="button" onClick={() => setLookingBack(false)}>
          {feed.voice.t(TABLE.backToLobby)}
        </button>
      )}
    </>
  );
}
