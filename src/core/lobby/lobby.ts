import { type Bytes, encode } from '../dealing/primitives.js';
import { plainText } from '../table/chat.js';
import { MAX_CHAT_LENGTH } from '../table/events.js';
import { Caller } from './caller.js';
import { type Choice, carried, choose } from './choices.js';
import { describe } from './describe.js';
import { Door } from './door/door.js';
import type { DoorRefusal, Request, Verdict } from './door/exchange.js';
import { type Duty, dutyOf } from './duty.js';
import { Gossip } from './gossip/gossip.js';
import { AWAY_MS } from './gossip/links.js';
import { isName, isSameName } from './names.js';
import {
  type ChatLine,
  MAX_PEOPLE,
  type Machine,
  type Match,
  type Person,
  type Result,
  type Setup,
} from './records.js';
import { Relay } from './relay.js';
import { isHere, memberNamed } from './roster.js';
import type { SavedLobby } from './saved.js';
import { type Premises, Situation } from './situation.js';
import type { LobbyView, Refusal, Wish } from './view.js';
import { type Address, type Datagram, LOBBY_VERSION, secretsFrom, unwrap, wrap } from './wire.js';

/** A match whose ring has not formed by then never will. */
const FORMING_MS = 20_000;

export interface LobbyOptions extends Premises {
  /** This machine's id. It stays the same across restarts. */
  self: string;
  /** The key that the table's machines share, and its public name. */
  key: Bytes;
  table: string;
  /** Lets others in. A table from a config has no door. */
  code?: string | undefined;
  /** Random, and new at every start. */
  seed: Bytes;
  /** Higher at every start than any serial of the run before. */
  firstSerial: number;
  saved?: SavedLobby | undefined;
}

/**
 * One machine at a table, as a pure state machine. After any input the caller takes `flush(now)` and sends it, and it
 * calls `flush` some ten times a second in any case. It runs no game: `duty` says which one the caller should.
 */
export class Lobby {
  readonly relay: Relay;
  /** Undefined until the others have told a newcomer about the table. */
  situation: Situation | undefined;
  /** Configured seats that the ring has heard, and the lobby has not. */
  older: readonly string[] = [];
  readonly #gossip: Gossip;
  readonly #caller: Caller;
  readonly #door: Door | undefined;
  readonly #draw: (size: number) => Bytes;
  /** The house rules last chosen here for each game, which a look at another game must not lose. */
  readonly #rulesByGame = new Map<string, Setup['rules']>();
  #own: Machine;
  #playing: Match | undefined;
  #forming: { match: string; since: number } | undefined;
  #replies: Datagram[] = [];
  #now: number;

