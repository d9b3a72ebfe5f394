import { Box, Text } from 'ink';
import type { ReactNode } from 'react';
import type { Board, TerminalBoard } from '../../../ui/terminal/fullscreen/board.js';
import { MARKS, THEME } from '../../../ui/terminal/fullscreen/theme.js';
import type { Voice } from '../../../ui/words/voice.js';
import { includesCell, onBoard, SIZE, sameCell } from '../rules/board.js';
import { type Cell, type PandemicMove, type PandemicView, whyRefused } from '../rules/index.js';
import { boardRows, inOrder, isStep, type Square, squareAt } from '../screen/board.js';
import { PiecePicker } from '../screen/picker.js';
import { BOARD_MARKS, cellName, columnName, LEGEND, pandemicWords } from '../screen/words.js';

/** With the row of letters. */
const BOARD_ROWS = SIZE + 1;
/** Of a cell, and of the row numbers to the left of the cells. */
const CELL_COLUMNS = 3;

interface Look {
  text: string;
  color: string;
  backgroundColor: string;
}

const FLOOR = ['#262626', '#1c1c1c'] as const;
const LOOKS: Readonly<Record<Square, Look>> = {
  doctor: { text: ' D ', color: THEME.ink, backgroundColor: '#afd7ff' },
  infected: { text: ' I ', color: THEME.ink, backgroundColor: '#87d700' },
  chest: { text: ' ■ ', color: THEME.gold, backgroundColor: '#875f00' },
  opened: { text: ' □ ', color: '#af875f', backgroundColor: '#3a3a3a' },
  wall: { text: '███', color: '#808080', backgroundColor: '#808080' },
  threatened: { text: ' × ', color: '#af5f5f', backgroundColor: '#5f0000' },
  hospital: { text: ' + ', color: '#d70000', backgroundColor: THEME.paper },
  door: { text: ' ∩ ', color: THEME.chalk, backgroundColor: '#008787' },
  tea: { text: ' T ', color: THEME.ink, backgroundColor: '#ff87d7' },
};
const HINT = { color: THEME.chalk, backgroundColor: '#af00d7' };
const KEYED: readonly (readonly Square[])[] = [
  ['doctor', 'infected'],
  ['chest', 'opened'],
  ['wall', 'threatened'],
  ['door', 'hospital'],
  ['tea'],
];
/** Where a doctor stands or may step, so a threat there is shown too. */
const WALKABLE: readonly Square[] = ['doctor', 'door', 'tea'];
const ARROWS: Readonly<Record<string, string>> = { '0,-1': '↑', '-1,0': '←', '0,1': '↓', '1,0': '→' };

interface BoardProps {
  view: PandemicView;
  voice: Voice;
  picker: PiecePicker;
  /** The move that a hint gave. */
  hint: PandemicMove | undefined;
}

export function terminalBoard(): TerminalBoard<PandemicView> {
  const picker = new PiecePicker();
  let lastHint: PandemicMove | undefined;
  return {
    show({ view, feed: { voice, hinted }, keyboard }) {
      const hint = hinted && isStep(hinted.move) ? hinted.move : undefined;
      if (hint && hint !== lastHint) picker.choose(hint.from, view, false);
      lastHint = hint;
      return boardOf({ view, voice, picker, hint }, keyboard.shared);
    },
  };
}

function boardOf(props: BoardProps, shared: boolean): Board {
  const { view, voice, picker } = props;
  return {
    rows: BOARD_ROWS,
    marks: BOARD_MARKS,
    keys: picker.help(view),
    draw: () => <Grid {...props} />,
    illustrate: ({ pieces = [] }) => <Pieces names={pieces} voice={voice} />,
    press: (key, ready) => picker.press(key, view, voice, { shared, ready }),
    click({ column, row }, ready) {
      const cell = { x: Math.floor(column / CELL_COLUMNS) - 1, y: row - 1 };
      return onBoard(cell) ? picker.click(cell, view, voice, { ready }) : undefined;
    },
  };
}

function Pieces({ names, voice }: { names: readonly string[]; voice: Voice }): ReactNode {
  return KEYED.flat()
    .filter((square) => names.includes(square))
    .map((square) => (
      <Text key={square}>
        <Tile look={LOOKS[square]} />
        {` ${voice.t(LEGEND[square])}   `}
      </Text>
    ));
}

