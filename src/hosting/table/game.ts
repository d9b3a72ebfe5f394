/** This process's part in one game. */

import { derive } from '../../core/dealing/primitives.js';
import { type Duty, isSameDuty, type Match } from '../../core/lobby/index.js';
import type { PeerEvent, Report } from '../../core/peer/events.js';
import type { MakePlayer } from '../../core/peer/player.js';
import type { Seat } from '../../core/table/game.js';
import { type Config, seatName } from '../../node/config/index.js';
import { LABELS } from '../../ui/words/labels.js';
import { narrateRing } from '../../ui/words/ring.js';
import { makeVoice } from '../../ui/words/voice.js';
import { type RunningSeat, type SeatOptions, startSeats } from '../local-nodes.js';
import { EXIT, reportFailure } from '../process/failure.js';
import { LAUNCHER_MESSAGE } from '../process/interrupts.js';
import { warn } from '../process/messages.js';
import type { Screens } from '../screens.js';
import { type SeatingPlan, withPlayers } from '../seating.js';
import { tracer } from '../tracer.js';
import type { Company } from './company.js';
import { ABANDONED, type Conclusion, conclude } from './endings.js';
import type { Owner } from './owner.js';
import { configOf, planSeats, seatsHere } from './seats.js';
import { Sitting } from './sitting.js';
import type { Table } from './table.js';
import { overhear } from './talk.js';
import { Gallery } from './watching.js';

/** A node that is off the ring gets this long to hear the end for itself, once the lobby knows it. */
const STRAGGLE_MS = 4000;
/** A seat whose node has greeted ours for this long, and whose lobby has not, has no lobby. */
const OLDER_MS = 3000;

const CARRYING = {
  en: 'This machine runs other seats of this game, so it stays until the game ends. Ctrl-C takes them out too.',
  pt: 'Esta máquina cuida de outros lugares deste jogo, então fica até ele acabar. Ctrl-C tira esses também.',
};

export interface Occasion {
  table: Table;
  screens: Screens;
  company: Company;
  owner: Owner;
  seed: number | undefined;
}

export interface Outcome {
  /** The user's seat was in a game that has ended. */
  played: boolean;
  /** One for each of the user's seats. None if the game was called off, or only watched. */
  conclusions: Conclusion[];
}

export async function attendGame(duty: Duty, occasion: Occasion): Promise<Outcome> {
  const { table, screens, company, seed } = occasion;
  const config = configOf(duty, table);
  const { own, seats } = seatsHere(duty, config, table);
  const seated = seats.map((seat) => seatName(config.players, seat));
  const gallery = duty.kind === 'configured' ? undefined : new Gallery(duty.match, config, seated, occasion);
  const gateway = own[0] === undefined ? undefined : await table.configured?.openGateway(config, own[0]);
  try {
    if (seats.length === 0) return { played: false, conclusions: [] };
    const plan = { ...planSeats(duty, config, table, gateway), seed };
    return await withPlayers(plan, screens, (playerOf) => new LocalGame(duty, plan, occasion).play(playerOf));
  } finally {
    await gateway?.release();
    await gallery?.close(seats.length === 0);
    company.setInGame(false);
  }
}

/** The nodes of this process's seats, from the ring's first greeting to the result. */
class LocalGame {
  readonly #config: Config;
  readonly #sittings: Sitting[];
  readonly #overheard: () => PeerEvent[];
  #running: RunningSeat[] = [];
  #stage: 'forming' | 'on' | 'over' | 'off' = 'forming';
  #gameId: string | undefined;
  /** It does not count as a game played: this process only watched it, or it was given up. */
  #uncounted = false;
  #behindSince: number | undefined;
  #greeted: { names: string[]; since: number } | undefined;

