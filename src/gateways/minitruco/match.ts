import type { MakePlayer } from '../../core/peer/player.js';
import type { Client } from './connection.js';
import { type Action, abortLine, GAME_OF_MODE, type Mode, noticeLine, replacedLine } from './protocol.js';
import { ClientSeat } from './seat.js';

/** Plays one game on a ring of its own. Settles once that has ended, or has been stopped, and is cleared away. */
export type PlayRing = (table: {
  game: string;
  /** As `--rule` takes them. */
  rules: string[];
  /** In ring order. */
  players: readonly MakePlayer[];
  /** The index of the player who deals first. */
  dealer: number;
  signal: AbortSignal;
}) => Promise<void>;

export interface MatchOptions {
  playRing: PlayRing;
  /** Plays empty seats. Each call of it seats a new bot. */
  bot: MakePlayer;
  /** A ring broke down, and its game was aborted. */
  onFailure(error: unknown): void;
}

/** A room's game: four seats on one ring. */
export class Match {
  readonly #seats: ClientSeat[];
  readonly #stop = new AbortController();
  /** Held back until every node knows the result, so that whoever reads it can ask for a rematch at once. */
  readonly #endings = new Map<number, readonly string[]>();

  /** `clients` is the room's own list, in which a seat may empty. */
  constructor(
    mode: Mode,
    private readonly clients: readonly (Client | undefined)[],
    { playRing, bot, onFailure }: MatchOptions,
    private readonly onOver: () => void,
  ) {
    this.#seats = clients.map((client, at) => {
      client?.send(`P ${at + 1}`);
      const seat = new ClientSeat(
        { tell: (lines) => this.#tell(at, lines), end: (lines) => this.#end(at, lines) },
        bot,
      );
      seat.setAway(!client);
      return seat;
    });
    const players = this.#seats.map(({ player }) => player);
    const table = { game: GAME_OF_MODE[mode], rules: ['counterRaise=false'], players, dealer: players.length - 1 };
    playRing({ ...table, signal: this.#stop.signal })
      .catch(onFailure)
      .finally(() => {
        this.#tellAll(noticeLine('A partida foi interrompida por uma falha no servidor.'));
        this.abort(0);
      });
  }

  act(at: number, action: Action): void {
    this.#seats[at]?.act(action);
  }

  replaceWithBot(at: number, name: string): void {
    this.#tellAll(replacedLine(name));
    this.#seats[at]?.setAway(true);
  }

  abort(by: number): void {
    this.#tellAll(abortLine(by + 1));
    this.#finish();
  }

  #end(at: number, lines: readonly string[]): void {
    this.#endings.set(at, lines);
    if (this.#endings.size < this.#seats.length) return;
    for (const [reader, ending] of this.#endings) this.#tell(reader, ending);
    this.#finish();
  }

  #finish(): void {
    if (this.#stop.signal.aborted) return;
    this.#stop.abort();
    this.onOver();
  }

  #tell(at: number, lines: readonly string[]): void {
    if (this.#stop.signal.aborted) return;
    for (const line of lines) this.clients[at]?.send(line);
  }

  #tellAll(line: string): void {
    for (const at of this.clients.keys()) this.#tell(at, [line]);
  }
}
