import { type ReactNode, useState } from 'react';
import type { Wish } from '../../../../core/lobby/view.js';
import {
  LOBBY,
  motionText,
  newHostText,
  ownChair,
  readyLabel,
  resultText,
  statusText,
  type TableView,
} from '../../../lobby/index.js';
import type { Texts } from '../../../words/voice.js';
import type { Session } from '../session.js';
import { Invitation } from './invitation.js';
import { NextGame } from './next-game.js';
import type { PartProps } from './parts.js';
import { Seats } from './seats.js';
import { Score, Talk } from './talk.js';
import { TABLE, whoCanSee } from './words.js';

interface LobbyProps {
  session: Session;
  lobby: TableView;
  onLookBack: (() => void) | undefined;
}

export function Lobby({ session, lobby, onLookBack }: LobbyProps): ReactNode {
  const { table, feed, link } = session;
  const { t } = feed.voice;
  const { results, motion, host, you, phase, servedBy } = lobby;
  const [leaving, setLeaving] = useState(false);
  const part: PartProps = {
    lobby,
    t,
    wish: (wish) => table.wish(wish),
    chooses: host === you && phase === 'gathering',
  };
  const last = results.at(-1);
  const invitesFirst = !last && host === you;
  const open = link === 'open' && !table.farewell;
  const notices = [table.denied, newHostText(lobby), ...lobby.notices].filter((notice) => notice !== undefined);
  const ask = (question: boolean): void => {
    session.guard.rearm();
    setLeaving(question);
  };
  return (
    <fieldset className="between" disabled={!open}>
      <section className="felt now">
        {last && <h2>{t(resultText(last))}</h2>}
        {open && motion && <p>{t(motionText(motion, host))}</p>}
        {open && <p role="status">{t(statusText(lobby))}</p>}
        {open && <Answers {...part} />}
      </section>
      <div className="advice" role="status">
        {notices.map((notice) => (
          <p key={notice.en}>{t(notice)}</p>
        ))}
      </div>
      <div className="parts">
        {invitesFirst && <Invitation {...part} />}
        <Score {...part} />
        <Seats {...part} />
        <NextGame {...part} />
        <Talk {...part} draft={session.draft} />
        {!invitesFirst && <Invitation {...part} />}
      </div>
      {servedBy !== undefined && <p className="small">{t(whoCanSee(servedBy))}</p>}
      <div className="row">
        {onLookBack && !leaving && (
          <button type="button" onClick={onLookBack}>
            {t(TABLE.lastTable)}
          </button>
        )}
        {leaving && (
          <button type="button" className="call" data-tone="declines" onClick={() => table.wish({ type: 'leave' })}>
            {t(TABLE.reallyLeave)}
          </button>
        )}
        <button type="button" onClick={() => ask(!leaving)}>
          {leaving ? t(TABLE.stay) : `${t(LOBBY.leave)}…`}
        </button>
      </div>
    </fieldset>
  );
}

function Answers({ lobby, t, wish, chooses }: PartProps): ReactNode {
  const { motion, you, absent, awaited, lacking, phase } = lobby;
  const ready = ownChair(lobby)?.state === 'ready';
  const button = (label: Texts, wanted: Wish, main = false): ReactNode => (
    <button key={label.en} type="button" className={main ? 'call' : undefined} onClick={() => wish(wanted)}>
      {t(label)}
    </button>
  );
  if (phase === 'starting') return null;
  if (motion?.undecided.includes(you)) {
    return (
      <div className="row">
        {[button(LOBBY.yes, { type: 'agree', on: true }, true), button(LOBBY.no, { type: 'agree', on: false })]}
      </div>
    );
  }
  const heldUp = absent.length === 0 && (lacking > 0 || awaited.some((name) => name !== you));
  return (
    <div className="row">
      {button(readyLabel(lobby), { type: 'ready', on: !ready }, !ready)}
      {chooses && ready && heldUp && button(LOBBY.startNow, { type: 'start' })}
      {chooses &&
        !motion &&
        absent.length > 0 && [
          button(LOBBY.giveToBots, { type: 'without', seats: 'bot' }),
          button(LOBBY.leaveOut, { type: 'without', seats: 'out' }),
        ]}
    </div>
  );
}