  constructor(
    private readonly duty: Duty,
    private readonly plan: SeatingPlan,
    private readonly occasion: Occasion,
  ) {
    const { table, company } = occasion;
    this.#config = plan.config;
    this.#overheard = overhear(table.driver, plan.config);
    this.#sittings = plan.seats.map((seat) => {
      const name = seatName(plan.config.players, seat);
      return new Sitting(seat, name, {
        driver: table.driver,
        before: (event) => this.#before(event),
        after: (event) => this.#after(event, seat),
        left: () => company.leave(name),
      });
    });
  }

  async play(playerOf: (seat: Seat) => MakePlayer): Promise<Outcome> {
    const { duty, occasion } = this;
    const { table, company } = occasion;
    const { interrupts, configured, memory, options, driver } = table;
    const match = duty.kind === 'play' ? duty.match : undefined;
    // Whatever is unfinished in the journals is set aside, unless it may be this very game.
    const resumes = match
      ? memory.evening.started === match.id
      : driver.lobby.situation?.machine(table.machine)?.game === undefined;
    if (match) memory.note({ started: match.id });
    const parts = this.#sittings.map((sitting) => this.#nodeOf(sitting, playerOf(sitting.seat), match));
    const nodes = parts.map(({ node }) => ({ ...node, newGame: !resumes || (options.new && !match) }));
    this.#running = await startSeats(this.#config, nodes, { ...interrupts, start: configured?.start });
    for (const [at, { node }] of this.#running.entries()) parts[at]?.hints?.attend(node);
    if (match) driver.lobby.relay.offer(match.id, (line) => this.#logLine(line));
    company.onLeave = (name) => this.#leave(name);
    if (company.leaving) this.#leave(table.names[0]);
    const stopListening = company.listen(() => this.#step());
    try {
      const ends = this.#running.map(({ seat, ending }) =>
        ending.then(
          (end) => conclude(end, seatName(this.#config.players, seat)),
          async (error): Promise<Conclusion> => ({ status: await reportFailure(error), resumes: true }),
        ),
      );
      void ends[0]?.then(() => this.#firstSeatEnded());
      return this.#outcome(await Promise.all(ends));
    } finally {
      stopListening();
      company.onLeave = undefined;
    }
  }

  /** The process goes on for its other seats, and the page must not be left to look as if the game had frozen. */
  #firstSeatEnded(): void {
    const { owner, company } = this.occasion;
    const others = this.#sittings.length > 1 && this.plan.own?.length;
    if (others && this.#stage === 'on' && company.leaving) owner.farewell(LABELS.left, true);
  }

  #outcome(all: Conclusion[]): Outcome {
    const { table } = this.occasion;
    const own = this.#sittings.filter(({ name }) => table.names.includes(name)).length;
    const conclusions = this.#stage === 'off' && !table.interrupts.stop.aborted ? [] : all.slice(0, Math.max(own, 1));
    if (!conclusions.some(({ resumes }) => resumes)) table.driver.lobby.ended();
    return {
      played:
        own > 0 &&
        this.#gameId !== undefined &&
        !this.#uncounted &&
        conclusions.every(({ status }) => status === EXIT.ok),
      conclusions,
    };
  }

  #nodeOf(
    sitting: Sitting,
    player: MakePlayer,
    match: Match | undefined,
  ): { node: SeatOptions; hints?: { attend(node: RunningSeat['node']): void } | undefined } {
    const { table, owner, seed } = this.occasion;
    const { options, configured, names } = table;
    const { seat, name } = sitting;
    const ownGame = match ? undefined : configured?.ownGame(seat);
    const looksOn = this.plan.phones?.has(seat) || (name === names[0] && owner.attendable);
    const history = looksOn ? { history: (reports: Report[]) => sitting.recall(reports) } : {};
    const node = {
      ...table.nodeOptions(this.#config, seat),
      ...(match ? this.#tunnel(match, seat) : ownGame?.options),
      seat,
      seed,
      log: options.log,
      // A page that the other seats keep open would otherwise stop at this one's elimination.
      watch: Boolean(options.watch || looksOn || match || options.games || (name === names[0] && this.#keepsPage)),
      player: sitting.wrap(player),
      observers: [{ notice: warn, ...history }, ownGame?.hints ?? {}, options.trace ? tracer(this.#config, seat) : {}],
    };
    return { node, hints: ownGame?.hints };
  }

  get #keepsPage(): boolean {
    return this.occasion.table.options.web !== undefined && this.#sittings.length > 1;
  }

  #tunnel({ id, seats }: Match, seat: Seat): Partial<SeatOptions> {
    const { port, driver, machine, key } = this.occasion.table;
    const route = (to: Seat): string | undefined => {
      const at = seats.find((one) => one.id === to)?.machine ?? '';
      return at === machine ? 'here' : driver.lobby.addressOf(at);
    };
    return { sockets: port.main, tunnel: port.tunnel(id, seat, route), key: derive(key, ['game', id]) };
  }

  #logLine(line: number): string | undefined {
    for (const { node } of this.#running) {
      const text = node.logLine(line);
      if (text !== undefined) return text;
    }
    return undefined;
  }

  #before(event: PeerEvent): void {
    const { table, company } = this.occasion;
    const { players } = this.#config;
    if (event.event === 'waiting' && this.duty.kind === 'configured') {
      this.#greeted = {
        names: players.flatMap(({ id, name }) => (event.for.includes(id) ? [] : name)),
        since: performance.now(),
      };
    }
    if (event.event === 'disagreement') {
      const [en = '', pt = ''] = (['en', 'pt'] as const).map((language) =>
        narrateRing(event, makeVoice(language, players)),
      );
      company.notices = [{ en, pt }];
    }
    if (event.event === 'watching')
      this.#uncounted ||= event.reason === 'stranger' && table.options.games !== undefined;
    if (event.event !== 'start' || event.gameId === this.#gameId) return;
    [this.#stage, this.#gameId, table.driver.lobby.older] = ['on', event.gameId, []];
    const names = this.#sittings.map(({ name }) => name);
    table.driver.lobby.began(this.duty.kind === 'play' ? this.duty.match : event.gameId, names);
    company.setInGame(true);
    if (process.connected) process.send?.(LAUNCHER_MESSAGE.playing, () => {});
  }

  #after(event: PeerEvent, seat: Seat): void {
    const { table, company, owner } = this.occasion;
    const { options, driver } = table;
    // A bot beside a page stays for whoever has the page open, and otherwise goes as any bot does.
    const stays = options.watch || options.games || owner.attended || this.#keepsPage || this.duty.kind === 'play';
    if (event.event === 'watching' && event.reason === 'out' && !stays) this.#nodeAt(seat)?.controls.quit();
    if ((event.event !== 'game_over' && event.event !== 'cheating') || this.#stage !== 'on') return;
    // The user's own screens are the last to let go of the game, unless that seat has left it.
    if (seat !== this.plan.seats[0] && !company.leaving) return;
    this.#stage = 'over';
    const seats = this.#config.players.map(({ id, name }) => ({ id, name }));
    driver.lobby.ended(
      event.event === 'game_over'
        ? { game: this.#config.game, seats, winners: event.winners, digest: event.digest }
        : undefined,
    );
    if (this.plan.own?.length) company.setInGame(false);
    driver.poke();
  }

  #nodeAt(seat: Seat): RunningSeat['node'] | undefined {
    return this.#running.find((running) => running.seat === seat)?.node;
  }

  #leave(name: string): void {
    const { names, driver } = this.occasion.table;
    const isUser = name === names[0];
    // A ring need not form for a machine that is about to go, nor bots play on for nobody.
    const all = isUser && (this.#stage === 'forming' || this.#hasOnlyOwnCompany);
    for (const sitting of this.#sittings) if (all || sitting.name === name) this.#nodeAt(sitting.seat)?.controls.quit();
    const carries = this.duty.kind === 'play' && this.#sittings.some((sitting) => sitting.name !== name);
    if (!isUser || all || !carries || this.#stage !== 'on') return;
    driver.lobby.wish(name, { type: 'leave' });
    warn(CARRYING);
  }

  /** Every seat of the match is this user's, or a bot. Under `anel ring`, the other processes are the user's too. */
  get #hasOnlyOwnCompany(): boolean {
    const { names } = this.occasion.table;
    if (this.duty.kind !== 'play') return false;
    return process.connected || this.duty.match.seats.every(({ name, bot }) => bot || names.includes(name));
  }

  /** After each step of the lobby. */
  #step(): void {
    const { lobby } = this.occasion.table.driver;
    const now = performance.now();
    if (this.#stage === 'forming') {
      const { names = [], since = now } = this.#greeted ?? {};
      lobby.older = now - since > OLDER_MS ? names.filter((name) => lobby.situation?.absent.includes(name)) : [];
      if (!isSameDuty(lobby.duty, this.duty)) this.#callOff();
    }
    if (this.#stage === 'on')
      for (const event of this.#overheard()) for (const sitting of this.#sittings) sitting.tell(event);
    const behind = lobby.leftBehind && !this.#sittings.some(({ linked }) => linked);
    this.#behindSince = behind ? (this.#behindSince ?? now) : undefined;
    if (now - (this.#behindSince ?? now) > STRAGGLE_MS) this.#endByHearsay();
  }

  /** The others have finished and gone, so only the lobby can still tell the result. */
  #endByHearsay(): void {
    const { table, company } = this.occasion;
    const result = table.driver.lobby.situation?.resultOf(
      this.duty.kind === 'play' ? this.duty.match.id : (this.#gameId ?? ''),
    );
    if (result)
      for (const sitting of this.#sittings)
        sitting.tell({ event: 'game_over', winners: result.winners, digest: result.digest });
    else [company.notices, this.#uncounted] = [[ABANDONED], true];
    table.driver.lobby.ended();
    this.#callOff();
  }

  #callOff(): void {
    this.#stage = 'off';
    for (const { node } of this.#running) node.stop();
  }
}
