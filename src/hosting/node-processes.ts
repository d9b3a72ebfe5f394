import { type ChildProcess, fork } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { warn } from './process/messages.js';

const MAIN = fileURLToPath(new URL('../cli/main.js', import.meta.url));
const KILL_AFTER_MS = 5000;

interface ProcessOptions {
  /** It gets our standard input and output. What any node writes to standard error goes to ours. */
  terminal?: boolean;
  /** Without the terminal: which of our streams gets its standard output. */
  output?: 'stdout' | 'stderr' | undefined;
  env?: NodeJS.ProcessEnv;
  onMessage?(message: unknown): void;
  /** `status` is null if it could not run or died of a signal. `killed`: by us. */
  onExit(exit: { status: number | null; signal: NodeJS.Signals | null; killed: boolean }): void;
}

/** An `anel node` process for each seat. Each stops when its channel to this process closes, so none outlives it. */
export class NodeProcesses {
  readonly #running = new Map<number, { child: ChildProcess; gone: Promise<void> }>();

  get idle(): boolean {
    return this.#running.size === 0;
  }

  pidOf(seat: number): number | null {
    return this.#running.get(seat)?.child.pid ?? null;
  }

  /** False if the seat is running already. */
  start(seat: number, flags: readonly string[], { terminal, output, env, onMessage, onExit }: ProcessOptions): boolean {
    if (this.#running.has(seat)) return false;
    const stream = terminal ? 'inherit' : 'ignore';
    // On exit, Node puts any terminal that it holds back as it found it, which would end the player's raw mode.
    const errors = process.stderr.isTTY && !terminal ? 'pipe' : 'inherit';
    const out = terminal || output === 'stdout' ? 'inherit' : output ? 'pipe' : 'ignore';
    const child = fork(MAIN, ['node', `--seat=${seat}`, ...flags], { stdio: [stream, out, errors, 'ipc'], env });
    for (const piped of [child.stdout, child.stderr]) piped?.on('data', (text) => process.stderr.write(text));
    if (onMessage) child.on('message', onMessage);
    const gone = new Promise<number | null>((resolve) => {
      child.on('exit', resolve).on('error', (error) => {
        warn(`Cannot run a node: ${error.message}`);
        resolve(null);
      });
    }).then((status) => {
      this.#running.delete(seat);
      onExit({ status, signal: child.signalCode, killed: child.killed });
    });
    this.#running.set(seat, { child, gone });
    return true;
  }

  tellAll(message: string): void {
    for (const { child } of this.#running.values()) if (child.connected) child.send(message, () => {});
  }

  /** Asks every node to stop, and kills those that have not in a few seconds. */
  stopAll(): void {
    for (const { child } of this.#running.values()) {
      if (child.connected) child.disconnect();
      setTimeout(() => child.kill('SIGKILL'), KILL_AFTER_MS).unref();
    }
  }

  kill(seat: number): boolean {
    return this.#running.get(seat)?.child.kill('SIGKILL') ?? false;
  }

  async allGone(): Promise<void> {
    await Promise.all([...this.#running.values()].map(({ gone }) => gone));
  }
}
