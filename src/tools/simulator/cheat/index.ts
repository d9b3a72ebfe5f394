/**
 * One dishonest node with valid keys: a real peer, whose entries are changed before it signs them, and whose frames
 * are changed and signed again on their way out. A `Plot` says which trick it plays.
 */
import { isDeepStrictEqual } from 'node:util';
import type { Effects, Secrets } from '../../../core/peer/index.js';
import { type Random, seededRandom } from '../../../core/random.js';
import { type Content, type PersistentState, replayRecord } from '../../../core/ring/index.js';
import { decodeFrame, readDatagram } from '../../../core/ring/wire/datagram.js';
import type { Frame } from '../../../core/ring/wire/frames.js';
import { Reassembly } from '../../../core/ring/wire/reassembly.js';
import type { Game, Seat } from '../../../core/table/game.js';
import { ENTRY_TRICKS } from './entry-tricks.js';
import { Forger } from './forger.js';
import { FRAME_TRICKS } from './frame-tricks.js';
import { MUTATIONS } from './mutations.js';
import { type Kit, membersOf, messageOf, type Trick } from './trick.js';

const TRICKS = { ...ENTRY_TRICKS, ...FRAME_TRICKS, ...MUTATIONS };
export type TrickName = keyof typeof TRICKS;

const isTrick = (name: string): name is TrickName => name in TRICKS;
const namesOf = (tricks: object): TrickName[] => Object.keys(tricks).filter(isTrick);

/** Of each kind, of its own and of the others'. */
const FRAMES_KEPT = 4;

export interface Plot {
  seat: Seat;
  victim: Seat;
  trick: TrickName;
  /** It is honest until the log is so long. */
  fromEntry: number;
}

/** Half of all plots are scripted, and half are left to chance. */
export function makePlot(random: Random, game: Game, seats: readonly Seat[]): Plot {
  const [seat = 0, victim = 0] = random.shuffled(seats);
  const scripted = namesOf({ ...ENTRY_TRICKS, ...FRAME_TRICKS }).filter(
    (name) => name !== 'false-claim' || game.isClaim,
  );
  const trick = random.pick(random.pick([scripted, namesOf(MUTATIONS)]));
  return { seat, victim, trick, fromEntry: 1 + random.below(random.pick([4, 8, 16]) * seats.length) };
}

/** What the cheat can do to the world. */
export interface Reach {
  secrets: Secrets;
  say(text: string): void;
  send(to: Seat, bytes: Uint8Array): void;
  after(ms: number, run: () => void): void;
  kill(seat: Seat): void;
  tell(what: string): void;
}

/** An entry that the cheat signed, and the one that its honest peer had wanted to. */
export interface Lie {
  index: number;
  signed: Content;
  honest: Content;
  /** The moves that it could honestly have chosen from. */
  legal: readonly unknown[];
}

export class Cheat {
  /** It forfeits whoever is off the ring at once. */
  readonly graceMs = 0;
  readonly lies: Lie[] = [];
  struck = false;
  readonly #random: Random;
  readonly #reassembly = new Reassembly();
  readonly #frames = new Map<string, Frame[]>();
  readonly #moves = new Map<Seat, readonly unknown[]>();
  #saved: PersistentState | undefined;
  #playing: { trick: Trick; forger: Forger } | undefined;
  #reformed = false;

  constructor(
    readonly plot: Plot,
    seed: number,
    private readonly reach: Reach,
  ) {
    this.#random = seededRandom('cheat', seed);
  }

  /** From here on its node is honest. */
  reform(): void {
    this.#reformed = true;
  }

  noteTurn(seat: Seat, moves: readonly unknown[]): void {
    this.#moves.set(seat, moves);
  }

  tamper(honest: Content, index: number): Content[] {
    const message = messageOf(honest);
    const contents = this.#playing?.trick.entry?.(honest, message) ?? [honest];
    const legal = (message?.type === 'move' && this.#moves.get(message.seat)) || [];
    for (const [offset, signed] of contents.entries()) {
      if (!isDeepStrictEqual(signed, honest)) this.lies.push({ index: index + offset, signed, honest, legal });
    }
    return contents;
  }

  hears(bytes: Uint8Array, pass: (bytes: Uint8Array) => void): void {
    const datagram = readDatagram(bytes);
    const isOurs = typeof datagram !== 'string' && datagram.header.to === this.plot.seat;
    const parts = isOurs ? this.#reassembly.add(datagram) : [];
    if (parts === undefined) return;
    const frame = decodeFrame(parts);
    const passAll = (): void => {
      for (const part of frame ? parts : [{ bytes }]) pass(part.bytes);
    };
    if (frame) this.#remember(frame);
    if (frame === undefined || this.#playing?.trick.hear?.(frame, passAll) !== false) passAll();
  }

  /** Sends what one step of its peer wanted sent, or something else. */
  carry({ records, datagrams, traces }: Effects): void {
    for (const record of this.#reformed ? [] : records) this.#saved = replayRecord(this.#saved, record, 0);
    const replaced = new Set<Uint8Array>();
    const instead: Frame[] = [];
    for (const trace of traces.filter(({ direction }) => direction === 'out' && !this.#reformed)) {
      this.#remember(trace.frame);
      const frames = this.#playing?.trick.frame?.(trace.frame);
      if (frames) for (const bytes of trace.datagrams) replaced.add(bytes);
      instead.push(...(frames ?? []));
    }
    for (const { to, bytes } of datagrams) if (!replaced.has(bytes)) this.reach.send(to, bytes);
    for (const frame of instead) this.#send(frame);
    if (this.#saved && this.#saved.delivered >= this.plot.fromEntry && !this.#playing) this.#begin(this.#saved);
  }

  #begin({ genesis, entries }: PersistentState): void {
    const { plot, reach } = this;
    const forger = new Forger(plot.seat, genesis, reach.secrets);
    const after: Kit['after'] = (ms, run) => reach.after(ms, () => this.#reformed || run());
    const kit: Kit = {
      ...plot,
      seats: genesis.terms.order,
      random: this.#random,
      forger,
      log: () => entries,
      end: () => forger.end({ after: forger.start, entries }),
      frames: () => [...this.#frames.values()].flat(),
      send: (frame) => this.#send(frame),
      speak: () => after(0, () => reach.say('psst')),
      after,
      kill: (seat) => after(0, () => reach.kill(seat)),
      strike: (what) => {
        this.struck = true;
        reach.tell(what);
      },
    };
    this.#playing = { trick: {}, forger };
    this.#playing.trick = TRICKS[plot.trick](kit);
  }

  #send(frame: Frame): void {
    const proposal = this.#frames.get('propose')?.at(-1);
    const members =
      frame.kind === 'promise' && proposal?.kind === 'propose'
        ? proposal.body.members
        : membersOf(this.#saved?.entries ?? []);
    const to = frame.via ?? frame.to;
    if (!this.#saved?.genesis.terms.order.includes(to)) return;
    for (const bytes of this.#playing?.forger.encode(frame, members) ?? []) this.reach.send(to, bytes);
  }

  #remember(frame: Frame): void {
    const key = frame.from === this.plot.seat ? `own ${frame.kind}` : frame.kind;
    this.#frames.set(key, [...(this.#frames.get(key) ?? []), frame].slice(-FRAMES_KEPT));
  }
}
