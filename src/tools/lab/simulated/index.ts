/**
 * The lab on the simulator. A peer cannot be copied or run backwards, but a scenario always tells the same story. So
 * going back is running a new ring up to the earlier moment, while the page is shown a scene kept from the first time.
 */

import { type Answer, HOP_MS, MOST_A_STEP_MS, type Scene, type Speed } from '../common/scene.js';
import type { Action, Command, Query } from '../hub/commands.js';
import { SimulatedRing } from './ring.js';
import { MAX_ACTIONS, MAX_LESSON_MS, type Scenario } from './scenario.js';

const KEPT_SCENES = 500;
/** On the way to a moment, only the scenes that are this near it are kept. */
const NEAR_MS = 5000;
/** Real time that a slow computer has missed is not made up for. */
const MOST_OWED_MS = 250;
/** A token that rests is struck on its next hop but one. */
const STEPS_TO_STRIKE = 4;

/** What only a simulation can do. `forget` drops the actions that lie ahead. */
export type Travel = { type: 'back' } | { type: 'forget' } | { type: 'seek'; at: number };
export type Request = Command | Query | Travel;

export interface Position {
  readonly at: number;
  /** The latest moment that the scenario has reached. */
  readonly end: number;
  readonly actionsAhead: number;
  /** From 0 to 1, while the page has to wait for the ring to be run again. */
  readonly progress: number | null;
  /** The scenario can take no more time, or no more actions. */
  readonly full: boolean;
}

export class Playback {
  /** Grows whenever the scenario's link should be renewed. */
  revision = 0;
  readonly #scenario: Scenario;
  #ring: SimulatedRing;
  #speed: Speed;
  #end: number;
  /** The moments at which there was something new to see. */
  #stops = [0];
  readonly #scenes = new Map<number, Scene>();
  /** What needs a ring that has caught up. */
  #waiting: (() => void)[] = [];
  #owedMs = 0;

  constructor(
    scenario: Scenario,
    private readonly answer: (answer: Answer) => void,
  ) {
    this.#scenario = { ...scenario, actions: [...scenario.actions] };
    this.#ring = new SimulatedRing(this.#scenario);
    this.#speed = scenario.at === 0 ? 'real' : 'paused';
    this.#end = Math.max(scenario.at, scenario.actions.at(-1)?.[0] ?? 0);
  }

  get scenario(): Readonly<Scenario> {
    return this.#scenario;
  }

  get position(): Position {
    const { at, actions } = this.#scenario;
    const waits = !this.#scenes.has(at) || this.#speed !== 'paused' || this.#waiting.length > 0;
    return {
      at,
      end: this.#end,
      actionsAhead: actions.filter(([moment]) => moment > at).length,
      progress: this.behind && waits ? this.#ring.now / at : null,
      full: at >= MAX_LESSON_MS || actions.length >= MAX_ACTIONS,
    };
  }

  /** The ring has yet to reach the moment that is shown. */
  get behind(): boolean {
    return this.#ring.now < this.#scenario.at;
  }

