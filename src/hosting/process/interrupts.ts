import { constants } from 'node:os';
import { EXIT } from './failure.js';
import { neverBlock } from './output.js';

/** npm passes on a Ctrl-C that the terminal has already delivered, and that echo is no second press. */
const ECHO_MS = 100;
/** How long a command that was told to end waits for its last output to be read. */
const LAST_WORDS_MS = 2000;
const STOP_SIGNALS = ['SIGTERM', 'SIGHUP', 'SIGBREAK'] as const;

/** What passes between `anel ring` and its nodes. `rematch`: a game has ended, and another may follow. */
export const LAUNCHER_MESSAGE = { quit: 'quit', playing: 'playing', rematch: 'rematch' } as const;

export interface Interrupts {
  /** Leave the game: Ctrl-C, here or at the launcher. A second press exits at once. */
  readonly quit: AbortSignal;
  /** Stop, keeping the seat: SIGTERM (on Windows, Ctrl-Break), a closed terminal, or the launcher's death. */
  readonly stop: AbortSignal;
  /** Either of those. */
  readonly signal: AbortSignal;
}

/** Runs a command that ends by itself once it is interrupted, and that no reader of its output can hold up. */
export async function withInterrupts<Result>(command: (interrupts: Interrupts) => Promise<Result>): Promise<Result> {
  for (const stream of [process.stdout, process.stderr]) neverBlock(stream);
  const [quit, stop, either] = [new AbortController(), new AbortController(), new AbortController()];
  const interrupt = (kind: AbortController): void => {
    either.abort();
    kind.abort();
  };
  const onStop = (): void => interrupt(stop);
  const onMessage = (message: unknown): void => {
    if (message === LAUNCHER_MESSAGE.quit) interrupt(quit);
  };
  let firstPress: number | undefined;
  process.on('SIGINT', () => {
    if (firstPress !== undefined && performance.now() - firstPress > ECHO_MS) process.exit(EXIT.failed);
    interrupt(quit);
    firstPress ??= performance.now();
  });
  for (const signal of STOP_SIGNALS) process.on(signal, onStop);
  process.on('message', onMessage).on('disconnect', onStop);
  if (process.send && !process.connected) onStop();
  try {
    return await command({ quit: quit.signal, stop: stop.signal, signal: either.signal });
  } finally {
    // These two would keep the process alive.
    process.off('message', onMessage).off('disconnect', onStop);
    whenAborted(stop.signal, () => setTimeout(() => process.exit(), LAST_WORDS_MS).unref());
  }
}

/** A signal that nothing handles ends any process but PID 1, which a container's command is. This ends that too. */
export function exitOnUnhandledSignals(): void {
  if (process.pid !== 1) return;
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(signal, () => {
      if (process.listenerCount(signal) === 1) process.exit(128 + constants.signals[signal]);
    });
  }
}

/** Calls `react` when `signal` is aborted, or now if it has been. Returns a function that stops listening. */
export function whenAborted(signal: AbortSignal | undefined, react: () => void): () => void {
  if (signal?.aborted) react();
  signal?.addEventListener('abort', react);
  return () => signal?.removeEventListener('abort', react);
}
