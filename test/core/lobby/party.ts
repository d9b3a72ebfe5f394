/** Lobbies on the simulator's network and clock. A game here is only a span of time: the ring has its own tests. */

import { decode, derive } from '../../../src/core/dealing/primitives.js';
import { checkedRules } from '../../../src/core/lobby/house-rules.js';
import { Joiner, Lobby, type Match, secretsFrom } from '../../../src/core/lobby/index.js';
import type { Wish } from '../../../src/core/lobby/view.js';
import { seededRandom } from '../../../src/core/random.js';
import type { TableSettings } from '../../../src/core/table/index.js';
import { GAMES, gameNamed } from '../../../src/games/catalog.js';
import { Agenda } from '../../../src/tools/simulator/agenda.js';
import { CLEAR, Network, type Weather } from '../../../src/tools/simulator/network.js';

export const CODE = '4829-1736';
const KEY = new Uint8Array(32).fill(7);
const STEP_MS = 100;

export const rulesOf = (game: string) => checkedRules(gameNamed(game), {}) ?? {};

export class Computer {
  lobby: Lobby | undefined;
  joiner: Joiner | undefined;
  /** Its place on the network, which may change. */
  at: number;
  /** Says yes to every next game. */
  eager = true;
  #saved: string | undefined;
  #key = KEY;
  #starts = 0;

  constructor(
    readonly party: Party,
    readonly id: string,
    readonly name: string,
  ) {
    this.at = party.computers.push(this) - 1;
  }

  get view() {
    const view = this.lobby?.view();
    if (!view) throw new Error(`${this.name} is not at the table`);
    return view;
  }

  get address() {
    return this.party.configured ? this.id : `10.0.0.${this.at} 20000`;
  }

  wish(wish: Wish) {
    const refusal = this.lobby?.wish(this.name, wish);
    this.step();
    return refusal;
  }

