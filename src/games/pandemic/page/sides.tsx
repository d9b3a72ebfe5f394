import type { ReactNode } from 'react';
import type { Session } from '../../../ui/web/page/session.js';
import type { Lesson } from '../../../ui/words/game-words.js';
import type { Texts, Voice } from '../../../ui/words/voice.js';
import { sameCell } from '../rules/board.js';
import type { Cell, PandemicView } from '../rules/index.js';
import { inOrder, type Square } from '../screen/board.js';
import { cellName, inventory, LEGEND, pandemicWords } from '../screen/words.js';
import { Badge, Sprite } from './sprites.js';
import { PAGE } from './words.js';

const KEYED: readonly Square[] = ['chest', 'opened', 'tea', 'door', 'hospital', 'wall', 'threatened'];

function keyed(square: Square, { t }: Voice): ReactNode {
  return (
    <li key={square}>
      <span className="tile" data-square={square} data-threatened={square === 'threatened'}>
        <Sprite square={square} />
      </span>
      {t(LEGEND[square])}
    </li>
  );
}

/** The pieces that a lesson of the guide speaks of. */
export function lessonPieces({ pieces = [] }: Lesson, voice: Voice): ReactNode {
  const squares: readonly Square[] = ['doctor', 'infected', ...KEYED];
  return squares.filter((square) => pieces.includes(square)).map((square) => keyed(square, voice));
}

interface SidesProps {
  view: PandemicView;
  session: Session;
  selected: Cell | undefined;
  /** The keys that work now, and what each does. */
  keys: readonly (readonly [string, Texts])[];
}

/** What stands beside the board: the keys, the two players, the inventories and the legend. */
export function Sides({ view, session, selected, keys }: SidesProps): ReactNode {
  const { voice } = session.feed;
  const { t } = voice;
  const { guest, shared, seated, holder } = session;
  const words = pandemicWords(view, voice);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div className="sides" tabIndex={0}>
      <p className="keys keyboard-only">
        {keys.map(([names, does]) => (
          <span key={names}>
            <kbd>{names}</kbd> {t(does)}
          </span>
        ))}
      </p>
      {view.seats.map((seat, at) => (
        <h2 key={seat} data-to-move={words.waiting.includes(seat)}>
          <Sprite square={at === 0 ? 'doctor' : 'infected'} />
          {voice.name(seat)} <span>{words.seatFacts(seat)[0]}</span>
        </h2>
      ))}
      {seated && holder !== 'bot' && !view.outcome && (guest === 'bot' || guest === 'borrowed') && (
        <button
          type="button"
          role="switch"
          aria-checked={shared}
          title={t(PAGE.twoPlayersHelp)}
          onClick={() => session.share(!shared)}
        >
          {t(PAGE.twoPlayers)}
        </button>
      )}
      <ul className="inventories">
        {inOrder(view.doctors).map((doctor) => (
          <li key={cellName(doctor)} aria-current={selected !== undefined && sameCell(selected, doctor)}>
            <Sprite square="doctor" doctor={doctor} />
            <b>{cellName(doctor)}</b> <span>{inventory(doctor, voice)}</span>
          </li>
        ))}
      </ul>
      <ul className="legend">
        {KEYED.map((square) => keyed(square, voice))}
        {(['masks', 'handcuffs'] as const).map((item) => (
          <li key={item}>
            <svg viewBox="-5 -5 10 10" aria-hidden="true">
              <Badge item={item} count={2} />
            </svg>
            {t(PAGE[item])}
          </li>
        ))}
      </ul>
    </div>
  );
}
