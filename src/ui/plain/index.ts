/** The plain prompt: the game as lines of text, and answers as lines, taken in the order that they were typed. */

import { isYes } from '../../core/language.js';
import { PacedLineReader, TOO_LONG } from '../../node/line-reader.js';
import type { ConsoleOptions, Screen } from '../screen/console.js';
import type { HotSeat, Line, SeatFeed } from '../screen/index.js';
import { summaryLines } from '../screen/notices.js';
import type { Prompt, Summary } from '../words/game-words.js';
import { awaiting, countdown, handOver, LABELS } from '../words/labels.js';
import { isCommand, isQuit, runCommand } from './commands.js';
import { promptText, readAnswer } from './prompt.js';
import { PLAIN_WORDS } from './words.js';

/** After this much quiet, say whom the table waits for. */
const PATIENCE_MS = 3000;
const CLEAR_SCREEN_AND_SCROLLBACK = '\x1b[H\x1b[2J\x1b[3J';

export class PlainScreen implements Screen {
  readonly #reader: PacedLineReader | undefined;
  /** How many of the table's lines each seat has heard. Whichever hears one first tells it. */
  readonly #heard = new Map<SeatFeed, number>();
  #told = 0;
  /** How things stood at the last look, such as that the seat only watches. */
  #standing: readonly string[] = [];
  /** Read, and waiting for a turn. */
  #ahead: string | typeof TOO_LONG | undefined;
  #asked: { turn: SeatFeed['turn']; covered: boolean } | undefined;
  #atPrompt = false;
  #busy = false;
  #done = false;
  #quit = false;
  #patience: NodeJS.Timeout | undefined;
  #onInput = (): void => this.update();

