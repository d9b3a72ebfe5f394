import { emitKeypressEvents, type Key } from 'node:readline';
import stringWidth from 'string-width';
import type { Tty } from '../options.js';

const CSI = '\x1b[';
/** The alternate screen, with no cursor. */
const ENTER = `${CSI}?1049h${CSI}?25l`;
const LEAVE = `${CSI}0m${CSI}?25h${CSI}?1049l`;
// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches escape sequences
const COLOUR = /\x1b\[(?:[349]\d|10[0-7])(?:;[\d;]+)?m/g;

export interface Size {
  readonly columns: number;
  readonly rows: number;
}

/** A printable character as itself, or a name: `left`, `return`, `escape`, `ctrl-c`. */
export type KeyName = string;

/**
 * Has the whole terminal until `restore`, or until the process exits. Ink only lays frames out: its own loop wipes the
 * scrollback for a frame of full height, and draws nothing where CI is set.
 */
export class Display {
  #frame = '';
  #open = true;

  constructor(
    private readonly tty: Tty,
    private readonly listener: { key(name: KeyName): void; resize(): void; end(): void },
  ) {
    const { input, output } = tty;
    process.on('exit', this.restore);
    emitKeypressEvents(input);
    input.on('error', listener.end).on('end', listener.end).on('keypress', this.#pressed).setRawMode(true).resume();
    output.on('resize', this.#repaint).write(ENTER);
  }

  get size(): Size {
    return { columns: this.tty.output.columns || 80, rows: this.tty.output.rows || 24 };
  }

  paint(frame: string): void {
    if (!this.#open || frame === this.#frame) return;
    this.#frame = frame;
    const { columns, rows } = this.size;
    const lines = (process.env.NO_COLOR ? frame.replace(COLOUR, '') : frame).split('\n');
    // Padding a line, where erasing it first would flicker.
    const painted = Array.from({ length: rows }, (_, row) => {
      const line = lines[row] ?? '';
      return `${CSI}${row + 1};1H${line}${' '.repeat(Math.max(0, columns - stringWidth(line)))}`;
    });
    this.tty.output.write(`${painted.join('')}${CSI}H`);
  }

  readonly restore = (): void => {
    if (!this.#open) return;
    this.#open = false;
    const { input, output } = this.tty;
    process.off('exit', this.restore);
    output.off('resize', this.#repaint).write(LEAVE);
    input.off('keypress', this.#pressed).setRawMode(false).pause();
    input.off('end', this.listener.end).off('error', this.listener.end);
  };

  readonly #repaint = (): void => {
    this.#frame = '';
    this.listener.resize();
  };

  readonly #pressed = (text: string | undefined, { name, ctrl, meta }: Key): void => {
    if (ctrl && name === 'l') this.#repaint();
    else if (ctrl) this.listener.key(`ctrl-${name}`);
    else if (text !== undefined && !meta && /^\P{Cc}$/u.test(text)) this.listener.key(text);
    else if (name !== undefined && name.length > 1) this.listener.key(name === 'enter' ? 'return' : name);
  };
}
