import { entrySchema } from '../ring/wire/entry.js';
import { genesisSchema } from '../ring/wire/genesis.js';
import type { Game } from '../table/game.js';
import type { Table } from '../table/index.js';
import type { Report } from './events.js';
import { startReport, tableOf } from './setup.js';

/** A long log is applied in slices, so that any node in the same process keeps answering its ring. */
const STEPS_A_SLICE = 32;

/** Follows a game from a copy of its log, with no seat and no keys. It sits behind the first seat, whose cards it cannot read. */
export class Spectator {
  #table: Table | undefined;

  /** `logLine` gives what `Peer.logLine` does on a node of that game. */
  constructor(
    private readonly game: Game,
    private readonly logLine: (line: number) => string | undefined,
    private readonly report: (report: Report) => void,
  ) {}

  get over(): boolean {
    return this.#table?.result !== undefined;
  }

  /** False once it has caught up. It throws if the lines are no log of that game. */
  advance(): boolean {
    const table = this.#table ?? this.#begin();
    for (let step = 0; table && step < STEPS_A_SLICE && !table.result; step++) {
      const line = this.logLine(table.applied + 1);
      if (table.busy) {
        table.work();
        return true;
      }
      if (line === undefined) return false;
      table.apply(entrySchema.parse(JSON.parse(line)));
    }
    return table !== undefined && !table.result;
  }

  #begin(): Table | undefined {
    const line = this.logLine(0);
    if (line === undefined) return undefined;
    const genesis = genesisSchema.parse(JSON.parse(line));
    const [seat = 0] = genesis.terms.order;
    this.#table = tableOf(this.game, genesis, seat, undefined, this.report);
    this.report(startReport(genesis, seat, this.#table, false));
    return this.#table;
  }
}
