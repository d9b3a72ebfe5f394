/**
 * The middle of the lab: it hears every node's probe, keeps one picture of the ring, and turns a page's actions into
 * orders. It takes no part in the ring, which runs as well without it. It has no socket or timer of its own, so the
 * same hub serves real processes and simulated ones.
 */

import { explain, inOwnWords } from '../../../core/reasons.js';
import { compareEpochs, formatEpoch } from '../../../core/ring/wire/entry.js';
import type { Clock } from '../../../node/system/clock.js';
import type { Beat, Order, Standing, StatusReport } from '../common/protocol.js';
import {
  type Answer,
  type Lesson,
  type NodeScene,
  SCORE_MS,
  type Scene,
  type Speed,
  type TokenFault,
} from '../common/scene.js';
import type { Action, Query } from './commands.js';
import { Links } from './links.js';
import type { News } from './news.js';
import { Records } from './records.js';
import * as sentences from './sentences.js';

/** How long a game's result stays up. */
const BETWEEN_GAMES_MS = 6000;

/** The nodes that the lab started. `kill` and `restart` say whether there was anything to do. */
export interface OwnNodes {
  pidOf(seat: number): number | null;
  isAlive(seat: number): boolean;
  kill(seat: number): boolean;
  restart(seat: number): boolean;
  newGame(): void;
}

export interface HubOptions {
  seats: readonly Pick<NodeScene, 'id' | 'name' | 'port'>[];
  /** Left out when the lab attaches to nodes that others started. */
  ownNodes?: OwnNodes | undefined;
  /** The ring's time, which stands still in a pause; and real time. */
  clock: Clock;
  realNow(): number;
  /** How long the word of an arrival may take. */
  lagMs: number;
  order(seat: number, order: Order): void;
}

export class Hub {
  readonly #links = new Links();
  readonly #records: Records;
  /** The last word of each node that has ever answered, or undefined while it does not. */
  readonly #reports = new Map<number, Pick<StatusReport, 'standing' | 'holding'> | undefined>();
  /** Nodes whose end is the lab's doing. */
  readonly #doomed = new Set<number>();
  #leader: Standing | undefined;
  #score: Beat | undefined;
  #cancelNextGame: (() => void) | undefined;

