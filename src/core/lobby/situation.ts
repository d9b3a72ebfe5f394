import { isDeepStrictEqual } from 'node:util';
import type { Game } from '../table/game.js';
import type { TableSettings } from '../table/settings.js';
import type { Replica } from './gossip/replica.js';
import { lineupOf, type Place } from './lineup.js';
import { hasName } from './names.js';
import type { Machine, Match, Result, Setup } from './records.js';
import { hostOf, isPresent, type Member, memberNamed, membersOf, seatOrder } from './roster.js';

export interface Premises {
  games: readonly Game[];
  /** The settings of config.json, at a table that comes from one. */
  configured?: TableSettings | undefined;
}

/** What the records say at one moment, given which machines answer. It is the same on every machine that is up to date. */
export class Situation {
  readonly setup: Setup;
  /** Undefined if the host has chosen a game that this release lacks. */
  readonly game: Game | undefined;
  readonly members: Member[];
  readonly present: Member[];
  /** The machines that answer, and at which someone is left. */
  readonly machines: Machine[];
  readonly order: string[];
  readonly host: Member | undefined;
  readonly results: Result[];
  /** The latest that was called, whether or not it is still on. */
  readonly match: Match | undefined;
  readonly #configured: TableSettings | undefined;

  /** Undefined until the table's setup has come. */
  static of(replica: Replica, answers: (machine: string) => boolean, premises: Premises): Situation | undefined {
    const { configured } = premises;
    const setup = replica.values.setup[0] ?? (configured && setupOf(configured));
    return setup && new Situation(setup, replica, answers, premises);
  }

  private constructor(
    setup: Setup,
    replica: Replica,
    answers: (id: string) => boolean,
    { games, configured }: Premises,
  ) {
    const { machine, match, result } = replica.values;
    this.#configured = configured;
    this.setup = setup;
    this.game = games.find(({ name }) => name === setup.game);
    this.members = membersOf(machine, answers);
    this.present = this.members.filter(isPresent);
    this.machines = machine.filter(({ id, people }) => answers(id) && people.some(({ state }) => state !== 'left'));
    this.order = seatOrder(setup, this.members, namesIn(configured));
    this.host = hostOf(setup, this.members, this.order);
    this.results = result;
    this.match = match[0];
  }

  resultOf(match: string): Result | undefined {
    return this.results.find((result) => result.match === match);
  }

  machine(id: string): Machine | undefined {
    return this.machines.find((machine) => machine.id === id);
  }

  /** The machines that are in the middle of a game: that one, or any. */
  playing(match?: string): Machine[] {
    return this.machines.filter(({ game }) => game && !game.over && (match ?? game.match) === game.match);
  }

  /** The id of the game that is being played, be it a match or a config's own. */
  get gameOn(): string | undefined {
    return this.playing()[0]?.game?.match;
  }

  /** The match that is being played, or whose ring some machine is still trying to form. */
  get matchOn(): Match | undefined {
    const { match } = this;
    if (!match || this.resultOf(match.id)) return undefined;
    const isAtIt = ({ id, game, skipped }: Machine): boolean =>
      game?.match === match.id ? !game.over : skipped !== match.id && match.seats.some((seat) => seat.machine === id);
    return this.machines.some(isAtIt) ? match : undefined;
  }

  /** The configured seats that the next game would wait for in vain. */
  get absent(): string[] {
    const here = [...this.present.map(({ name }) => name), ...this.setup.excused];
    return namesIn(this.#configured).filter((name) => !hasName(here, name));
  }

  /** Those here outnumber the absent. A seat that has said goodbye, or was done without before, counts for neither. */
  get hasMajority(): boolean {
    return this.present.length > this.absent.filter((name) => memberNamed(this.members, name)?.state !== 'left').length;
  }

  /** Who has yet to say yes to the host's motion. */
  get undecided(): string[] {
    const { motion } = this.setup;
    const against = this.present.filter(({ kind, agrees }) => motion && kind !== 'script' && agrees !== motion.id);
    return against.map(({ name }) => name);
  }

  /** The seats of the next game, if these people play. */
  lineup(people: readonly string[]): Place[] {
    const { setup, order, game, results } = this;
    if (!game) return [];
    const playedLast = results.at(-1)?.seats.map(({ name }) => name) ?? [];
    return lineupOf({ setup, order, people, playedLast, seatCounts: game.seatCounts });
  }

  /** Everyone for whom the next game has a place, if they are ready. */
  get expected(): string[] {
    return [...this.present.map(({ name }) => name), ...this.absent];
  }

  /** The next game is the config's own. That needs no host, so nodes of a release with no lobby can sit down. */
  get isAsConfigured(): boolean {
    if (!this.#configured) return false;
    const { game, rules, seats } = this.#configured;
    const places = seats.map(({ name }) => ({ name, bot: false }));
    return isDeepStrictEqual([this.setup.game, this.setup.rules, this.lineup(this.expected)], [game, rules, places]);
  }
}

const namesIn = (configured: TableSettings | undefined): string[] => configured?.seats.map(({ name }) => name) ?? [];

function setupOf(configured: TableSettings): Setup {
  const { game, rules, dealing } = configured;
  return { game, rules, dealing, order: namesIn(configured), bots: [], excused: [] };
}
