import type { Voice } from '../../../ui/words/voice.js';
import type { Cell, PandemicView } from '../rules/index.js';
import { boardRows, inOrder, type Square, squareAt } from './board.js';
import { cellName, columnName, inventory, LEGEND } from './words.js';

const MARKS: readonly (readonly [Square, string])[] = [
  ['doctor', 'D'],
  ['infected', 'I'],
  ['chest', 'C'],
  ['opened', 'o'],
  ['tea', 'T'],
  ['wall', '#'],
  ['hospital', 'H'],
  ['door', '='],
  ['threatened', '!'],
];
const MARK_OF = new Map<Square | undefined, string>(MARKS);

/** The board as a grid, and again as lists for whoever cannot see one. */
export function pandemicText(view: PandemicView, voice: Voice): string[] {
  const { t } = voice;
  const rows = boardRows(view);
  const mark = (cell: Cell): string => MARK_OF.get(squareAt(view, cell)) ?? '.';
  const cells = (some: readonly Cell[]): string => inOrder(some).map(cellName).join(', ') || '-';
  return [
    `   ${rows.map((_, x) => columnName(x)).join(' ')}`,
    ...rows.map((row, y) => `${String(y + 1).padStart(2)} ${row.map(mark).join(' ')}`),
    MARKS.map(([square, letter]) => `${letter} ${t(LEGEND[square])}`).join(', '),
    ...inOrder(view.doctors).map((doctor) => `  ${t(LEGEND.doctor)} ${cellName(doctor)}: ${inventory(doctor, voice)}`),
    `  ${t(LEGEND.infected)}: ${cells(view.infected)}`,
    `  ${t(LEGEND.chest)}: ${cells(view.chests.filter(({ open }) => !open))}`,
  ];
}
