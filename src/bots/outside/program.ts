import type { TurnEvent } from '../../core/peer/events.js';
import { LineReader, MAX_LINE_LENGTH, TOO_LONG } from '../../node/line-reader.js';
import { type Child, spawnChild } from './child.js';
import { BotError, type BotRunner, reasonOf } from './supervisor.js';

/** How long a program has to end by itself once its input is closed. */
const LINGER_MS = 500;

/** A program that reads `turn` lines, and answers each with a line that holds one of its `moves`. */
export async function startProgram([program, ...args]: readonly [string, ...string[]]): Promise<BotRunner> {
  let child: Child;
  try {
    child = await spawnChild(program, args);
  } catch (error) {
    throw new BotError(
      `Cannot run the bot ${program} (${reasonOf(error)}). Check that it is installed; a script needs its ` +
        'interpreter, as in "exec:python3 bot.py".',
    );
  }
  const exited = new Promise((resolve) => child.on('exit', resolve));
  // A program that died shows as the end of its output.
  child.stdin.on('error', () => {});
  let wake = (): void => {};
  const lines = new LineReader(child.stdout, () => wake());
  let turn = 0;

  async function nextLine(): Promise<string> {
    for (;;) {
      const line = lines.take();
      if (line === TOO_LONG) throw new Error(`it wrote a line of more than ${MAX_LINE_LENGTH} characters`);
      if (line !== undefined) return line;
      if (lines.exhausted || child.stdout.destroyed) throw new Error('it ended without answering');
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  }

  return {
    async ask(view, moves) {
      const event: TurnEvent = { event: 'turn', turn: ++turn, seat: view.seat, view, moves };
      child.stdin.write(`${JSON.stringify(event)}\n`);
      const line = await nextLine();
      try {
        return JSON.parse(line);
      } catch {
        throw new Error(`it wrote ${JSON.stringify(line.slice(0, 80))}, which is not JSON; notes go to standard error`);
      }
    },
    async stop() {
      child.stdin.end();
      const timer = setTimeout(() => child.kill('SIGKILL'), LINGER_MS);
      await exited;
      clearTimeout(timer);
      // Its own children may still hold the pipes.
      child.stdin.destroy();
      child.stdout.destroy();
      child.stderr?.destroy();
      wake();
    },
  };
}