function Grid({ view, voice, picker, hint }: BoardProps): ReactNode {
  const rows = boardRows(view);
  const selected = view.outcome ? undefined : picker.selected(view);
  return (
    <Box height={BOARD_ROWS} flexShrink={0} gap={1}>
      <Box flexDirection="column" flexShrink={0}>
        <Text dimColor>{`   ${rows.map((_, x) => ` ${columnName(x)} `).join('')}`}</Text>
        {rows.map((row) => (
          <Text key={row[0]?.y}>
            <Text dimColor>{`${(row[0]?.y ?? 0) + 1} `.padStart(CELL_COLUMNS)}</Text>
            {row.map((cell) => (
              <Tile key={cell.x} look={withHint(lookOf(view, cell, selected, picker.isLifted(view)), cell, hint)} />
            ))}
          </Text>
        ))}
      </Box>
      <Sides view={view} voice={voice} selected={selected} />
    </Box>
  );
}

function Tile({ look: { text, ...colours } }: { look: Look }): ReactNode {
  return <Text {...colours}>{text}</Text>;
}

function withHint(look: Look, cell: Cell, hint: PandemicMove | undefined): Look {
  if (!hint) return look;
  const { from, to } = hint;
  if (sameCell(cell, from)) return { ...HINT, text: look.text.replace(/^ (.)./, '($1)') };
  return sameCell(cell, to) ? { ...HINT, text: `(${ARROWS[`${to.x - from.x},${to.y - from.y}`]})` } : look;
}

function lookOf(view: PandemicView, cell: Cell, selected: Cell | undefined, lifted: boolean): Look {
  const square = squareAt(view, cell);
  const floor = { text: ' · ', color: '#4e4e4e', backgroundColor: FLOOR[(cell.x + cell.y) % 2 ? 1 : 0] };
  const carrier = view.doctors.some((doctor) => doctor.tea && sameCell(doctor, cell));
  const look = carrier ? { ...LOOKS.tea, text: ' Đ ' } : square ? LOOKS[square] : floor;
  const letter = look.text.charAt(1);
  if (selected && sameCell(selected, cell)) {
    return { ...look, text: lifted ? `«${letter}»` : `[${letter}]`, backgroundColor: THEME.gold };
  }
  if (selected && whyRefused(view, { from: selected, to: cell }) === null) {
    const arrow = ARROWS[`${cell.x - selected.x},${cell.y - selected.y}`];
    return { ...look, text: ` ${arrow}${square ? letter : ' '}`, color: lifted ? THEME.gold : '#bcbcbc' };
  }
  if (square && WALKABLE.includes(square) && includesCell(view.threatened, cell))
    return { ...look, text: ` ${letter}×` };
  const vacated = view.lastMove && square === undefined && sameCell(view.lastMove.from, cell);
  return vacated ? { ...look, text: ' ∘ ', color: THEME.chalk } : look;
}

function Sides({
  view,
  voice,
  selected,
}: Pick<BoardProps, 'view' | 'voice'> & { selected: Cell | undefined }): ReactNode {
  const { t } = voice;
  const words = pandemicWords(view, voice);
  const [doctors, infected] = view.seats.map((seat) => (
    <Text key={seat} bold wrap="truncate">
      {words.waiting.includes(seat) ? `${MARKS.turn} ` : '  '}
      {words.seatFacts(seat)[0]} <Text dimColor>{voice.name(seat)}</Text>
    </Text>
  ));
  const columns = (...cells: (string | number)[]): string => cells.map((cell) => `${cell}`.padStart(6)).join('');
  return (
    <Box flexDirection="column" width={25}>
      {infected}
      {doctors}
      <Text dimColor>{columns('', t(LEGEND.masks), t(LEGEND.handcuffs))}</Text>
      {inOrder(view.doctors).map((doctor) => (
        <Text key={cellName(doctor)} wrap="truncate" inverse={selected !== undefined && sameCell(selected, doctor)}>
          {columns(cellName(doctor), doctor.masks, doctor.handcuffs, doctor.tea ? t(LEGEND.tea) : '')}
        </Text>
      ))}
      <Box flexGrow={1} />
      {KEYED.map((pair) => (
        <Text key={pair[0]} wrap="truncate">
          {pair.map((square, at) => (
            <Text key={square}>
              <Tile look={LOOKS[square]} />
              <Text dimColor>{` ${t(LEGEND[square])}`.padEnd(at === 0 ? 8 : 0)}</Text>
            </Text>
          ))}
        </Text>
      ))}
    </Box>
  );
}
