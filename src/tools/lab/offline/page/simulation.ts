import type { PageMessage } from '../../common/scene.js';
import { Playback, type Position, type Request } from '../../simulated/index.js';
import { type Scenario, type Setup, toFragment } from '../../simulated/scenario.js';

/** The page gets its turn after this much work. */
const WORK_MS = 25;
const REST_MS = 15;
const SCENE_MS = 100;
/** A browser limits how often a page may change its address. */
const LINK_MS = 500;

export interface Status {
  readonly position: Position;
  readonly setup: Setup;
}

/** Runs a playback in the page's spare time, and keeps the scenario in the page's address. */
export class Simulation {
  #playback: Playback;
  #hear: (message: PageMessage) => void = () => {};
  #status: Status;
  readonly #watchers = new Set<() => void>();
  #shown = { at: -Infinity, position: '' };
  #linked = { at: -Infinity, revision: 0 };

  constructor(scenario: Scenario) {
    this.#playback = this.#play(scenario);
    this.#status = { position: this.#playback.position, setup: scenario.setup };
  }

  status = (): Status => this.#status;

  watch = (changed: () => void): (() => void) => {
    this.#watchers.add(changed);
    return () => this.#watchers.delete(changed);
  };

  start(hear: (message: PageMessage) => void): void {
    this.#hear = hear;
    setTimeout(() => {
      this.#show();
      this.#work(performance.now());
    });
  }

  ask(request: Request): void {
    this.#playback.ask(request);
    // A question changes nothing, and the page asks some in answer to a scene.
    if (request.type !== 'timeline' && request.type !== 'evidence') this.#show();
  }

  /** The scenario so far stays in the browser's history. */
  startOver(setup: Setup): void {
    history.pushState(null, '', this.link());
    this.#playback = this.#play({ setup, actions: [], at: 0 });
    this.link();
    this.#show();
  }

  /** Puts the present moment in the page's address, and returns that. */
  link(): string {
    this.#linked = { at: performance.now(), revision: this.#playback.revision };
    history.replaceState(null, '', `#${toFragment(this.#playback.scenario)}`);
    return location.href;
  }

  #play(scenario: Scenario): Playback {
    return new Playback(scenario, (answer) => this.#hear(answer));
  }

  #work(last: number): void {
    const [playback, now] = [this.#playback, performance.now()];
    const wasBehind = playback.behind;
    playback.work(now - last, () => performance.now() > now + WORK_MS);
    const moved = JSON.stringify(playback.position) !== this.#shown.position;
    const due = moved && now > this.#shown.at + SCENE_MS;
    // Drawing the scenes on the way would only slow a replay down.
    if (due && playback.behind) this.#showPosition();
    else if (due || (wasBehind && !playback.behind)) this.#show();
    if (playback.revision !== this.#linked.revision && now > this.#linked.at + LINK_MS) this.link();
    setTimeout(() => this.#work(now), playback.behind ? 0 : REST_MS);
  }

  #show(): void {
    this.#showPosition();
    this.#hear({ type: 'scene', scene: this.#playback.scene(), mayControl: true });
  }

  #showPosition(): void {
    const { position, scenario } = this.#playback;
    this.#shown = { at: performance.now(), position: JSON.stringify(position) };
    this.#status = { position, setup: scenario.setup };
    for (const changed of this.#watchers) changed();
  }
}
