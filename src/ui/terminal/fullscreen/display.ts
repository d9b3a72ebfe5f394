import { emitKeypressEvents, type Key } from 'node:readline';
import stringWidth from 'string-width';
import type { Tty } from '../../screen/console.js';
import { holdLines } from '../held-lines.js';
import { InputDecoder, type KeyName, type Point } from './input.js';
import type { Size } from './layout.js';
import { CSI, ENTER, LEAVE, MOUSE_OFF, MOUSE_ON } from './modes.js';

// biome-ignore lint/suspicious/noControlCharactersInRegex: it matches escape sequences
const COLOUR = /\x1b\[(?:(\d);)?(?:[349]\d|10[0-7])(?:;[\d;]+)?m/g;
/** A style that was set along with a colour, such as bold, stays. */
const colourless = (frame: string): string =>
  frame.replace(COLOUR, (_, style?: string) => (style ? `${CSI}${style}m` : ''));

interface Listener {
  key(name: KeyName): void;
  click(point: Point): void;
  paste?(text: string): void;
  /** A line that was written to standard error. */
  warning?(line: string): void;
  /** What to leave on the shell's screen while the process is suspended. */
  suspended?(): string | undefined;
  resize(): void;
  end(): void;
}

/**
 * Has the whole terminal until `restore`, or until the process exits. Ink only lays frames out: its own loop wipes the
 * scrollback for a frame of full height, and draws nothing where CI is set.
 */
export class Display {
  #frame = '';
  #open = true;
  #mouse = false;
  #behind = false;
  readonly #decoder = new InputDecoder();
  readonly #releaseErrors: () => void;

  constructor(
    private readonly tty: Tty,
    private readonly listener: Listener,
  ) {
    const { input, output } = tty;
    process.on('exit', this.restore).on('SIGTSTP', this.#stopAlone).on('SIGCONT', this.#resume);
    this.#releaseErrors = holdLines(process.stderr, (line) => listener.warning?.(line));
    emitKeypressEvents(input);
    input.on('error', listener.end).on('end', listener.end).on('keypress', this.#pressed).resume();
    output.on('resize', this.#repaint).on('drain', this.#catchUp);
    this.#take();
  }

  get size(): Size {
    return { columns: this.tty.output.columns || 80, rows: this.tty.output.rows || 24 };
  }

  paint(frame: string): void {
    // A terminal that has fallen behind gets only the latest frame, once it has caught up.
    this.#behind = this.tty.output.writableNeedDrain;
    if (!this.#open || this.#behind || frame === this.#frame) return;
    this.#frame = frame;
    const { columns, rows } = this.size;
    const lines = (process.env.NO_COLOR ? colourless(frame) : frame).split('\n');
    // Padding a line, where erasing it first would flicker.
    const painted = Array.from({ length: rows }, (_, row) => {
      const line = lines[row] ?? '';
      return `${CSI}${row + 1};1H${line}${' '.repeat(Math.max(0, columns - stringWidth(line)))}`;
    });
    this.tty.output.write(`${painted.join('')}${CSI}H`);
  }

  /** While clicks are taken, the terminal does not select text. */
  takeClicks(wanted: boolean): void {
    if (!this.#open || wanted === this.#mouse) return;
    this.#mouse = wanted;
    this.tty.output.write(wanted ? MOUSE_ON : MOUSE_OFF);
  }

  readonly restore = (): void => {
    if (!this.#open) return;
    this.#open = false;
    const { input, output } = this.tty;
    process.off('exit', this.restore).off('SIGTSTP', this.#stopAlone).off('SIGCONT', this.#resume);
    output.off('resize', this.#repaint).off('drain', this.#catchUp);
    this.#giveBack();
    input.off('keypress', this.#pressed).pause();
    input.off('end', this.listener.end).off('error', this.listener.end);
    this.#releaseErrors();
  };

  #take(): void {
    // Off first: Node skips a change that it believes made, and a shell may have undone it. In the background, the
    // system stops the process here until `fg`.
    this.tty.input.setRawMode(false).setRawMode(true);
    // A table that was killed here may have left the mouse on.
    this.tty.output.write(ENTER + MOUSE_OFF);
    this.#mouse = false;
  }

  #giveBack(): void {
    this.tty.output.write(LEAVE);
    this.tty.input.setRawMode(false);
  }

  /** `pid` 0 is the whole job, as for a shell's own Ctrl-Z: with npm, a launcher and its other nodes. */
  #suspend(pid: number): void {
    if (process.platform === 'win32') return;
    this.#giveBack();
    const farewell = this.listener.suspended?.();
    if (farewell) this.tty.output.write(`${farewell}\n`);
    process.off('SIGTSTP', this.#stopAlone);
    // It returns after `fg`, or at once where there is no shell to go back to, as in a container.
    process.kill(pid, 'SIGTSTP');
    process.on('SIGTSTP', this.#stopAlone);
    this.#resume();
  }

  readonly #stopAlone = (): void => this.#suspend(process.pid);

  readonly #resume = (): void => {
    this.#take();
    // If the window was resized meanwhile, only the shell was told.
    process.kill(process.pid, 'SIGWINCH');
    this.#repaint();
  };

  readonly #repaint = (): void => {
    this.#frame = '';
    this.listener.resize();
  };

  readonly #catchUp = (): void => {
    if (this.#behind) this.#repaint();
  };

  readonly #pressed = (text: string | undefined, key: Key): void => {
    const input = this.#decoder.take(text, key, performance.now());
    if (input === 'ctrl-l') this.#repaint();
    else if (input === 'ctrl-z') this.#suspend(0);
    else if (typeof input === 'string') this.listener.key(input);
    else if (input && 'pasted' in input) this.listener.paste?.(input.pasted);
    else if (input) this.listener.click(input);
  };
}