  constructor(
    private readonly keyboard: HotSeat,
    private readonly options: ConsoleOptions,
  ) {
    this.#reader = options.interactive
      ? new PacedLineReader(options.input, options.output, () => this.#onInput())
      : undefined;
  }

  tell({ text, scope, event }: Line, feed: SeatFeed): void {
    const { keyboard, options } = this;
    const own = feed === keyboard.active && !(scope === 'seat' && keyboard.covered);
    if (!(scope === 'table' ? this.#hearsFirst(feed) : own)) return;
    const offer = event === 'start' && options.interactive ? [feed.voice.t(PLAIN_WORDS.helpOffer)] : [];
    this.#print(event === 'end_shuffle' ? ['', text] : [text, ...offer]);
  }

  sumUp(summary: Summary, feed: SeatFeed): void {
    if (!this.options.interactive || !this.#hearsFirst(feed)) return;
    // A title may be the very sentence that was just told.
    const told = feed.lines.at(-1)?.text === summary.title;
    this.#print(['', ...summaryLines(summary)].slice(told ? 2 : 0));
  }

  /** A pipe has a line for every card that its seat plays, even for one that a person is not asked to. */
  forced({ choices }: Prompt): void {
    const line = this.#ahead;
    const card = choices.find(({ slot }) => slot !== undefined);
    if (typeof line === 'string' && line.trim() === card?.key) this.#ahead = undefined;
  }

  update(): void {
    if (!this.#reader || this.#busy || this.#done) return;
    this.#busy = true;
    while (this.#step(this.#reader));
    this.#busy = false;
    clearTimeout(this.#patience);
    if (this.#done) return;
    this.#sayHowThingsStand();
    if (this.keyboard.active?.turn) this.#showPrompt();
    this.#patience = setTimeout(() => {
      this.#sayHowThingsStand();
      if (this.keyboard.active?.turn) this.#showPrompt();
      else this.#sayWhoIsAwaited();
    }, PATIENCE_MS).unref();
  }

  async close(): Promise<void> {
    const { output, onRematch, onward, signal } = this.options;
    const feed = this.keyboard.active;
    feed?.giveUpUnsent();
    const mayAsk =
      this.#reader && !this.#done && this.options.input.isTTY && !signal?.aborted && feed?.ending !== undefined;
    this.#done = true;
    clearTimeout(this.#patience);
    // Only now is it known whether the others were told.
    if (this.#quit && feed && !feed.withdrawn) this.#print([feed.farewell]);
    if (mayAsk && !onward && onRematch && this.#reader) {
      this.#print([feed.voice.t(LABELS.playAgain)]);
      if (isYes(await this.#nextLine(this.#reader))) onRematch();
    }
    this.#reader?.close();
    if (this.#atPrompt) output.write('\n');
  }

  /** Counts one more of the table's lines for this seat. */
  #hearsFirst(feed: SeatFeed): boolean {
    const heard = (this.#heard.get(feed) ?? 0) + 1;
    this.#heard.set(feed, heard);
    if (heard <= this.#told) return false;
    this.#told = heard;
    return true;
  }

  /** Uses one line of input. False if there is none, or it must wait. */
  #step(reader: PacedLineReader): boolean {
    const feed = this.keyboard.active;
    if (!feed || feed.over) return false;
    this.#ask(feed);
    this.#ahead ??= reader.take();
    const line = this.#ahead;
    // A pipe ends long before its last move is played, so it is only missed at the next turn.
    const ended = line === undefined && reader.exhausted && (feed.turn !== undefined || this.options.input.isTTY);
    if (ended || (typeof line === 'string' && isQuit(line))) {
      this.#done = true;
      this.#quit = true;
      this.keyboard.quit();
      return false;
    }
    if (line === undefined) return false;
    const needsTurn = line !== TOO_LONG && !isCommand(line) && line.trim() !== '';
    const early = needsTurn && !feed.turn;
    // A pipe's answer waits for its turn. A person's would be a move in a position that they have not seen.
    if (early ? !this.options.input.isTTY : !feed.view) return false;
    this.#ahead = undefined;
    if (this.#atPrompt && !this.options.input.isTTY) this.options.output.write('\n');
    this.#atPrompt = false;
    if (line === TOO_LONG) this.#print([feed.voice.t(LABELS.tooLong)]);
    else if (early) this.#print([feed.voice.t(PLAIN_WORDS.notYourTurn)]);
    else if (isCommand(line)) this.#print(runCommand(line, feed, this.keyboard, this.options));
    else this.#answer(line, feed);
    return true;
  }

  #ask(feed: SeatFeed): void {
    const { turn, voice, advice, msLeft } = feed;
    const { covered } = this.keyboard;
    if (!turn || (this.#asked?.turn === turn && this.#asked.covered === covered)) return;
    if (covered) this.#hideCards();
    this.#asked = { turn, covered };
    const question = covered
      ? [handOver(turn.seat, voice)]
      : [...feed.tableText(false, turn.view), ...promptText(turn.prompt), ...advice.values()];
    const limit = msLeft === undefined ? undefined : countdown(msLeft, voice);
    this.#print(['', ...[...question, limit].filter((line) => line !== undefined)]);
  }

  #answer(line: string, feed: SeatFeed): void {
    const { turn, voice } = feed;
    if (!turn) return;
    if (this.keyboard.covered) {
      this.keyboard.uncover();
      return;
    }
    const answer = line.trim() === '' ? '' : readAnswer(line, turn.prompt, voice);
    if (typeof answer === 'string') {
      this.#print([...new Set([answer, ...promptText(turn.prompt)])].filter(Boolean));
      return;
    }
    this.#hideCards();
    feed.answer(turn.turn, answer);
  }

  #hideCards(): void {
    const shown = this.#asked?.turn;
    if (!this.keyboard.shared || !shown || this.#asked?.covered || !this.keyboard.active?.hasSecrets) return;
    if (this.options.output.isTTY) this.options.output.write(CLEAR_SCREEN_AND_SCROLLBACK);
    this.#asked = undefined;
  }

  /** The lasting notices that no line has told. */
  #sayHowThingsStand(): void {
    const feed = this.keyboard.active;
    if (!feed || feed.over) return;
    const told = [...this.#standing, ...feed.troubles(), ...feed.lines.map(({ text }) => text)];
    this.#standing = feed.notices.flatMap(({ kind, text }) => (kind === 'status' ? text : []));
    this.#print(this.#standing.filter((text) => !told.includes(text)));
  }

  #sayWhoIsAwaited(): void {
    const feed = this.keyboard.active;
    if (!feed?.words || feed.over || feed.troubles().length > 0) return;
    const { waiting } = feed.words;
    if (waiting.length > 0) this.#print([awaiting(waiting, feed.voice)]);
  }

  #nextLine(reader: PacedLineReader): Promise<string> {
    return new Promise((resolve) => {
      this.options.signal?.addEventListener('abort', () => resolve(''));
      this.#onInput = () => {
        const line = reader.take();
        if (line !== undefined || reader.exhausted) resolve(typeof line === 'string' ? line : '');
      };
      reader.discard();
      this.#onInput();
    });
  }

  #showPrompt(): void {
    if (this.#atPrompt || !this.options.output.isTTY) return;
    this.options.output.write('> ');
    this.#atPrompt = true;
  }

  #print(lines: readonly string[]): void {
    if (lines.length === 0) return;
    this.options.output.write(`${this.#atPrompt ? '\n' : ''}${lines.join('\n')}\n`);
    this.#atPrompt = false;
  }
}
