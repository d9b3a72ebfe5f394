import { DEFAULT_TIMINGS, type Effects, type Entry, type PeerEvent } from '../../core/peer/index.js';
import { compareEpochs } from '../../core/ring/wire/entry.js';
import type { Seat } from '../../core/table/game.js';
import type { Host } from './host.js';
import { BrokenPromise } from './safety.js';
import type { Scenario } from './scenario.js';

const LONGEST_SILENCE_MS = 10_000;
/** Each of these stays on a screen until there is a ring. */
const LASTING: readonly PeerEvent['event'][] = ['waiting', 'disagreement', 'stalled', 'sitting_out'];
/** A node in one of these states has no more turns to wait for. */
const DONE: readonly string[] = ['out', 'stranger', 'leaving'];

/** What one run of one node has told its player. */
interface Run {
  incarnation: number;
  /** By when it owes another word, unless one is still `standing`. */
  dueAtMs: number;
  standing?: PeerEvent['event'] | undefined;
}

/** Checks the fifth promise from outside: a node with no token and no new entry does not keep silent about it. */
export class Candour {
  readonly #runs = new Map<Seat, Run>();

  constructor(private readonly scenario: Scenario) {}

  /** `last`: the end of the longest delivered log. */
  effects(host: Host, { records, traces }: Effects, last: Entry | undefined, now: number): void {
    const run = this.#run(host, now);
    if (!run.standing && now > run.dueAtMs) {
      throw new BrokenPromise(5, `node ${host.seat} waited, and did not say for whom`);
    }
    if (records.some(({ type }) => type === 'delivered')) this.excuse(host, now);
    for (const { direction, resend, frame } of traces) {
      const isLinked = last !== undefined && compareEpochs(frame.epoch, last.epoch) === 0;
      // A node does not wait while it holds the token, so its ten seconds start again when it passes it on.
      if (frame.kind === 'token' && isLinked && !resend) this.excuse(host, now);
      if (frame.kind === 'status' && direction === 'out' && DONE.includes(frame.body.state)) run.dueAtMs = Infinity;
    }
  }

  event(host: Host, event: PeerEvent, now: number): void {
    const run = this.#run(host, now);
    if (LASTING.includes(event.event)) run.standing = event.event;
    if (event.event === 'delayed' || event.event === 'ring') this.excuse(host, now);
    // A node that sits out hears of the others' rings too.
    if (event.event === 'ring' && (run.standing !== 'sitting_out' || event.members.includes(host.seat))) {
      run.standing = undefined;
    }
  }

  /** The node's ten seconds start again. A token that rests as long as the node's own timings allow is no wait. */
  excuse(host: Host, now: number): void {
    const run = this.#run(host, now);
    const longerRestMs = Math.max(0, (this.scenario.silenceMs?.[host.seat] ?? 0) - DEFAULT_TIMINGS.silenceMs);
    run.dueAtMs = Math.max(run.dueAtMs, now + longerRestMs + LONGEST_SILENCE_MS);
  }

  #run({ seat, incarnation }: Host, now: number): Run {
    const last = this.#runs.get(seat);
    const run = last?.incarnation === incarnation ? last : { incarnation, dueAtMs: now + LONGEST_SILENCE_MS };
    this.#runs.set(seat, run);
    return run;
  }
}
