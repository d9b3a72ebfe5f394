import type { BotSource } from '../../bots/outside/source.js';
import type { TableSettings } from '../../core/peer/index.js';
import type { Seat } from '../../core/table/game.js';
import type { Config } from '../../node/config/index.js';
import type { Bind, NodeOptions, Observer, RunningNode } from '../../node/index.js';
import type { LobbyDriver, Memory, TablePort } from '../../node/table/index.js';
import type { TableView } from '../../ui/lobby/index.js';
import type { SeatPages } from '../../ui/web/index.js';
import type { MoveOptions } from '../bots.js';
import type { SeatOptions, StartNode } from '../local-nodes.js';
import type { Interrupts } from '../process/interrupts.js';
import type { warn } from '../process/messages.js';
import type { ScreenOptions } from '../screens.js';
import type { Gateway } from '../seating.js';

export interface EveningOptions
  extends ScreenOptions,
    MoveOptions,
    Partial<Pick<NodeOptions, 'bind' | 'watch' | 'log' | 'stateDir'>> {
  /** Plays every seat. Without it, a person plays the first. */
  bot?: BotSource | undefined;
  /** So many games, with no question between them. Default: one for a script, and for a person as many as they like. */
  games?: number | undefined;
  new?: boolean | undefined;
  trace?: boolean | undefined;
  /** An extension writes lines to standard error. */
  noisy?: boolean | undefined;
}

/** What the floors above add to a node. */
export interface Extensions {
  start: StartNode | undefined;
  /** The outside program that plays this seat, if any. */
  openGateway(config: Config, seat: Seat): Promise<Gateway | undefined>;
  /** For each seat, what looks into why it waits. */
  waitingHints(
    table: { players: Config['players']; settings: TableSettings; bind: Bind | undefined },
    notice: typeof warn,
  ): (seat: Seat) => Observer & { attend(node: RunningNode): void };
}

/** A friend who plays from a page that this process serves. */
export interface Phone {
  name: string;
  pages: SeatPages;
}

/** This process's place at a table, however it came by it. */
export interface Table {
  options: EveningOptions;
  interrupts: Interrupts;
  driver: LobbyDriver;
  port: TablePort;
  memory: Memory;
  /** This machine's id, and the key from which each game's own is derived. */
  machine: string;
  key: Uint8Array;
  /** The seats that are its user's. A person, a gateway or a bot has the first, and bots have the rest. */
  names: readonly [string, ...string[]];
  /** Of the nodes. */
  patience: Pick<Config, 'graceSeconds' | 'timings'>;
  /** What any node of a game with this config gets. */
  nodeOptions(config: Config, seat: Seat): Partial<SeatOptions>;
  phones(): readonly Phone[];
  /** What a screen shows beside the lobby's own view. */
  signs(): Pick<TableView, 'code' | 'at' | 'link' | 'notices'>;
  /** Of a table from config.json. */
  configured?: Configured;
}

export interface Configured extends Pick<Extensions, 'start'> {
  config: Config;
  /** What a node of the config's own game gets besides: its own port, and the doctor's hints. */
  ownGame(seat: Seat): { options: Partial<SeatOptions>; hints: ReturnType<ReturnType<Extensions['waitingHints']>> };
  hasGateway: boolean;
  openGateway(config: Config, seat: Seat): Promise<Gateway | undefined>;
  /** The person whom this process's bots advise, if the command line names one. */
  advise: Seat | undefined;
}
