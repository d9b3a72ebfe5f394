import type { MakePlayer } from '../../core/peer/player.js';
import type { TrucoView } from '../../games/truco/rules/index.js';
import type { Client, Host } from './connection.js';
import { scoreLine } from './narrator.js';
import { abortLine, cleanName, ERROR, type Mode, noticeLine, type Request, roomLine } from './protocol.js';
import { ClientSeat } from './seat.js';

export interface SingleSeatOptions {
  mode: Mode;
  /** The table's, in ring order. */
  names: readonly string[];
  /** The index of this seat among them. */
  at: number;
  /** Plays from when a client drops until one takes the seat again. */
  bot: MakePlayer;
  /** For whoever runs the node. */
  notice(text: string): void;
}

/** One seat of a ring that others run too, as a server with one room. Every door leads to it. */
export class SingleSeat implements Host {
  readonly #seat: ClientSeat;
  #client: Client | undefined;
  /** What a client needs in order to join the game as it stands: its seat, the score and this hand. */
  #story: string[] = [];
  #over = false;

  constructor(private readonly options: SingleSeatOptions) {
    const ear = { tell: this.#tell.bind(this), end: this.#end.bind(this) };
    this.#seat = new ClientSeat(ear, options.bot);
  }

  readonly player: MakePlayer = (controls) => {
    const seated = this.#seat.player(controls);
    return {
      hear: (report) => {
        // A node starts again if the game that it resumed cannot go on.
        if (report.event.event === 'start') this.#story = [];
        seated.hear(report);
      },
      close: async () => {
        if (this.#playing) this.#end([abortLine(this.options.at + 1)]);
        await seated.close();
      },
    };
  };

  hear(client: Client, request: Request): void {
    const seated = client === this.#client;
    switch (request.kind) {
      case 'name':
        if (seated) break;
        client.name = request.name;
        client.send(`N ${client.name}`);
        break;
      case 'enter':
        if (this.#client && !seated) client.send(ERROR.room);
        else this.#admit(client);
        break;
      case 'leave':
        if (seated) this.#leave();
        client.send(seated ? 'S' : ERROR.outside);
        break;
      case 'start':
        if (!seated) client.send(ERROR.outside);
        else if (this.#story.length === 0) client.send(noticeLine('A partida começa quando todos chegarem.'));
        break;
      case 'quit':
        if (seated && this.#playing) this.#quit();
        else if (seated) this.#describe();
        break;
      case 'act':
        if (seated) this.#seat.act(request.action);
        break;
      case 'rotate':
      case 'swap':
        // The config fixes the seats.
        break;
    }
  }

  drop(client: Client): void {
    if (client !== this.#client) return;
    this.#client = undefined;
    if (!this.#playing) return;
    this.options.notice('The miniTruco client dropped. A bot plays the seat until one enters again.');
    this.#seat.setAway(true);
  }

  waitingModes(): Mode[] {
    return this.#client || this.#over ? [] : [this.options.mode];
  }

  get #playing(): boolean {
    return this.#story.length > 0 && !this.#over;
  }

  #admit(client: Client): void {
    this.#client = client;
    this.options.notice(`${client.name} has the seat, from a miniTruco client.`);
    this.#describe();
    this.#send(this.#story);
    this.#seat.setAway(false);
  }

  #leave(): void {
    if (this.#playing) this.#quit();
    this.#client = undefined;
  }

  #quit(): void {
    this.#end([abortLine(this.options.at + 1)]);
    this.#seat.quit();
  }

  #describe(): void {
    const { names, mode, at } = this.options;
    this.#send([roomLine(names.map(cleanName), mode, at + 1, 'PUB')]);
  }

  #tell(lines: readonly string[], view: TrucoView): void {
    if (this.#over) return;
    const scored = Object.values(view.score).some((points) => points > 0);
    const opening = (): string[] => [`P ${this.options.at + 1}`, ...(scored ? [scoreLine(view, view.score)] : [])];
    const told = this.#story.length === 0 ? [...opening(), ...lines] : lines;
    this.#send(told);
    this.#story = lines.some((line) => line.startsWith('O ')) ? opening() : [...this.#story, ...told];
  }

  #end(lines: readonly string[]): void {
    if (this.#over) return;
    this.#over = true;
    this.#send(lines);
    this.#story.push(...lines);
  }

  #send(lines: readonly string[]): void {
    for (const line of lines) this.#client?.send(line);
  }
}
