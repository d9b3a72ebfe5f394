/**
 * A student's program, and the end of every process that it starts. This is no sandbox: it guards against mistakes, and
 * the program can do whatever its user can.
 */

import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Child, spawnChild } from '../../../bots/outside/child.js';
import type { Texts } from '../../../core/language.js';
import { errorCode } from '../../../node/system/errors.js';

const MAX_PROCESSES = 64;
const COUNT_EVERY_MS = 250;
const KEPT_OUTPUT = 1500;
/** A datagram that was sent just before the exit may still be on its way. */
const LAST_WORD_MS = 100;
const MARK = 'ANEL_CHECK_RUN';

export interface Launch {
  /** With its placeholders, such as `{port}`. */
  readonly command: readonly string[];
  readonly cwd?: string | undefined;
}

export function fillIn(text: string, values: Readonly<Record<string, string | number>>): string {
  return text.replace(/\{(\w+)\}/g, (whole, name: string) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
}

let knownWrapper: string[] | undefined;

/** A namespace's first process is deaf to its own signals, such as `abort`'s. So a shell is the first, and only waits. */
const AS_CHILD = ['/bin/sh', '-c', '(exec "$@"); exit $?', 'sh'];
const SHELL_SIGNAL_BASE = 128;

/** Where Linux allows it, a PID namespace: when its first process dies, the kernel kills all the others. */
function wrapper(): string[] {
  const own = ['--pid', '--fork', '--kill-child', '--mount-proc'];
  knownWrapper ??=
    [own, ['--user', '--map-current-user', ...own]]
      .filter(() => process.platform === 'linux')
      .map((flags) => ['unshare', ...flags, '--', ...AS_CHILD])
      .find(([, ...flags]) => spawnSync('unshare', [...flags, 'true'], { stdio: 'ignore' }).status === 0) ?? [];
  return knownWrapper;
}

function signalBehind(status: number | null): string | undefined {
  if (wrapper().length === 0) return undefined;
  return Object.entries(constants.signals).find(([, number]) => SHELL_SIGNAL_BASE + number === status)?.[0];
}

export class Program {
  /** The end of its standard output and error. */
  output = '';
  readonly #mark = randomUUID();
  /** By process id. Those that are older than the program cannot be its own. */
  #marked = new Map<number, boolean | undefined>(allProcesses().map((pid) => [pid, false]));
  #child: Child | undefined;
  #counting: NodeJS.Timeout | undefined;
  #stopped = false;

  /** `onEnd` hears why the program can be judged no further. */
  constructor(private readonly onEnd: (why: Texts) => void) {}

  async start({ command, cwd }: Launch, values: Readonly<Record<string, string | number>>): Promise<void> {
    const words = command.map((word) => fillIn(word, values));
    const [program = '', ...args] = [...wrapper(), ...words];
    try {
      this.#child = await spawnChild(program, args, { cwd, env: { ...process.env, [MARK]: this.#mark }, quiet: true });
    } catch (error) {
      const code = errorCode(error) ?? String(error);
      return this.onEnd({
        en: `"${words[0]}" could not be started (${code})`,
        pt: `não foi possível iniciar "${words[0]}" (${code})`,
      });
    }
    const child = this.#child;
    child.stdin.on('error', () => {});
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => {
        this.output = (this.output + text).slice(-KEPT_OUTPUT);
      });
    }
    child.once('exit', async (status, signal) => {
      await sleep(LAST_WORD_MS);
      const how = signal ?? signalBehind(status) ?? `status ${status}`;
      if (!this.#stopped) this.onEnd({ en: `the program ended (${how})`, pt: `o programa terminou (${how})` });
    });
    this.#counting = setInterval(() => {
      if (this.#processes().length <= MAX_PROCESSES) return;
      this.onEnd({
        en: `the program started more than ${MAX_PROCESSES} processes`,
        pt: `o programa criou mais de ${MAX_PROCESSES} processos`,
      });
      void this.stop();
    }, COUNT_EVERY_MS);
  }

  type(line: string): void {
    this.#child?.stdin.write(`${line}\n`);
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    clearInterval(this.#counting);
    const child = this.#child;
    if (child?.pid === undefined) return;
    if (process.platform === 'win32')
      spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'], { stdio: 'ignore' });
    else kill(-child.pid);
    // One that left the process group is still known by the mark in its environment. It may fork as it is hunted.
    for (let round = 0, left = this.#processes(); left.length > 0 && round < 200; round++, left = this.#processes()) {
      left.forEach(kill);
      await sleep(10);
    }
    for (const stream of [child.stdin, child.stdout, child.stderr]) stream?.destroy();
  }

  /** Only Linux shows other processes' environments. Reading them is slow, so a stranger's is read once. */
  #processes(): number[] {
    const pids = allProcesses();
    this.#marked = new Map(pids.map((pid) => [pid, this.#marked.get(pid) === false ? false : this.#hasMark(pid)]));
    return pids.filter((pid) => this.#marked.get(pid));
  }

  #hasMark(pid: number): boolean | undefined {
    try {
      const environment = readFileSync(`/proc/${pid}/environ`, 'latin1');
      // It reads as empty for a moment while a process starts another program.
      return environment === '' ? undefined : environment.includes(`${MARK}=${this.#mark}`);
    } catch {
      return false;
    }
  }
}

function allProcesses(): number[] {
  return process.platform === 'linux' ? readdirSync('/proc').map(Number).filter(Number.isInteger) : [];
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}
