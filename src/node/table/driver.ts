import { randomBytes } from 'node:crypto';
import { Lobby, type LobbyOptions } from '../../core/lobby/index.js';
import { Alarm, systemClock as clock } from '../system/clock.js';
import type { Memory } from './memory.js';
import type { TablePort } from './port.js';

const STEP_MS = 100;
/** After any input, so that news goes out at once and a burst of it goes together. */
const SOON_MS = [0, 30];
/** Nobody answers a goodbye, so it is said more than once. */
const GOODBYES = 3;

/** Gives a `Lobby` its socket, its clock and its file. */
export class LobbyDriver {
  readonly lobby: Lobby;
  /** After each step. */
  onChange: (() => void) | undefined;
  onFailure: ((error: unknown) => void) | undefined;
  readonly #alarm = new Alarm(clock, () => this.#step());
  #due: number[] = [];
  #saved = '';
  #state: 'silent' | 'speaking' | 'closed' = 'silent';

  /** It sends and saves nothing until it is told to `speak`, or is spoken to. A script's one game needs no lobby. */
  constructor(
    options: Omit<LobbyOptions, 'seed' | 'firstSerial' | 'saved'>,
    private readonly port: TablePort,
    private readonly memory: Memory,
  ) {
    const run = { seed: randomBytes(32), firstSerial: Date.now() * 1000, saved: memory.evening.lobby };
    this.lobby = new Lobby({ ...options, ...run }, clock.now());
    port.onLobby = (datagram, from) => {
      if (this.lobby.receive(datagram, from, clock.now())) this.speak();
      this.poke();
    };
  }

  get speaking(): boolean {
    return this.#state === 'speaking';
  }

  speak(): void {
    if (this.#state === 'silent') this.#state = 'speaking';
    this.poke();
  }

  /** The lobby has been told something. */
  poke(): void {
    if (!this.speaking) return;
    this.#due = SOON_MS.map((ms) => clock.now() + ms);
    this.#alarm.ringBy(clock.now());
  }

  /** Sends what is left to say. */
  close(): void {
    const last = this.speaking ? this.lobby.flush(clock.now()) : [];
    this.#state = 'closed';
    this.#alarm.cancel();
    this.port.onLobby = undefined;
    for (let said = 0; said < GOODBYES; said++) for (const { to, bytes } of last) this.port.send(to, bytes);
  }

  #step(): void {
    try {
      const now = clock.now();
      const datagrams = this.lobby.flush(now);
      this.#save();
      for (const { to, bytes } of datagrams) this.port.send(to, bytes);
      this.#alarm.ringBy(this.#due.find((at) => at > now) ?? now + STEP_MS);
      this.onChange?.();
    } catch (error) {
      this.onFailure?.(error);
    }
  }

  #save(): void {
    const { saved, version } = this.lobby;
    const mark = JSON.stringify([version, saved.addresses]);
    if (mark !== this.#saved) this.memory.note({ lobby: saved });
    this.#saved = mark;
  }
}