  constructor(
    private readonly options: LobbyOptions,
    now: number,
  ) {
    const { self, key, code, seed, firstSerial, saved, configured } = options;
    this.#draw = secretsFrom(seed);
    this.#gossip = new Gossip({ self, key, draw: this.#draw, firstSerial, fixed: configured !== undefined });
    this.#caller = new Caller(self, this.#gossip, configured);
    this.#door = code === undefined ? undefined : new Door(code, this.#draw, (...asked) => this.#admit(...asked));
    this.relay = new Relay((to, body) => this.#gossip.send(to, body));
    this.#now = now;
    for (const item of saved?.items ?? []) this.#gossip.replica.merge(item);
    for (const [id, address] of Object.entries(saved?.addresses ?? {})) this.#gossip.links.presume(id, now, address);
    this.#playing = saved?.playing;
    this.#own = this.#gossip.replica.values.machine.find(({ id }) => id === self) ?? { id: self, people: [] };
    // The config's own game resumes from its journal, and then begins anew as far as the lobby goes.
    if (!this.#playing && this.#own.game?.over === false) this.#own = { ...this.#own, game: undefined };
    this.#survey();
  }

  get people(): readonly Person[] {
    return this.#own.people;
  }

  get chat(): readonly ChatLine[] {
    return this.#gossip.replica.values.chat;
  }

  /** Changes whenever `saved` does, apart from addresses. */
  get version(): number {
    return this.#gossip.replica.version;
  }

  get saved(): SavedLobby {
    return { items: this.#gossip.replica.items, addresses: this.#gossip.links.addresses, playing: this.#playing };
  }

  get duty(): Duty | undefined {
    if (this.#playing) return { kind: 'play', match: this.#playing };
    if (this.#own.game?.over === false) return { kind: 'configured' };
    return this.situation && dutyOf(this.#own, this.situation);
  }

  /** The game that has begun here is over for the others: they have its result, or have all given it up. */
  get leftBehind(): boolean {
    const { game, id } = this.#own;
    if (!game || game.over || !this.situation) return false;
    const others = this.#playing?.seats.filter(({ machine }) => machine !== id) ?? [];
    const movedOn = (machine: string): boolean =>
      this.situation?.machine(machine)?.game?.match === game.match &&
      this.situation.machine(machine)?.game?.over === true;
    return (
      !!this.situation.resultOf(game.match) || (others.length > 0 && others.every(({ machine }) => movedOn(machine)))
    );
  }

  /** Whether some machine that has not left is out of earshot, and so worth looking for. */
  get missesSomeone(): boolean {
    return !this.situation || this.situation.members.some(({ state }) => state === 'away');
  }

  view(): Omit<LobbyView, 'you'> | undefined {
    const { situation, older, chat } = this;
    if (!situation) return undefined;
    const machines = situation.machines.map(({ id }) => id);
    const [faults, lacking] = [
      this.#gossip.links.faults(machines, this.#now),
      this.#caller.lacking(situation, this.#now),
    ];
    const addressOf = (id: string): Address | undefined => this.addressOf(id);
    return describe(situation, { games: this.options.games, chat, faults, lacking, older, addressOf });
  }

  addressOf(machine: string): Address | undefined {
    return this.#gossip.addressOf(machine);
  }

  /** A machine of this table may be at that address. */
  greet(address: Address): void {
    this.#gossip.greet(address);
  }

  /** Starts a new table. */
  open(setup: Setup): void {
    this.#gossip.write({ type: 'setup', value: setup });
    this.#survey();
  }

  /** Seats someone of this machine, or brings them back. */
  enter(name: string, kind: Person['kind'], state: 'ready' | 'thinking', admitted?: number): void {
    const old = this.people.find((person) => isSameName(person.name, name));
    const arrived = old && old.state !== 'left' ? old.arrived : (admitted ?? this.#gossip.replica.clock + 1);
    const others = this.people.filter((person) => person !== old);
    // Whoever left makes room in the record.
    const kept = others.length < MAX_PEOPLE ? others : others.filter((person) => person.state !== 'left');
    this.#publish({ people: [...kept, { name, kind, state, arrived }] });
  }

  /** Why someone new could not sit down under that name at `machine`. */
  refusalOf(name: string, machine?: string): DoorRefusal | 'bad_name' | undefined {
    const here = this.situation?.members.filter((member) => isHere(member) && member.machine !== machine) ?? [];
    if (!isName(name)) return 'bad_name';
    if (memberNamed(here, name)) return 'name_taken';
    return here.length >= MAX_PEOPLE ? 'full' : undefined;
  }

  /** Whether someone of this machine has lost the name to another, as when both came in at different doors. */
  isOusted(name: string): boolean {
    const holder = memberNamed(this.situation?.members ?? [], name);
    return holder !== undefined && isHere(holder) && holder.machine !== this.options.self;
  }

  update(name: string, change: Partial<Pick<Person, 'kind' | 'state' | 'agrees'>>): void {
    this.#publish({ people: this.people.map((person) => (person.name === name ? { ...person, ...change } : person)) });
  }

  /** `name` is someone of this machine. */
  wish(name: string, wish: Wish): Refusal | undefined {
    const { situation } = this;
    if (wish.type === 'say') return this.say(name, wish.text, false);
    if (wish.type === 'ready') this.update(name, { state: wish.on ? 'ready' : 'thinking' });
    else if (wish.type === 'leave') this.update(name, { state: 'left' });
    else if (wish.type === 'agree') this.#vote(name, wish.on);
    else if (situation?.host?.name !== name) return 'not_host';
    else if (situation.matchOn || situation.playing().length > 0) return 'game_is_on';
    else if (this.older.length > 0) return 'older_release';
    else return wish.type === 'start' ? this.#start(name, situation) : this.#choose(name, wish, situation);
    return undefined;
  }

  say(name: string, typed: string, onRing: boolean): Refusal | undefined {
    const [machine, text] = [this.options.self, plainText(typed)];
    if (text === '' || [...text].length > MAX_CHAT_LENGTH) return 'bad_text';
    const number = Math.max(-1, ...this.chat.flatMap((line) => (line.machine === machine ? line.number : []))) + 1;
    const during = this.situation?.gameOn;
    this.#gossip.write({ type: 'chat', value: { machine, number, name, text, onRing, ...(during && { during }) } });
    return undefined;
  }

  /** A ring has formed here: that of a match, or the config's own game with this id. Its people are asked afresh. */
  began(game: Match | string, names: readonly string[]): void {
    const configured = typeof game === 'string';
    this.#playing = configured ? undefined : game;
    const ask = (person: Person): Person =>
      names.includes(person.name) && person.state === 'ready' ? { ...person, state: 'thinking' } : person;
    this.#publish({
      people: this.people.map(ask),
      game: { match: configured ? game : game.id, over: false, configured },
    });
  }

  /** This machine's nodes have stopped. A game that was abandoned has no result. */
  ended(result?: Omit<Result, 'match'>): void {
    const { game } = this.#own;
    if (!game) return;
    if (result) this.#gossip.write({ type: 'result', value: { ...result, match: game.match } });
    this.#playing = undefined;
    this.#publish({ game: { ...game, over: true } });
  }

  /** Takes any bytes at all. True if they came from a machine of this table. */
  receive(datagram: Bytes, from: Address, now: number): boolean {
    this.#advance(now);
    const { version, kind, body } = unwrap(datagram) ?? {};
    if (!body) return false;
    if (version !== LOBBY_VERSION || kind !== 'gossip') {
      const other = kind === 'knock' && this.#door ? wrap('version') : undefined;
      const bytes = version === LOBBY_VERSION ? this.#door?.receive(kind, body, from, now) : other;
      if (bytes) this.#replies.push({ to: from, bytes });
      return false;
    }
    const message = this.#gossip.receive(body, from, now);
    if (message?.body.type === 'want') this.relay.onWant(message.from, message.body);
    if (message?.body.type === 'log') this.relay.onLog(message.from, message.body, now);
    return message !== undefined;
  }

  flush(now: number): Datagram[] {
    this.#advance(now);
    // Someone else may hold an older writing of our record with a higher stamp, as after a lost file.
    this.#publish({});
    const asked = this.situation && this.#caller.hostToAsk(this.situation, now);
    if (asked !== undefined) this.update(asked, { state: 'thinking' });
    if (this.situation) this.#act(this.situation, now);
    const audience = this.#gossip.replica.values.machine.filter(({ people }) =>
      people.some(({ state }) => state !== 'left'),
    );
    return [
      ...this.#replies.splice(0),
      ...this.#gossip.flush(
        audience.map(({ id }) => id),
        now,
      ),
    ];
  }

  /** After a sleep, the others' silence was only ours. */
  #advance(now: number): void {
    if (now - this.#now > AWAY_MS / 2)
      for (const { id } of this.situation?.machines ?? []) this.#gossip.links.presume(id, now);
    this.#now = now;
  }

  #act(situation: Situation, now: number): void {
    const { setup, host, undecided, absent, hasMajority } = situation;
    if (setup.motion && host?.machine === this.options.self) {
      const moot = !hasMajority || setup.motion.names.join() !== absent.join();
      if (moot) this.open({ ...setup, motion: undefined });
      else if (undecided.length === 0) this.open(carried(setup));
    }
    const match = this.#caller.step(situation, () => this.#newId(), now);
    if (match) this.#gossip.write({ type: 'match', value: match });
    this.#survey();
    const { duty } = this;
    if (duty?.kind === 'watch')
      this.relay.follow(
        duty.match.id,
        situation.playing(duty.match.id).map(({ id }) => id),
        now,
      );
    if (duty?.kind === 'play' && !this.#playing) this.#awaitRing(duty.match, situation, now);
  }

  /** A ring needs every node to form, so the match is off if one of its machines has gone. The host then calls another. */
  #awaitRing({ id, seats }: Match, situation: Situation, now: number): void {
    if (this.#forming?.match !== id) this.#forming = { match: id, since: now };
    const lost = seats.some(({ machine }) => !situation.machine(machine) || situation.machine(machine)?.skipped === id);
    const hopeless = lost || now - this.#forming.since > FORMING_MS;
    if (hopeless && situation.playing(id).length === 0) this.#publish({ skipped: id });
  }

  #start(name: string, situation: Situation): Refusal | undefined {
    if (situation.absent.length > 0) return 'seats_absent';
    this.update(name, { state: 'ready' });
    this.#caller.forced = true;
    return undefined;
  }

  #choose(name: string, choice: Choice, situation: Situation): Refusal | undefined {
    this.#rulesByGame.set(situation.setup.game, situation.setup.rules);
    const setup = choose(choice, situation, { games: this.options.games, rules: this.#rulesByGame }, this.#newId());
    if (typeof setup === 'string') return setup;
    // Or the game would start at the host's first change.
    this.update(name, choice.type === 'without' ? { state: 'ready', agrees: setup.motion?.id } : { state: 'thinking' });
    this.open(setup);
    return undefined;
  }

  /** One no is the end of a motion. */
  #vote(name: string, yes: boolean): void {
    const setup = this.situation?.setup;
    if (!setup?.motion) return;
    if (yes) this.update(name, { state: 'ready', agrees: setup.motion.id });
    else this.open({ ...setup, motion: undefined });
  }

  #admit({ machine, name, kind }: Request, from: Address, now: number): Verdict {
    const refused = this.refusalOf(name, machine);
    if (refused) return { refused: refused === 'full' ? 'full' : 'name_taken' };
    // Written on the newcomer's behalf, so that the name and the place are taken before the next knock.
    const { replica, links } = this.#gossip;
    const known = replica.values.machine.some(({ id }) => id === machine);
    const arrived = replica.clock + 1;
    const people: Person[] = [{ name, kind, state: 'thinking', arrived }];
    if (!known) this.#gossip.write({ type: 'machine', value: { id: machine, people } });
    links.presume(machine, now, from);
    this.#survey();
    return { table: this.options.table, key: encode(this.options.key), arrived };
  }

  #publish(change: Partial<Machine>): void {
    this.#own = { ...this.#own, ...change };
    if (this.#own.people.length > 0) this.#gossip.write({ type: 'machine', value: this.#own });
    this.#survey();
  }

  #survey(): void {
    const { replica, links } = this.#gossip;
    this.situation = Situation.of(replica, (id) => links.isHere(id, this.#now), this.options);
  }

  #newId(): string {
    return Buffer.from(this.#draw(4)).toString('hex');
  }
}
