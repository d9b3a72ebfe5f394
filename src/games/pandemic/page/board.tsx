import type { ReactNode } from 'react';
import type { Voice } from '../../../ui/words/voice.js';
import { includesCell, sameCell } from '../rules/board.js';
import { type Cell, type PandemicMove, type PandemicView, whyRefused } from '../rules/index.js';
import { boardRows, squareAt } from '../screen/board.js';
import { cellName, columnName, inventory, LEGEND } from '../screen/words.js';
import { Sprite } from './sprites.js';
import { PAGE } from './words.js';

interface BoardProps {
  view: PandemicView;
  voice: Voice;
  /** The piece that would move. */
  selected: Cell | undefined;
  /** It is confirmed, and the next direction moves it. */
  lifted: boolean;
  /** The cell round which the board is magnified. */
  zoomedOn: Cell | undefined;
  hinted: PandemicMove | undefined;
  onPick(cell: Cell): void;
}

export function Grid(props: BoardProps): ReactNode {
  const { view, voice, zoomedOn } = props;
  const rows = boardRows(view);
  const label = (text: string): ReactNode => (
    <span key={text} className="axis" aria-hidden="true">
      {text}
    </span>
  );
  return (
    <section
      className="grid"
      aria-label={voice.t(PAGE.board)}
      data-lifted={props.lifted}
      data-zoomed={zoomedOn !== undefined}
      style={{ '--size': view.size, '--x': zoomedOn?.x ?? 0, '--y': zoomedOn?.y ?? 0 }}
    >
      {label('')}
      {rows.map((_, x) => label(columnName(x)))}
      {rows.flatMap((row, y) => [
        label(`${y + 1}`),
        ...row.map((cell) => <Tile key={cellName(cell)} cell={cell} {...props} />),
      ])}
    </section>
  );
}

function Tile({ cell, view, voice, selected, hinted, onPick }: BoardProps & { cell: Cell }): ReactNode {
  const square = squareAt(view, cell);
  const doctor = view.doctors.find((one) => sameCell(one, cell));
  const own = includesCell(view[view.side], cell);
  const target = selected !== undefined && whyRefused(view, { from: selected, to: cell }) === null;
  const moved = view.lastMove !== null && includesCell([view.lastMove.from, view.lastMove.to], cell);
  const words = [cellName(cell), square && voice.t(LEGEND[square]), doctor && inventory(doctor, voice)];
  const name = words.filter(Boolean).join(', ');
  return (
    <button
      type="button"
      className="tile"
      tabIndex={own || target ? 0 : -1}
      title={name}
      aria-pressed={own ? selected !== undefined && sameCell(selected, cell) : undefined}
      data-square={square}
      data-dark={(cell.x + cell.y) % 2 === 1}
      data-threatened={includesCell(view.threatened, cell)}
      data-moved={moved}
      data-hinted={hinted && includesCell([hinted.from, hinted.to], cell)}
      data-move={target ? 'move' : undefined}
      onClick={() => onPick(cell)}
    >
      {square && <Sprite square={square} doctor={doctor} />}
      <span className="unseen">{name}</span>
    </button>
  );
}
