import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { playGames } from '../../../hosting/index.js';
import { NodeProcesses } from '../../../hosting/node-processes.js';
import { EXIT } from '../../../hosting/process/failure.js';
import { whenAborted } from '../../../hosting/process/interrupts.js';
import type { NamedAddress } from '../../../node/config/index.js';
import type { OwnNodes } from '../hub/index.js';
import type { LabTable } from './table.js';

/** The nodes that the lab starts: bots with a probe each, which play game after game. */
export class LabNodes extends NodeProcesses implements OwnNodes {
  /** Undefined between games. */
  #game: { end(status: number): void; allEnded(): void } | undefined;

  /** `unheard` holds the seats whose probes have never answered. */
  constructor(
    private readonly table: LabTable,
    private readonly flags: readonly string[],
    private readonly key: string,
    private readonly unheard: ReadonlySet<NamedAddress>,
  ) {
    super();
  }

  /** Plays until `signal` is aborted or a node cannot run, and returns the exit status. */
  run(signal: AbortSignal, allEnded: () => void): Promise<number> {
    const play = async (): Promise<number> => {
      const ended = new Promise<number>((end) => {
        this.#game = { end, allEnded };
      });
      for (const seat of this.table.seats) this.restart(seat.id);
      const stopListening = whenAborted(signal, () => this.#game?.end(EXIT.ok));
      const status = await ended;
      stopListening();
      this.#game = undefined;
      for (const { id } of this.table.seats) this.kill(id);
      await this.allGone();
      rmSync(this.#stateDir, { recursive: true, force: true, maxRetries: 3 });
      return status;
    };
    return playGames({ signal, play, again: (status) => status === EXIT.ok });
  }

  isAlive(seat: number): boolean {
    return this.pidOf(seat) !== null;
  }

  newGame(): void {
    this.#game?.end(EXIT.ok);
  }

  /** A seat that has played in this game resumes from its journal. */
  restart(id: number): boolean {
    const seat = this.table.seats.find((one) => one.id === id);
    if (!this.#game || !seat) return false;
    const files = [`--config=${this.table.path}`, `--state-dir=${this.#stateDir}`];
    return this.start(seat.id, ['--quiet', '--watch', `--lab=${seat.addr}`, ...this.flags, ...files], {
      env: { ...process.env, ANEL_LAB_KEY: this.key },
      onExit: ({ status, killed }) => {
        if (killed) return;
        // A node that never ran has said why, and would only say it again.
        if (this.unheard.has(seat)) this.#game?.end(status || EXIT.failed);
        else if (this.idle) this.#game?.allEnded();
      },
    });
  }

  get #stateDir(): string {
    return join(this.table.directory, 'state');
  }
}
