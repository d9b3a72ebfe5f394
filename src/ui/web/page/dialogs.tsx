import type { ReactNode } from 'react';
import type { Language, Voice } from '../../words/voice.js';
import { wayBack } from './back-button.js';
import { IconButton } from './icon.js';
import { switchTheme } from './preferences.js';
import type { Session } from './session.js';
import { PAGE } from './words.js';

interface DialogProps {
  title: string;
  /** It stays in sight with the title. */
  note?: ReactNode;
  voice: Voice;
  onClose(): void;
  children: ReactNode;
}

function show(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.showModal();
}

export function Dialog({ title, note, voice, onClose, children }: DialogProps): ReactNode {
  return (
    <dialog ref={show} aria-label={title} closedby="any" onClose={onClose}>
      <form method="dialog" className="heading">
        <h2>{title}</h2>
        <IconButton icon="close" label={voice.t(PAGE.close)} />
        {note}
      </form>
      {children}
    </dialog>
  );
}

interface MenuProps {
  session: Session;
  onClose(): void;
}

export function Menu({ session, onLeave, onClose }: MenuProps & { onLeave(): void }): ReactNode {
  const { feed, seated, holder } = session;
  const { t } = feed.voice;
  const autoplay = (): void => {
    session.autoplay(true);
    onClose();
  };
  return (
    <Dialog title={t(PAGE.menu)} voice={feed.voice} onClose={onClose}>
      <div className="menu">
        {item(t(PAGE.otherLanguage), () => session.speak(t<Language>({ en: 'pt', pt: 'en' })))}
        {item(t(PAGE.theme), switchTheme)}
        {seated && holder === 'borrowed' && item(t(PAGE.autoplay), autoplay)}
        {seated && item(`${t(PAGE.leave)}…`, onLeave)}
      </div>
    </Dialog>
  );
}

/** Staying comes last, where the menu had the button that opens this. */
export function Leave({ session, byBack, onClose }: MenuProps & { byBack: boolean }): ReactNode {
  const { feed, seated } = session;
  const { t } = feed.voice;
  const goBack = byBack && wayBack();
  const leave = (): void => {
    feed.controls.quit();
    onClose();
  };
  return (
    <Dialog title={t(PAGE.leaveQuestion)} voice={feed.voice} onClose={onClose}>
      <div className="menu">
        {feed.view && !feed.watching && !feed.over && <p>{t(PAGE.leaveWarning)}</p>}
        {seated && item(t(PAGE.leave), leave, 'danger')}
        {goBack && item(t(PAGE.leavePage), goBack)}
        {item(t(PAGE.stay), onClose, 'call')}
      </div>
    </Dialog>
  );
}

function item(label: string, act: () => void, className?: string): ReactNode {
  return (
    <button type="button" className={className} onClick={act}>
      {label}
    </button>
  );
}