  constructor(private readonly options: HubOptions) {
    const { seats, clock, realNow, lagMs } = options;
    this.#records = new Records(seats, {
      now: () => clock.now(),
      realNow,
      lagMs,
      delayMs: (from, to) => this.#links.between(from, to).delayMs,
      isHolding: (seat) => this.#reports.get(seat)?.holding ?? false,
    });
  }

  get news(): News {
    return this.#records.news;
  }

  scene(speed: Speed): Scene {
    const leader = this.#leader;
    const over = leader?.state === 'over';
    // In real time a hand is scored and the next dealt within a few milliseconds.
    const fresh = speed === 'real' && !over && this.options.clock.now() < (this.#score?.at ?? -Infinity) + SCORE_MS;
    const score = fresh && leader?.phase !== 'tricks' ? this.#score : undefined;
    return {
      owned: this.options.ownNodes !== undefined,
      speed,
      nodes: this.#nodes(),
      links: this.#links.all,
      members: leader?.members ?? [],
      epoch: leader?.members.length ? formatEpoch(leader.epoch) : '',
      dealer: leader?.dealer ?? null,
      phase: score ? 'score' : (leader?.phase ?? null),
      line: score?.text ?? leader?.line ?? null,
      over,
      ...this.#records.latest(),
    };
  }

  answer(query: Query): Answer {
    return this.#records.answer(query, this.#nodes());
  }

  lesson(): Lesson {
    return this.#records.lesson(this.#nodes());
  }

  /** False if there was nothing to do. */
  act(action: Action): boolean {
    switch (action.type) {
      case 'strike':
        return this.#strike(action.fault);
      case 'link':
        return this.#setLink(action);
      case 'partition':
        return this.#partition(action.side);
      case 'heal':
        this.#links.heal();
        this.#sendLinks();
        this.#records.narrator.healed();
        return true;
      case 'kill':
        return this.#kill(action.seat);
      case 'restart':
        return this.#restart(action.seat);
      case 'say':
        this.options.order(action.from, { order: 'say', to: action.to, text: action.text });
        return true;
      case 'new-game':
        return this.#newGame();
    }
  }

  /** `offset` turns the node's time into the ring's. */
  hear(seat: number, report: StatusReport, offset: number): void {
    const { standing, holding, refusal, cause, queued, events, beats = [] } = report;
    const first = this.#reports.get(seat) === undefined;
    this.#reports.set(seat, { standing, holding });
    if (first) {
      this.#doomed.delete(seat);
      this.#sendLinks([seat]);
    }
    if (queued) this.news.tell('note', sentences.queuedText(seat, queued.text));
    if (refusal) this.news.tell('trouble', sentences.refusedText(seat, explain(cause ?? inOwnWords(refusal))));
    for (const beat of beats.map((told) => ({ ...told, at: told.at + offset }))) {
      if (this.#records.narrator.hearBeat(beat, standing) && beat.kind === 'score') this.#score = beat;
    }
    this.#records.hear(seat, report, offset, first);
    if (events.some(({ event }) => event === 'game_over' || event === 'cheating')) this.gameEnded();
    this.#follow();
  }

  /** The node's probe answers no more. */
  left(seat: number): void {
    const ended = this.#reports.get(seat)?.standing.state;
    if (ended === undefined) return;
    this.#reports.set(seat, undefined);
    if (!this.#doomed.has(seat) && ended !== 'over' && ended !== 'out') this.#records.narrator.died(seat, false);
  }

  /** Starts another game in a moment, if the lab has nodes of its own. */
  gameEnded(): void {
    this.#cancelNextGame ??= this.options.clock.after(BETWEEN_GAMES_MS, () => this.#newGame());
  }

  close(): void {
    this.#cancelNextGame?.();
  }

  get #seats(): number[] {
    return this.options.seats.map(({ id }) => id);
  }

  #nodes(): NodeScene[] {
    const { seats, ownNodes } = this.options;
    return seats.map(({ id, name, port }) => {
      const standing = this.#reports.get(id)?.standing;
      const pid = ownNodes?.pidOf(id) ?? null;
      // A node that catches up hears of rings that it is not in.
      const outside = standing?.state === 'linked' && !standing.members.includes(id);
      const finished = this.#leader?.state === 'over' && !this.#doomed.has(id);
      const gone = finished ? 'over' : ownNodes?.isAlive(id) ? 'starting' : 'down';
      const state = outside ? 'seeking' : (standing?.state ?? (this.#reports.has(id) || ownNodes ? gone : 'unseen'));
      return { id, name, port, pid, state, counters: this.#records.counts.of(id) };
    });
  }

  /** The picture is that of the first node in the newest ring. A game that has ended stays up until another starts. */
  #follow(): void {
    let newest: Standing | undefined;
    for (const seat of this.#seats) {
      const standing = this.#doomed.has(seat) ? undefined : this.#reports.get(seat)?.standing;
      if (!standing || standing.state === 'out') continue;
      if (!newest || compareEpochs(standing.epoch, newest.epoch) > 0) newest = standing;
    }
    if (newest && (this.#leader?.state !== 'over' || newest.gameId !== this.#leader.gameId)) this.#leader = newest;
  }

  #strike(fault: TokenFault): boolean {
    const members = this.#leader?.state === 'linked' ? this.#leader.members : [];
    const token = this.#records.history.token()?.row;
    const next = token ? Math.max(0, members.indexOf(token.to) + Number(token.fate === 'taken')) : 0;
    const target =
      this.#seats.find((seat) => this.#reports.get(seat)?.holding) ??
      [...members.slice(next), ...members.slice(0, next)].find((seat) => this.#reports.get(seat));
    if (target === undefined) this.news.tell('note', sentences.NO_TOKEN);
    else this.options.order(target, { order: 'strike', fault });
    return target !== undefined;
  }

  #setLink({ a, b, change }: Extract<Action, { type: 'link' }>): boolean {
    if (a === b || !this.#seats.includes(a) || !this.#seats.includes(b)) return false;
    const { loss, delayMs, cut } = this.#links.between(a, b);
    const link = { loss: change.loss ?? loss, delayMs: change.delayMs ?? delayMs, cut: change.cut ?? cut };
    this.#links.set(a, b, link);
    this.#sendLinks([a, b]);
    this.#records.narrator.linkSet({ ...link, ends: [a, b] }, change);
    return true;
  }

  #partition(chosen: readonly number[]): boolean {
    const side = this.#seats.filter((seat) => chosen.includes(seat));
    const rest = this.#seats.filter((seat) => !chosen.includes(seat));
    if (side.length === 0 || rest.length === 0) return false;
    this.#links.mendCuts();
    for (const a of side) for (const b of rest) this.#links.set(a, b, { cut: true });
    this.#sendLinks();
    this.#records.narrator.partitioned(side, rest);
    return true;
  }

  #sendLinks(seats: readonly number[] = this.#seats): void {
    for (const seat of seats) this.options.order(seat, { order: 'links', links: this.#links.from(seat) });
  }

  #kill(seat: number): boolean {
    const { ownNodes, order } = this.options;
    const answers = this.#reports.get(seat) !== undefined;
    // A process takes a moment to die, and can be killed only once.
    if (this.#doomed.has(seat) && (answers || !ownNodes)) return false;
    if (!(ownNodes ? ownNodes.kill(seat) : answers)) return false;
    if (!ownNodes) order(seat, { order: 'die' });
    this.#doomed.add(seat);
    this.#records.narrator.died(seat, true);
    return true;
  }

  #restart(seat: number): boolean {
    if (!this.options.ownNodes?.restart(seat)) return false;
    this.#records.narrator.restarted(seat);
    return true;
  }

  #newGame(): boolean {
    const { ownNodes } = this.options;
    this.#cancelNextGame?.();
    this.#cancelNextGame = undefined;
    if (!ownNodes) return false;
    this.#links.heal();
    for (const seat of this.#seats) this.#doomed.add(seat);
    this.#leader = this.#score = undefined;
    ownNodes.newGame();
    this.#records.narrator.newGame();
    return true;
  }
}