  scene(): Scene {
    const kept = this.behind ? this.#scenes.get(this.#scenario.at) : undefined;
    return kept ? { ...kept, speed: this.#speed } : this.#ring.hub.scene(this.#speed);
  }

  ask(request: Request): void {
    const { at } = this.#scenario;
    switch (request.type) {
      case 'speed':
        this.#setSpeed(request.speed);
        break;
      case 'step':
        this.#setSpeed('paused');
        this.#step();
        break;
      case 'back':
        this.#whenKnown(() => this.#seek(this.#stops.findLast((stop) => stop < this.#scenario.at) ?? 0));
        break;
      case 'seek':
        this.#seek(Math.max(0, Math.min(Math.round(request.at), this.#end)));
        break;
      case 'forget':
        this.#forgetAfter(at);
        break;
      case 'inspect':
      case 'evidence':
      case 'timeline':
      case 'lesson':
      case 'export':
        this.#whenThere(() => this.answer(this.#ring.hub.answer(request)));
        break;
      default:
        this.#whenThere(() => this.#act(request));
    }
  }

  /** Lets `elapsedMs` of real time pass, and works until it is done or `tired`. */
  work(elapsedMs: number, tired: () => boolean): void {
    while (this.behind) {
      if (tired()) return;
      this.#tick();
    }
    const waiting = this.#waiting;
    this.#waiting = [];
    for (const run of waiting) this.#whenThere(run);
    const speed = this.#speed;
    if (speed === 'paused' || this.behind) return;
    if (speed === 'real') {
      this.#owedMs = Math.min(MOST_OWED_MS, this.#owedMs + elapsedMs);
      for (; this.#owedMs >= 1 && !tired(); this.#owedMs--) this.#tick();
      return;
    }
    this.#owedMs += elapsedMs;
    if (this.#owedMs < HOP_MS[speed]) return;
    this.#owedMs = 0;
    this.#advance();
  }

  #whenThere(run: () => void): void {
    if (this.behind) this.#waiting.push(run);
    else run();
  }

  /** For what needs only the stops up to the present moment. */
  #whenKnown(run: () => void): void {
    if (this.#waiting.length === 0 && this.#scenes.has(this.#scenario.at)) run();
    else this.#whenThere(run);
  }

  #setSpeed(speed: Speed): void {
    this.#speed = speed;
    this.#owedMs = 0;
    this.revision++;
  }

  #step(): void {
    this.#whenKnown(() => {
      const next = this.#stops.find((stop) => stop > this.#scenario.at);
      if (next === undefined) this.#whenThere(() => this.#advance());
      else this.#seek(next);
      this.revision++;
    });
  }

  /** To the next thing to see. */
  #advance(): void {
    for (let ms = 0; ms < MOST_A_STEP_MS; ms++) if (this.#tick()) return;
    this.#mark();
  }

  #seek(at: number): void {
    this.#setSpeed('paused');
    if (!this.behind) this.#mark();
    this.#scenario.at = at;
    if (at < this.#ring.now) this.#ring = new SimulatedRing(this.#scenario);
  }

  #act(action: Action): void {
    const { at, actions } = this.#scenario;
    this.#forgetAfter(at);
    if (actions.length >= MAX_ACTIONS) return;
    const { timeline } = this.#ring.hub.news;
    const before = timeline.revision;
    actions.push([at, action]);
    this.#ring.act();
    this.#mark();
    if (action.type !== 'strike' || this.#speed !== 'paused') return;
    for (let steps = 0; steps < STEPS_TO_STRIKE && timeline.revision === before; steps++) this.#advance();
  }

  /** An action in the past begins another story. */
  #forgetAfter(at: number): void {
    const { actions } = this.#scenario;
    actions.length = actions.findLastIndex(([moment]) => moment <= at) + 1;
    this.#stops = this.#stops.filter((stop) => stop <= at);
    for (const moment of this.#scenes.keys()) if (moment > at) this.#scenes.delete(moment);
    this.#end = at;
    this.revision++;
  }

  #tick(): boolean {
    const [ring, scenario] = [this.#ring, this.#scenario];
    if (ring.now >= MAX_LESSON_MS) return false;
    const visibly = ring.tick();
    scenario.at = Math.max(scenario.at, ring.now);
    this.#end = Math.max(this.#end, ring.now);
    if (visibly) this.#mark();
    return visibly;
  }

  /** Makes the ring's present moment one that a step comes back to. */
  #mark(): void {
    const { now, hub } = this.#ring;
    if (now > (this.#stops.at(-1) ?? 0)) this.#stops.push(now);
    if (this.#scenario.at - now > NEAR_MS) return;
    this.#scenes.delete(now);
    this.#scenes.set(now, hub.scene('paused'));
    const [oldest = now] = this.#scenes.keys();
    if (this.#scenes.size > KEPT_SCENES) this.#scenes.delete(oldest);
  }
}
