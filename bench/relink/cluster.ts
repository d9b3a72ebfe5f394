import { type ChildProcess, spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { createInterface } from 'node:readline';
import { nowMs } from '../statistics.js';

const PATIENCE_MS = 60_000;

/** One kind of ring. */
export interface Contender {
  name: string;
  /** The command of each node. */
  commands: string[][];
  /** The nodes of the ring, counted from 0, if this line of output announces one. */
  ringIn(line: string, before: readonly number[]): number[] | undefined;
}

interface Member {
  child: ChildProcess;
  closed: Promise<unknown>;
  ring: readonly number[];
  since: number;
  lastLine: string;
}

/** A contender's running nodes, and the ring that each last announced. */
export class Cluster {
  readonly #members = new Map<number, Member>();
  readonly #changes = new EventEmitter();

  constructor(readonly contender: Contender) {}

  /** Starts the nodes that are not running, and waits until all are in one ring. */
  async fill(): Promise<void> {
    for (const [node, command] of this.contender.commands.entries()) {
      if (!this.#members.has(node)) this.#start(node, command);
    }
    await this.#agreed();
  }

  /** Milliseconds from `kill -9` until the last survivor has announced the ring of all the survivors. */
  async kill(victim: number): Promise<number> {
    await this.#agreed();
    const killedAt = nowMs();
    this.#members.get(victim)?.child.kill('SIGKILL');
    this.#members.delete(victim);
    return (await this.#agreed()) - killedAt;
  }

  async stop(): Promise<void> {
    const members = [...this.#members.values()];
    for (const { child } of members) child.kill('SIGKILL');
    await Promise.all(members.map(({ closed }) => closed));
  }

  #start(node: number, [program = '', ...words]: string[]): void {
    const child = spawn(program, words, { stdio: ['ignore', 'pipe', 'pipe'] });
    const member: Member = { child, closed: once(child, 'close'), ring: [], since: 0, lastLine: '' };
    this.#members.set(node, member);
    for (const stream of [child.stdout, child.stderr]) {
      createInterface(stream).on('line', (line) => {
        member.lastLine = line;
        const ring = this.contender.ringIn(line, member.ring);
        if (!ring) return;
        member.ring = ring.toSorted();
        member.since = nowMs();
        this.#changes.emit('ring');
      });
    }
  }

  /** When the last of the running nodes announced the ring of exactly those nodes. */
  async #agreed(): Promise<number> {
    const wanted = [...this.#members.keys()].toSorted().join();
    const members = [...this.#members.values()];
    const signal = AbortSignal.timeout(PATIENCE_MS);
    while (!members.every(({ ring }) => ring.join() === wanted)) {
      await once(this.#changes, 'ring', { signal }).catch(() => {
        const words = members.map(({ lastLine }) => lastLine).join('\n');
        throw new Error(`${this.contender.name} formed no ring of ${wanted}. Its nodes last said:\n${words}`);
      });
    }
    return Math.max(...members.map(({ since }) => since));
  }
}
