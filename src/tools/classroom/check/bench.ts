/** The rest of the ring, as the program that is checked sees it: our sockets, what reaches them, and a record of it all. */

import type { Socket } from 'node:dgram';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { joined, type Phrase, type Texts } from '../../../core/language.js';
import { warn } from '../../../hosting/process/messages.js';
import { removeTemporaryDir, temporaryDir } from '../../../hosting/process/temporary-dir.js';
import type { Hop } from '../diagram/index.js';
import { listen, type Place } from '../station/udp.js';
import { type Launch, Program } from './program.js';
import { type Check, type Evidence, Failed, type Result } from './verdict.js';

/** More datagrams than this, beyond one for each of ours and a steady trickle of resends, are a flood. */
const FLOOD = 1000;
const TRICKLE_A_SECOND = 20;
const DIAGRAM_HOPS = 12;

/** The program to check: one to start, or one that is started by hand, perhaps from a config of its own. */
export type Subject = Launch | { readonly attach: string | undefined };

export interface Arrival {
  /** Which of our stations it reached. */
  readonly lane: number;
  readonly bytes: Buffer;
}

export class Bench {
  /** Where the program listens. */
  target: Place = { ip: '', port: 0 };
  /** What the check is waiting on, for a failure that comes from elsewhere. */
  awaiting: Pick<Evidence, 'sent' | 'expected'> = { sent: '', expected: '' };
  readonly #sockets = new Map<number, Socket>();
  readonly #inbox: Arrival[] = [];
  readonly #began = performance.now();
  #hops: (Omit<Hop, 'label'> & { bytes: Buffer })[] = [];
  #excess = 0;
  #program: Program | undefined;
  #directory: string | undefined;
  #end: Texts | undefined;
  #wake = (): void => {};

  constructor(
    readonly lanes: readonly string[],
    readonly subject: number,
    readonly label: (bytes: Buffer) => string,
    private readonly signal: AbortSignal,
  ) {}

  /** Opens one of our stations, and returns its port. */
  async listen(lane: number, place: Place, shared = false): Promise<number> {
    const socket = await listen(place, shared);
    this.#sockets.set(lane, socket);
    socket.on('message', (bytes) => {
      if (this.#end) return;
      if (++this.#excess > FLOOD + (TRICKLE_A_SECOND * (performance.now() - this.#began)) / 1000) {
        this.#inbox.length = 0;
        this.#abort({
          en: `a flood of more than ${FLOOD} datagrams`,
          pt: `uma enxurrada de mais de ${FLOOD} datagramas`,
        });
        return;
      }
      this.record(this.subject, lane, bytes);
      this.#inbox.push({ lane, bytes });
      this.#wake();
    });
    return socket.address().port;
  }

  /** Writes the program's config and starts it, or else asks the user to. */
  async launch(subject: Subject, file: { name: string; text: string }, values: Record<string, number>): Promise<void> {
    if ('attach' in subject && subject.attach !== undefined) return;
    this.#directory = temporaryDir('check');
    const config = join(this.#directory, file.name);
    writeFileSync(config, file.text);
    const all = { ...values, config, port: this.target.port };
    if ('attach' in subject) return warn(startByHand(all, file.text));
    this.#program = new Program((why) => this.#abort(why));
    await this.#program.start(subject, all);
  }

  get output(): string {
    return this.#program?.output ?? '';
  }

  type(line: string): void {
    this.#program?.type(line);
  }

  send(lane: number, bytes: Buffer): void {
    this.#excess = Math.max(0, this.#excess - 1);
    this.record(lane, this.subject, bytes);
    this.#sockets.get(lane)?.send(bytes, this.target.port, this.target.ip);
  }

  /** A hop between two of our own stations needs no socket, and is only drawn. */
  record(from: number, to: number, bytes: Buffer, lost = false): void {
    const atMs = Math.round(performance.now() - this.#began);
    this.#hops = [...this.#hops.slice(1 - DIAGRAM_HOPS), { atMs, from, to, bytes, lost }];
  }

  /** Draws the program's latest datagram as lost. */
  lose(): void {
    const last = this.#hops.findLast(({ from }) => from === this.subject);
    this.#hops = this.#hops.map((hop) => (hop === last ? { ...hop, lost: true } : hop));
  }

  /** Starts the diagram anew. */
  wipe(): void {
    this.#hops = [];
  }

  /** The program's next datagram that is not `ignored`, if one comes in time. */
  async next(ms: number, ignored: (arrival: Arrival) => boolean = () => false): Promise<Arrival | undefined> {
    const deadline = performance.now() + ms;
    for (;;) {
      this.signal.throwIfAborted();
      const arrival = this.#inbox.shift();
      if (arrival && !ignored(arrival)) return arrival;
      if (arrival) continue;
      if (this.#end) throw new Failed({ ...this.awaiting, came: this.#end }, true);
      const left = deadline - performance.now();
      if (left <= 0) return undefined;
      await new Promise<void>((resolve) => {
        // Going by way of setImmediate lets the sockets be read first, in case it was this process that stalled.
        const timer = setTimeout(() => setImmediate(resolve), Math.min(left, 200));
        this.#wake = () => {
          clearTimeout(timer);
          resolve();
        };
      });
    }
  }

  failure(check: Check, { evidence }: Failed, lanes: readonly string[] = this.lanes): Result {
    const hops = this.#hops.map(({ bytes, ...hop }) => ({ ...hop, label: this.label(bytes) }));
    const diagram = { lanes, subject: this.subject, hops };
    return { id: check.id, title: check.title, outcome: 'fail', ...evidence, diagram, output: this.output };
  }

  async close(): Promise<void> {
    await this.#program?.stop();
    await Promise.all([...this.#sockets.values()].map((socket) => new Promise<void>((closed) => socket.close(closed))));
    if (this.#directory) removeTemporaryDir(this.#directory);
  }

  #abort(why: Texts): void {
    this.#end ??= why;
    this.#wake();
  }
}

function startByHand(values: Readonly<Record<string, string | number>>, config: string): Phrase {
  const lines = Object.entries(values).map(([name, value]) => `\n  {${name}} = ${value}`);
  return joined([
    { en: 'Start your station now, with:', pt: 'Inicie a sua estação agora, com:' },
    ...lines,
    { en: '\nThe config reads:\n', pt: '\nA configuração é:\n' },
    config.trimEnd().replace(/^/gm, '  '),
  ]);
}
