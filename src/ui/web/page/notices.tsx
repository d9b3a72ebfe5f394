import type { ReactNode } from 'react';
import type { Notice } from '../../screen/notices.js';
import { countdown, LABELS } from '../../words/labels.js';
import type { Texts } from '../../words/voice.js';
import type { Session } from './session.js';
import { PAGE } from './words.js';

const GONE = { left: LABELS.left, out: PAGE.out, withdrawn: PAGE.withdrawn };

/** They take room of their own, and never lie over a control. `children` go last. */
export function Notices({ session, children }: { session: Session; children?: ReactNode }): ReactNode {
  const { feed, link } = session;
  const broken = linkNotice(session);
  // With no word from the node, how things stood may be true no more. Before a game, the felt says it.
  const current = feed.view !== undefined && ((link === 'open' && !session.table.farewell) || feed.over);
  const notices = feed.notices.filter(({ kind }) => current || kind === 'news' || kind === 'reply');
  const list = (kind: Notice['kind'], role?: 'timer'): ReactNode =>
    notices
      .filter((notice) => notice.kind === kind)
      .map(({ text }) => (
        <p key={text} className="notice" data-kind={kind} role={role}>
          {text}
        </p>
      ));
  // News is in the history too, which is read aloud as it comes.
  return (
    <div className="notices">
      {broken && (
        <p className="notice" data-kind="broken" role="alert">
          {feed.voice.t(broken)}
        </p>
      )}
      {list('trouble', 'timer')}
      <div role="status">
        {list('status')}
        {list('reply')}
      </div>
      {list('news')}
      {children}
    </div>
  );
}

/** For whatever covers the table, and with it the question. It is the way back, too. */
export function TurnReminder({ session, onClose }: { session: Session; onClose(): void }): ReactNode {
  const { msLeft, voice } = session.feed;
  return (
    session.turn && (
      <button type="button" className="call reminder" onClick={onClose}>
        {voice.t(PAGE.yourTurn)}. {msLeft !== undefined && countdown(msLeft, voice)}
      </button>
    )
  );
}

/** What is wrong between this page and its node. */
function linkNotice({ link, feed, gone, table }: Session): Texts | undefined {
  if (table.farewell && link !== 'refused') return table.farewell.why;
  if (link === 'lost' || link === 'refused') return PAGE[link];
  if (link !== 'finished' || feed.over || feed.holding) return undefined;
  return gone ? GONE[gone] : PAGE.stopped;
}
