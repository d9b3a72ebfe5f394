import type { Texts, Voice } from '../../../ui/words/voice.js';
import { includesCell, sameCell } from '../rules/board.js';
import type { Cell, PandemicMove, PandemicView, Side } from '../rules/index.js';
import { inOrder } from './board.js';
import { DIRECTIONS, LEGEND, tryStep } from './words.js';

type Direction = keyof typeof DIRECTIONS;
type Action = Direction | 'confirm' | 'cancel';
type KeyMap = Readonly<Record<string, Action>>;

/** The original game's keys. */
const SIDE_KEYS: Readonly<Record<Side, KeyMap>> = {
  infected: { w: 'up', a: 'left', s: 'down', d: 'right', r: 'confirm' },
  doctors: { i: 'up', j: 'left', k: 'down', l: 'right' },
};
const COMMON_KEYS: KeyMap = {
  up: 'up',
  left: 'left',
  down: 'down',
  right: 'right',
  return: 'confirm',
  escape: 'cancel',
  backspace: 'cancel',
};
const SHOWN_KEYS = {
  infected: { choose: 'A/D', confirm: 'R', step: 'WASD' },
  doctors: { choose: 'J/L', confirm: 'Enter', step: 'IJKL' },
} as const;

export function isPickerKey(key: string): boolean {
  return [COMMON_KEYS, ...Object.values(SIDE_KEYS)].some((keys) => Object.hasOwn(keys, key));
}

/** Choose a piece, confirm it, then step it. Each side keeps its piece from one turn to the next. */
export class PiecePicker {
  readonly #chosen = new Map<Side, Cell>();
  #lifted: Side | undefined;

  selected(view: PandemicView): Cell | undefined {
    const chosen = this.#chosen.get(view.side);
    return view[view.side].find((piece) => chosen && sameCell(piece, chosen)) ?? inOrder(view[view.side])[0];
  }

  isLifted(view: PandemicView): boolean {
    return this.#lifted === view.side;
  }

  /** Chooses that piece, and takes it in hand if `lifted`. */
  choose(piece: Cell, view: PandemicView, lifted: boolean): void {
    this.#chosen.set(view.side, piece);
    this.#lifted = lifted ? view.side : undefined;
  }

  help(view: PandemicView): (readonly [string, Texts])[] {
    const { choose, confirm, step } = SHOWN_KEYS[view.side];
    if (this.isLifted(view))
      return [
        [`${step} ←↑↓→`, LEGEND.step],
        [confirm, LEGEND.drop],
      ];
    return [
      [`${choose} ←→`, LEGEND.choose],
      [confirm, LEGEND.confirm],
    ];
  }

  /**
   * A move, or why it is refused. `key` is a lower-case letter or a name in COMMON_KEYS. At a `shared` keyboard, one
   * side's letters never move the other's pieces. No move is made unless the seat is `ready` for one.
   */
  press(
    key: string,
    view: PandemicView,
    voice: Voice,
    { shared, ready }: { shared: boolean; ready: boolean },
  ): PandemicMove | string | undefined {
    const letters = shared ? SIDE_KEYS[view.side] : { ...SIDE_KEYS.doctors, ...SIDE_KEYS.infected };
    const action = COMMON_KEYS[key] ?? letters[key];
    const from = this.selected(view);
    if (action === undefined || from === undefined) return undefined;
    if (action === 'confirm' || action === 'cancel') {
      this.#lifted = action === 'confirm' && !this.isLifted(view) ? view.side : undefined;
      return undefined;
    }
    if (!this.isLifted(view)) {
      const pieces = inOrder(view[view.side], DIRECTIONS[action]);
      this.#chosen.set(view.side, pieces[pieces.indexOf(from) + 1] ?? pieces[0] ?? from);
      return undefined;
    }
    const to = { x: from.x + DIRECTIONS[action].x, y: from.y + DIRECTIONS[action].y };
    return this.#step(view, from, to, voice, ready);
  }

  /** A click lifts a piece of the viewer's, or puts it back; on any other cell it steps the chosen piece there. */
  click(
    cell: Cell,
    view: PandemicView,
    voice: Voice,
    { ready }: { ready: boolean },
  ): PandemicMove | string | undefined {
    const from = this.selected(view);
    if (from === undefined) return undefined;
    if (includesCell(view[view.side], cell)) {
      this.#lifted = this.isLifted(view) && sameCell(from, cell) ? undefined : view.side;
      this.#chosen.set(view.side, cell);
      return undefined;
    }
    // With nothing in hand, a click away from the chosen piece is a try at lifting what stands there.
    const beside = Math.abs(cell.x - from.x) + Math.abs(cell.y - from.y) === 1;
    return this.#step(view, this.isLifted(view) || beside ? from : cell, cell, voice, ready);
  }

  #step(view: PandemicView, from: Cell, to: Cell, voice: Voice, ready: boolean): PandemicMove | string | undefined {
    const step = tryStep(view, from, to, voice);
    if (typeof step === 'string') return step;
    if (!ready) return undefined;
    this.#chosen.set(view.side, to);
    this.#lifted = undefined;
    return step;
  }
}
