import type { Suit } from '../../words/cards.js';

/** Colour only repeats what a symbol or a border says, so the table reads the same under NO_COLOR. */
export const THEME = {
  felt: '#005f00',
  rim: '#5faf5f',
  chalk: '#ffffff',
  faint: '#afd7af',
  gold: '#ffd700',
  paper: '#ffffff',
  greyPaper: '#bcbcbc',
  goldPaper: '#ffffaf',
  back: '#005faf',
  backPattern: '#87afff',
  bar: '#303030',
  ink: '#000000',
  /** These lie on the terminal's own background, light or dark, so they are its own colours. */
  accent: 'cyan',
  good: 'green',
  bad: 'red',
  secret: 'magenta',
} as const;

export const SUIT_COLOURS: Readonly<Record<Suit, string>> = {
  diamonds: '#d70000',
  hearts: '#d70000',
  spades: '#000000',
  clubs: '#000000',
  oro: '#af5f00',
  copa: '#d70000',
  espada: '#005fd7',
  basto: '#008700',
};

export const MARKS = {
  turn: '►',
  baton: '◆',
  manilha: '★',
  took: '✓',
  card: '▮',
  winning: '▲',
  tied: '=',
  cancelled: '✗',
} as const;
