/** Real `anel` processes for tests. Whatever a test starts or writes here is gone when that test ends. */

import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFailed, onTestFinished } from 'vitest';
import type { PeerEvent } from '../../src/core/peer/events.js';
import { freePorts } from './ports.js';

export const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));
export const NAMES = ['Ana', 'Bia', 'Caio', 'Davi', 'Eva', 'Flor', 'Gil', 'Hugo'];
/** A game of a few hands. */
export const SHORT = { rules: { lives: 1, maxCards: 3 } };
/** Nobody is eliminated in the first hand, which has three cards. */
export const THREE_CARDS = { game: 'fodinha-classic', rules: { lives: 2, maxCards: 3, penalty: 'one' } };

type Heard = (PeerEvent | { event: 'error'; message: string }) & { node?: number };
type Named<Name> = Extract<Heard, { event: Name }>;

export interface RunOptions {
  env?: Record<string, string>;
  cwd?: string;
  /** In a process group of its own, as a shell's job is. */
  detached?: boolean;
  /** What runs the flags, such as `['ip', 'netns', 'exec', 'a', process.execPath, MAIN]`. */
  command?: string[];
}

export class Anel {
  readonly child: ChildProcessWithoutNullStreams;
  /** The exit status, or null after a signal that it did not handle. */
  readonly exited: Promise<number | null>;
  readonly events: Heard[] = [];
  stdout = '';
  stderr = '';
  readonly #changes = new EventEmitter().setMaxListeners(0);
  #ended = false;

  constructor(args: (string | number)[], { env, cwd, detached, command = [process.execPath, MAIN] }: RunOptions = {}) {
    const [program = '', ...first] = command;
    this.child = spawn(program, [...first, ...args.map(String)], {
      cwd,
      detached,
      env: { ...process.env, ANEL_SECRET: '', LC_ALL: 'C', NO_COLOR: '1', ...env },
    });
    this.child.stdin.on('error', () => {});
    createInterface(this.child.stdout).on('line', (line) => {
      this.stdout += `${line}\n`;
      if (args.includes('--json')) this.events.push(JSON.parse(line));
      this.#changes.emit('change');
    });
    this.child.stderr.setEncoding('utf8').on('data', (text) => {
      this.stderr += text;
      this.#changes.emit('change');
    });
    this.exited = once(this.child, 'close').then(([status]) => {
      this.#ended = true;
      this.#changes.emit('change');
      return status;
    });
    onTestFailed(() => console.error(`anel ${args.join(' ')}\n${this.#tail()}`));
    onTestFinished(async () => void (await this.kill('SIGKILL')));
  }

  all<Name extends Heard['event']>(name: Name) {
    return this.events.filter((event): event is Named<Name> => event.event === name);
  }

  /** The first such event, past or to come. */
  heard<Name extends Heard['event']>(name: Name, fits: (event: Named<Name>) => boolean = () => true) {
    return this.until(`a ${name} event`, () => this.all(name).find(fits));
  }

  said(pattern: RegExp) {
    return this.until(`${pattern} on standard error`, () => pattern.exec(this.stderr)?.[0]);
  }

  async until<Found>(what: string, look: () => Found | undefined): Promise<Found> {
    for (;;) {
      const found = look();
      if (found !== undefined) return found;
      if (this.#ended) throw new Error(`The process ended without ${what}.\n${this.#tail()}`);
      await once(this.#changes, 'change');
    }
  }

  type(line: string) {
    this.child.stdin.write(`${line}\n`);
  }

  /** Answers every turn with its first move, from the turn that was printed `from`th. */
  playOn(from = 0) {
    let answered = from;
    const answer = () => {
      for (const turn of this.all('turn').slice(answered)) {
        answered++;
        this.type(JSON.stringify(turn.moves[0]));
      }
    };
    this.#changes.on('change', answer);
    answer();
    return this;
  }

  kill(signal: NodeJS.Signals) {
    this.child.kill(signal);
    return this.exited;
  }

  #tail() {
    const lines = this.stdout.split('\n').slice(-12);
    return `${lines.map((line) => line.slice(0, 200)).join('\n')}${this.stderr.slice(-2000)}`;
  }
}

/** Runs a command that needs no input to its end. */
export async function run(args: (string | number)[], options?: RunOptions) {
  const anel = new Anel(args, options);
  anel.child.stdin.end();
  return Object.assign(anel, { status: await anel.exited });
}

export function tempDir() {
  const dir = mkdtempSync(join(tmpdir(), 'anel-'));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/**
 * A config file for `count` seats on free loopback ports, with a state directory of its own. Unless `file` says
 * otherwise, the dealing is `dealer`, which costs far less time.
 */
export async function makeTable(count: number, file: object = SHORT, addrs: string[] = []) {
  const dir = tempDir();
  const ports = await freePorts(count);
  const players = ports.map((port, id) => ({ id, name: NAMES[id], addr: addrs[id] ?? '127.0.0.1', port }));
  const [config, stateDir] = [join(dir, 'config.json'), join(dir, 'state')];
  writeFileSync(config, JSON.stringify({ dealing: 'dealer', ...file, players }));
  const flags = ['--config', config, '--state-dir', stateDir];
  type Seats = number | number[];
  const node = (seats: Seats, more: (string | number)[] = [], options?: RunOptions) =>
    new Anel(['node', ...flags, '--json', ...[seats].flat().flatMap((seat) => ['--seat', seat]), ...more], options);
  return {
    dir,
    config,
    stateDir,
    flags,
    ports,
    seats: players.map(({ id }) => id),
    /** One process for these seats, which waits for its moves on standard input. */
    node,
    bot: (seats: Seats, more: (string | number)[] = [], options?: RunOptions) =>
      node(seats, ['--bot', '--pace', 0, ...more], options),
    journals: (seat: number) =>
      readdirSync(stateDir)
        .filter((name) => name.startsWith(`seat-${seat}-`) && name.endsWith('.jsonl'))
        .map((name) => join(stateDir, name)),
  };
}

/** Every process exits 0, and `ends` of their seats hear one and the same `game_over`, which is returned. */
export async function expectOneEnding(nodes: Anel[], ends?: number) {
  expect(await Promise.all(nodes.map((node) => node.exited))).toEqual(nodes.map(() => 0));
  const endings = nodes.flatMap((node) => node.all('game_over')).map(({ winners, digest }) => ({ winners, digest }));
  expect(endings[0]?.digest).toMatch(/^[0-9a-f]{16,}$/);
  expect(endings).toEqual(Array.from({ length: ends ?? endings.length }, () => endings[0]));
  return endings[0];
}