  start() {
    const { agenda, configured } = this.party;
    const run = { seed: this.#seed(), firstSerial: agenda.now * 1000, saved: this.#saved && JSON.parse(this.#saved) };
    const table = {
      self: this.id,
      key: this.#key,
      table: 'one',
      code: configured ? undefined : CODE,
      games: GAMES,
      configured,
    };
    this.lobby = new Lobby({ ...table, ...run }, agenda.now);
    return this.lobby;
  }

  knock(door: Computer, code = CODE) {
    this.joiner = new Joiner(code, { machine: this.id, name: this.name, kind: 'person' }, secretsFrom(this.#seed()));
    this.#send(this.joiner.knock(door.address));
    return this;
  }

  crash() {
    this.lobby = undefined;
  }

  receive(bytes: Uint8Array, from: string) {
    const { joiner, party } = this;
    this.lobby?.receive(bytes, from, party.agenda.now);
    if (!joiner || joiner.verdict) return this.step();
    this.#send(joiner.receive(bytes, from));
    const verdict = this.joiner?.verdict;
    if (!verdict || !('key' in verdict)) return;
    this.#key = decode(verdict.key);
    this.start().enter(this.name, 'person', 'ready', verdict.arrived);
    this.lobby?.greet(verdict.door);
    this.step();
  }

  tick() {
    const { lobby, joiner, party } = this;
    if (joiner && !joiner.verdict) this.#send(joiner.repeat());
    // As mDNS would, or the config.
    if (lobby?.missesSomeone || party.configured)
      for (const other of party.computers) if (other !== this && other.lobby) lobby?.greet(other.address);
    const between = lobby?.duty === undefined && (lobby?.situation?.results.length ?? 0) > 0;
    if (this.eager && between && lobby?.people[0]?.state === 'thinking')
      lobby.wish(this.name, { type: 'ready', on: true });
    this.step();
  }

  step() {
    if (!this.lobby) return;
    const { version } = this.lobby;
    const datagrams = this.lobby.flush(this.party.agenda.now);
    if (version !== this.#savedVersion) this.#saved = JSON.stringify(this.lobby.saved);
    this.#savedVersion = version;
    this.#send(datagrams);
  }

  #savedVersion = -1;

  #seed() {
    return derive(KEY, [this.party.seed, this.id, this.#starts++]);
  }

  #send(datagrams: readonly { to: string; bytes: Uint8Array }[]) {
    for (const { to, bytes } of datagrams) {
      const target = this.party.computers.find(({ address }) => address === to);
      this.party.sent.push(bytes);
      if (target) this.party.network.send(this.at, target.at, bytes);
    }
  }
}

export class Party {
  readonly agenda = new Agenda();
  readonly computers: Computer[] = [];
  readonly network: Network;
  readonly random;
  readonly sent: Uint8Array[] = [];
  /** Every match whose ring formed, and when it ends. */
  readonly games: { match: Match; endsAt: number; winner: number }[] = [];
  gameMs = 2000;

  constructor(
    readonly seed = 1,
    weather: Partial<Weather> = {},
    readonly configured?: TableSettings,
  ) {
    this.random = seededRandom(seed, 'party');
    this.network = new Network(this.agenda, this.random, { ...CLEAR, ...weather }, (to, bytes, from) =>
      this.computers.find(({ at }) => at === to)?.receive(bytes, `10.0.0.${from} 20000`),
    );
    const tick = () => {
      for (const computer of this.computers) computer.tick();
      this.#play();
      this.agenda.after(STEP_MS, tick);
    };
    this.agenda.after(0, tick);
  }

  host(name: string, game = 'fodinha', waitFor?: number) {
    const computer = new Computer(this, 'm0', name);
    const lobby = computer.start();
    lobby.open({
      game,
      rules: rulesOf(game),
      dealing: 'fair',
      opener: name,
      order: [],
      bots: [],
      excused: [],
      waitFor,
    });
    lobby.enter(name, 'person', waitFor ? 'ready' : 'thinking');
    return computer;
  }

  join(name: string, door: Computer, code = CODE) {
    return new Computer(this, `m${this.computers.length}`, name).knock(door, code);
  }

  /** At a table from a config. */
  sit(name: string, kind: 'person' | 'script' = 'person') {
    const computer = new Computer(this, `seat-${this.configured?.seats.find((seat) => seat.name === name)?.id}`, name);
    computer.start().enter(name, kind, 'ready');
    return computer;
  }

  wait(ms: number) {
    const until = this.agenda.now + ms;
    while (this.agenda.step(until));
  }

  /** How long it took. */
  until(what: string, done: () => unknown, mostMs = 60_000) {
    const began = this.agenda.now;
    while (!done()) {
      if (this.agenda.now - began > mostMs) throw new Error(`seed ${this.seed}: ${what} did not happen`);
      this.wait(10);
    }
    return this.agenda.now - began;
  }

  /** A ring forms once every machine of a match runs its nodes. Its result reaches those that are up at its end. */
  #play() {
    const { now } = this.agenda;
    const matchOf = (id: string) => {
      const duty = this.computers.find((computer) => computer.id === id)?.lobby?.duty;
      return duty?.kind === 'play' ? duty.match : undefined;
    };
    for (const { id, name, lobby } of this.computers) {
      const match = matchOf(id);
      if (!match || !lobby) continue;
      const formed = match.seats.every(({ machine }) => matchOf(machine)?.id === match.id);
      if (formed && !this.games.some((game) => game.match.id === match.id)) {
        this.games.push({ match, endsAt: now + this.gameMs, winner: this.random.pick(match.seats).id });
      }
      const game = this.games.find((one) => one.match.id === match.id);
      if (game && !lobby.saved.playing) lobby.began(match, [name]);
      else if (game && now >= game.endsAt)
        lobby.ended({ game: match.game, seats: match.seats, winners: [game.winner], digest: '' });
    }
  }
}
