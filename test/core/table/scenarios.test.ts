import { join } from 'node:path';
import { parsePublicKeys } from '../../../src/core/dealing/index.js';
import { labelOf, Table } from '../../../src/core/table/index.js';
import { findGame } from '../../../src/games/catalog.js';
import { selfOf } from '../dealing/local.js';
import { testScenarios } from '../text-scenarios.js';

const NAMES = ['Ana', 'Bia', 'Caio', 'Davi'];
const seatOf = (name) => NAMES.indexOf(name);

/** A table for each node and no ring: every entry is simply applied to all. Ana's events are printed. */
class Tables {
  #tables = [];
  #epoch = 0;
  #quiet = false;

  constructor(private print) {}

  /** `table fodinha 3 dealer {"lives":1}`: seats so many, and opens their first ring. */
  table(name, count, dealing, rules = '{}') {
    const game = findGame(name);
    const seats = NAMES.slice(0, Number(count)).map((name, id) => ({ id, name }));
    const settings = { game: name, rules: game.rules.parse(JSON.parse(rules)), dealing, seats, dealer: 0 };
    const selves = seats.map(({ id }) => selfOf(id, 'scenario'));
    const keys = new Map(selves.map(({ node, keyring }) => [node, parsePublicKeys(keyring.publicKeys)]));
    this.#tables = selves.map((self) => {
      const emit = (event) => self.node === 0 && this.#tell(event);
      return new Table({ game, gameId: 'scenario', settings, keys, seat: self.node, self, emit });
    });
    this.ring(...seats.map(({ name }) => name));
  }

  ring(...members) {
    this.#epoch++;
    this.#apply(0, 'ring', members.map(seatOf));
  }

  /** `remove Ana Caio`: Ana appends the removal of Caio. */
  remove(name, removed) {
    this.#apply(seatOf(name), 'remove', seatOf(removed));
  }

  /** `send Ana {"type":"quit"}`. A message with `"step":"now"` gets the present step. */
  send(name, ...json) {
    const body = JSON.parse(json.join(' '));
    if (body.step === 'now') body.step = this.#tables[0].play.step;
    this.#apply(seatOf(name), 'data', body);
  }

  /** Every member sends what it owes by itself, until a player must move. `auto quietly` prints none of it. */
  auto(quietly) {
    this.#quiet = quietly !== undefined;
    for (;;) {
      const node = this.#tables[0].roster.members.find((member) => this.#tables[member].owes);
      if (node === undefined) break;
      this.#apply(node, 'data', this.#tables[node].owed());
    }
    this.#quiet = false;
  }

  /** `move Bia {"type":"bid","bid":1}`, as an honest node sends it. With no move, its first legal one. */
  move(name, json) {
    const seat = seatOf(name);
    const { play } = this.#tables[seat];
    this.#apply(seat, 'data', play.moveMessage(seat, json ? JSON.parse(json) : play.moves(seat)[0]));
  }

  #apply(from, kind, body) {
    const index = this.#tables[0].applied;
    const step = body.step === undefined ? '' : `, step ${body.step}`;
    if (!this.#quiet) this.print(`entry ${index}: ${NAMES[from]}'s ${kind === 'data' ? labelOf(body) : kind}${step}`);
    for (const table of this.#tables) {
      table.apply({ epoch: [this.#epoch, 0], from, seq: index, kind, body });
      while (table.busy) table.work();
    }
    const waits = this.#tables.map(({ play, result }) => `${play.step} ${play.wait.kind} ${result}`);
    if (new Set(waits).size > 1) throw new Error(`the tables differ: ${waits}`);
  }

  #tell({ event, cause, digest, ...fields }) {
    const values = Object.entries(fields).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
    if (!this.#quiet) this.print(`    ${[event, ...values].join(' ')}`);
  }
}

testScenarios(join(import.meta.dirname, 'scenarios'), (print) => new Tables(print));
