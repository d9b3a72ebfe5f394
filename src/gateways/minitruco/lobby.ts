import { randomInt } from 'node:crypto';
import type { Client, Host } from './connection.js';
import type { MatchOptions } from './match.js';
import { type Entrance, ERROR, MODES, type Mode, type Request } from './protocol.js';
import { Room } from './room.js';

const MAX_ROOMS = 100;

/** The rooms of a server, and who is in which. A room lasts as long as somebody is in it. */
export class Lobby implements Host {
  readonly #rooms = new Set<Room>();
  readonly #roomOf = new Map<Client, Room>();

  constructor(
    private readonly options: MatchOptions,
    private readonly maxRooms = MAX_ROOMS,
  ) {}

  hear(client: Client, request: Request): void {
    const room = this.#roomOf.get(client);
    switch (request.kind) {
      case 'name':
        if (room) break;
        client.name = request.name;
        client.send(`N ${client.name}`);
        break;
      case 'enter':
        this.#remove(client, 'leave');
        this.#enter(client, request.entrance);
        break;
      case 'leave':
        this.#remove(client, 'leave');
        client.send(room ? 'S' : ERROR.outside);
        break;
      case 'start':
        if (room) room.start(client);
        else client.send(ERROR.outside);
        break;
      case 'rotate':
      case 'swap':
        room?.rearrange(client, request.kind);
        break;
      case 'quit':
        room?.quit(client);
        break;
      case 'act':
        room?.act(client, request.action);
        break;
    }
  }

  drop(client: Client): void {
    this.#remove(client, 'drop');
  }

  waitingModes(): Mode[] {
    return MODES.filter((mode) => this.#openPublic(mode));
  }

  #remove(client: Client, how: 'leave' | 'drop'): void {
    const room = this.#roomOf.get(client);
    if (!room) return;
    this.#roomOf.delete(client);
    room[how](client);
    if (room.empty) this.#rooms.delete(room);
  }

  #enter(client: Client, entrance: Entrance): void {
    const room = this.#roomFor(entrance);
    if (!room?.open) {
      client.send(ERROR.room);
      return;
    }
    this.#roomOf.set(client, room);
    room.join(client);
  }

  #roomFor(entrance: Entrance): Room | undefined {
    switch (entrance.door) {
      case 'code':
        return this.#withCode(entrance.code);
      case 'PUB':
        return this.#openPublic(entrance.mode) ?? this.#make(entrance.mode, undefined);
      case 'NPU':
        return this.#make(entrance.mode, undefined);
      case 'PRI':
        return this.#make(entrance.mode, this.#freshCode());
    }
  }

  #make(mode: Mode, code: string | undefined): Room | undefined {
    if (this.#rooms.size >= this.maxRooms) return undefined;
    const room = new Room(mode, code, this.options);
    this.#rooms.add(room);
    return room;
  }

  #openPublic(mode: Mode): Room | undefined {
    return [...this.#rooms].find((room) => room.code === undefined && room.mode === mode && room.open);
  }

  #withCode(code: string): Room | undefined {
    return [...this.#rooms].find((room) => room.code === code);
  }

  #freshCode(): string {
    const code = String(randomInt(10_000, 100_000));
    return this.#withCode(code) ? this.#freshCode() : code;
  }
}
