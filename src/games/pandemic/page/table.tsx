import { type MouseEvent, type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import type { WebBoard } from '../../../ui/web/page/board.js';
import { IconButton } from '../../../ui/web/page/icon.js';
import { useKeys } from '../../../ui/web/page/keys.js';
import { Question } from '../../../ui/web/page/question.js';
import type { Session } from '../../../ui/web/page/session.js';
import { includesCell } from '../rules/board.js';
import { type Cell, isPandemicView, type PandemicMove, type PandemicView } from '../rules/index.js';
import { inOrder, isStep } from '../screen/board.js';
import { isPickerKey, PiecePicker } from '../screen/picker.js';
import { narratePandemic } from '../screen/words.js';
import { Grid } from './board.js';
import { lessonPieces, Sides } from './sides.js';
import { PAGE } from './words.js';
import './pandemic.css';

/** A cell narrower than this, in CSS pixels, is too small for a finger. */
const FINGER_PX = 36;
const PAD = ['left', 'up', 'down', 'right'] as const;
/** The picker's names for the keys that are no letter. */
const KEY_NAMES: Readonly<Record<string, string>> = {
  ArrowLeft: 'left',
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowRight: 'right',
  Enter: 'return',
  Escape: 'escape',
  Backspace: 'backspace',
};

export const WEB_BOARD: WebBoard<PandemicView> = {
  keys: PAGE.boardKeys,
  illustrate: lessonPieces,
  draw: (view, session) => <PandemicTable view={view} session={session} />,
};

/** The board, and buttons that move the chosen piece. */
function PandemicTable({ view: latest, session }: { view: PandemicView; session: Session }): ReactNode {
  const { feed, turn, shared } = session;
  const { voice } = feed;
  const [picker] = useState(() => new PiecePicker());
  const view = playersView(latest, session);
  const plays = session.seated && !view.outcome && (turn !== undefined || session.holder !== 'bot');
  const selected = plays ? picker.selected(view) : undefined;
  const lifted = plays && picker.isLifted(view);
  const [zoomedIn, setZoomedIn] = useState<typeof turn>();
  const zoomed = lifted && turn !== undefined && zoomedIn === turn;
  const hinted = feed.hinted && isStep(feed.hinted.move) ? feed.hinted.move : undefined;
  const state = (): { shared: boolean; ready: boolean } => ({
    shared,
    ready: turn !== undefined && session.guard.armed,
  });

  const act = (pick: () => PandemicMove | string | undefined): void => {
    if (!plays) return;
    const result = pick();
    if (typeof result === 'object') session.answer(result);
    // This also redraws the page, with the picker's new choice.
    feed.reply(typeof result === 'string' ? result : undefined);
  };
  const press = (key: string): void => act(() => picker.press(key, view, voice, state()));
  const click = (cell: Cell): void => act(() => picker.click(cell, view, voice, state()));
  // Where cells are small, a touch takes the nearest piece and magnifies the board round it. Only then can one move.
  const touch = (cell: Cell): void => {
    if (!turn || !selected) {
      session.goOn();
      return;
    }
    if (!zoomed) picker.choose(nearest(view[view.side], cell) ?? selected, view, true);
    else if (includesCell(view[view.side], cell) || isBeside(selected, cell)) click(cell);
    else press('escape');
    setZoomedIn(turn);
    session.guard.rearm();
    session.redraw();
  };
  const takeHint = useEffectEvent((move: PandemicMove): void => {
    // At a keyboard the piece is not lifted, or an arrow that was meant to choose another would move it.
    picker.choose(move.from, view, cellsAreSmall());
    setZoomedIn(cellsAreSmall() ? turn : undefined);
    session.redraw();
  });
  useEffect(() => hinted && takeHint(hinted), [hinted]);
  const step = (direction: string): void => {
    if (!lifted) press('return');
    press(direction);
  };
  const next = (): void => {
    const pieces = inOrder(view[view.side]);
    const piece = selected && pieces[(pieces.indexOf(selected) + 1) % pieces.length];
    if (piece) click(piece);
  };
  useKeys((key) => {
    const focused = document.activeElement;
    if (!plays || (key === 'Enter' && focused instanceof HTMLButtonElement)) return false;
    if (key === 'n') next();
    else if (isPickerKey(KEY_NAMES[key] ?? key)) press(KEY_NAMES[key] ?? key);
    else return false;
    // Or else the Enter that confirms a piece would press that button.
    if (focused instanceof HTMLButtonElement) focused.blur();
    return true;
  });

  return (
    <div className="pandemic" onMouseDownCapture={takeNoFocus}>
      <div className="board">
        <Grid
          view={view}
          voice={voice}
          selected={selected}
          lifted={lifted}
          zoomedOn={zoomed ? selected : undefined}
          hinted={hinted}
          onPick={(cell) => (cellsAreSmall() ? touch(cell) : click(cell))}
        />
      </div>
      <Question session={session}>
        {view.outcome && <p>{narratePandemic({ event: 'outcome', ...view.outcome }, voice)}</p>}
        {turn && <p className="touch-only">{voice.t(zoomed ? PAGE.touchCell : PAGE.touchPiece)}</p>}
        {feed.holding && <p className="touch-only">{voice.t(PAGE.touchToGoOn)}</p>}
        {turn && PAD.map((to) => <IconButton key={to} icon={to} label={voice.t(PAGE[to])} onClick={() => step(to)} />)}
        {turn && (
          <button type="button" onClick={next}>
            {voice.t(PAGE.nextPiece)}
          </button>
        )}
      </Question>
      <Sides view={view} session={session} selected={selected} keys={plays ? picker.help(view) : []} />
    </div>
  );
}

/** As the side that has the keyboard sees it. A guest's turn may come a moment before the move that led to it. */
function playersView(latest: PandemicView, { turn, shared }: Session): PandemicView {
  if (turn && isPandemicView(turn.view)) return turn.view;
  return shared && latest.turn ? { ...latest, side: latest.turn } : latest;
}

function cellsAreSmall(): boolean {
  const width = document.querySelector<HTMLElement>('.grid .tile')?.offsetWidth ?? FINGER_PX;
  return width < FINGER_PX && matchMedia('(pointer: coarse)').matches;
}

const distance = (a: Cell, b: Cell): number => Math.hypot(a.x - b.x, a.y - b.y);
const isBeside = (a: Cell, b: Cell): boolean => distance(a, b) === 1;

function nearest(pieces: readonly Cell[], cell: Cell): Cell | undefined {
  return pieces.toSorted((a, b) => distance(a, cell) - distance(b, cell))[0];
}

/** After a click the keys play on the board, whatever had the focus before and whatever was clicked. */
function takeNoFocus(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
