import { randomBytes } from 'node:crypto';
import type { Clock } from '../../node/index.js';
import { PROBE_BYTES, type Probe, readProbe, writeProbe } from '../../node/probes/datagram.js';
import { Answerer } from '../../node/probes/index.js';
import type { Endpoint } from '../../node/system/addresses.js';
import { Sockets } from '../../node/system/sockets.js';
import { type Findings, pairsOf, Reading, type Round, type Trial, weigh } from './evidence.js';
import type { Located } from './table.js';

const ROUND_MS = 500;
/** Enough for a median time. */
const ROUNDS_IF_SOUND = 3;
/** Enough that a lossy link is seldom taken for a cut one. */
const ROUNDS_IF_FAULTY = 10;
/** How long a survey goes on once every seat is there, at most. */
export const SURVEY_MS = ROUNDS_IF_FAULTY * ROUND_MS;
/** For so many rounds an answer shows that a seat can pass probes on. */
const ROUNDS_REMEMBERED = 4;
/** Stands for the sender where this machine has no seat. */
const NOBODY = 0xffff;

/** The seat from which walks set out, and the way in: its answerer in this process, or its node's port. */
export interface Home {
  seat: number;
  door: Answerer | Endpoint;
}

export interface SurveyOptions {
  seats: readonly Located[];
  home: Home | undefined;
  key: Uint8Array | undefined;
  clock: Clock;
  waitMs: number;
  signal: AbortSignal;
}

/** Resolves after `ms`, or as soon as the signal is aborted. */
export function pause(clock: Clock, ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      cancel();
      signal.removeEventListener('abort', end);
      resolve();
    };
    const cancel = clock.after(signal.aborted ? 0 : ms, end);
    signal.addEventListener('abort', end);
  });
}

/** Probes in rounds until every seat has shown itself and more rounds would tell no more. */
export async function survey(options: SurveyOptions): Promise<Findings> {
  const { seats, home, clock, signal } = options;
  const spare = await Sockets.spare();
  const prober = new Prober(options, spare);
  const ids = seats.map(({ id }) => id);
  const rounds: Round[] = [];
  const isSettled = (): boolean => {
    // Counted afresh, since an answer may come after its round.
    const roundsWithAll = rounds
      .map((round) => new Reading(round, home?.seat))
      .filter(({ alive, mismatches }) => ids.every((id) => alive.has(id) || mismatches.has(id))).length;
    if (roundsWithAll < ROUNDS_IF_SOUND) return false;
    const { link } = weigh(rounds, home?.seat);
    return roundsWithAll >= ROUNDS_IF_FAULTY || pairsOf(ids).every(([from, to]) => link(from, to) === 'works');
  };
  while (rounds.length * ROUND_MS < options.waitMs && !signal.aborted && !isSettled()) {
    const routes = routesAfter(rounds.slice(-ROUNDS_REMEMBERED).flat(), ids, home?.seat);
    // Each walk goes in two sizes, since some paths drop only large datagrams.
    const round = routes.flatMap((route) =>
      (route.length > 1 ? [false, true] : [true]).map((large) => prober.send(route, large)),
    );
    rounds.push(round);
    await pause(clock, ROUND_MS, signal);
    for (const trial of round) {
      if (trial.route.length === 1)
        trial.refusal = spare.refusal(seats.find(({ id }) => id === trial.route[0])?.endpoints ?? []);
    }
  }
  await spare.close();
  return weigh(rounds, home?.seat);
}

/** Every seat directly, and the links of the others by way of those that have just answered directly. */
function routesAfter(recent: readonly Trial[], ids: readonly number[], home: number | undefined): number[][] {
  const lone = ids.map((id) => [id]);
  if (home === undefined) return lone;
  const others = ids.filter((id) => id !== home);
  const answered = recent.filter(({ route, answer }) => answer && route.length === 3);
  const isNear = (id: number): boolean => answered.some(({ route }) => route[1] === id);
  const isWide = (id: number): boolean => answered.some(({ route, large }) => large && route[1] === id);
  const pairs = pairsOf(others);
  const walks = [
    ...others.map((id) => [id]),
    ...pairs.filter((pair) => pair.some(isNear)),
    ...pairs
      .filter(([near, far]) => (isNear(near) && !isNear(far)) || (isWide(near) && !isWide(far)))
      .map(([near, far]) => [near, far, near]),
  ];
  return [...lone, ...walks.map((stops) => [home, ...stops, home])];
}

/** Sends probes, and writes each answer into its trial. */
class Prober {
  readonly #visit = randomBytes(8).toString('hex');
  readonly #sent: { trial: Trial; at: number }[] = [];

  constructor(
    private readonly options: SurveyOptions,
    private readonly spare: Sockets,
  ) {
    spare.onDatagram = this.#hear;
  }

  send(route: number[], large: boolean): Trial {
    const { seats, home, key, clock } = this.options;
    const trial: Trial = { route, large };
    // A route that turns back on itself is about the seat where it turns.
    const ask = large && route.length % 2 === 1 ? route.length >> 1 : undefined;
    const length = large ? PROBE_BYTES.withCard : PROBE_BYTES.bare;
    const probe: Probe = { visit: this.#visit, id: this.#sent.length, route, at: 0, ask };
    this.#sent.push({ trial, at: clock.now() });
    const door = home && route[0] === home.seat ? home.door : undefined;
    if (door instanceof Answerer) door.pass(probe, length, this.#hear);
    else {
      const datagram = writeProbe(probe, home?.seat ?? NOBODY, length, key);
      const endpoints = door ? [door] : (seats.find(({ id }) => id === route[0])?.endpoints ?? []);
      if (datagram) for (const endpoint of endpoints) this.spare.send(datagram, endpoint);
    }
    return trial;
  }

  readonly #hear = (datagram: Buffer): void => {
    const probe = readProbe(datagram, this.options.key);
    if (typeof probe !== 'object' || probe.visit !== this.#visit) return;
    const sent = this.#sent[probe.id];
    if (sent?.trial.route.length !== probe.at) return;
    sent.trial.answer ??= { ms: this.options.clock.now() - sent.at, card: probe.card };
  };
}
