import { isDeepStrictEqual } from 'node:util';
import type { TableSettings } from '../table/settings.js';
import type { Gossip } from './gossip/gossip.js';
import { TEST_MS } from './gossip/links.js';
import { isSameName } from './names.js';
import type { Match } from './records.js';
import { isPresent, memberNamed } from './roster.js';
import type { Situation } from './situation.js';

/** After the first game, a script waits this long for someone to take the place of whoever left. */
const REFILL_MS = 10_000;

const isBusy = (situation: Situation): boolean => situation.matchOn !== undefined || situation.playing().length > 0;

/** The host's one duty: to call the next game once everyone is ready and the links have been tested. */
export class Caller {
  /** The host has asked to start with whoever is ready. */
  forced = false;
  #freeSince: number | undefined;
  #dueSince: number | undefined;
  #before: Situation | undefined;

  constructor(
    private readonly self: string,
    private readonly gossip: Gossip,
    private readonly configured: TableSettings | undefined,
  ) {}

  /** How many more people the next game waits for. */
  lacking({ setup, host, present, results }: Situation, now: number): number {
    const { waitFor = 0, opener = '' } = setup;
    const script = host?.kind === 'script';
    const first = results.length === 0 && isSameName(host?.name ?? '', opener);
    const patient = script && now - (this.#freeSince ?? now) < REFILL_MS;
    // Nobody wants a script to play on alone with its bots.
    const least = script && !this.configured ? 2 : 1;
    return Math.max(0, (first || patient ? Math.max(waitFor, least) : least) - present.length);
  }

  /**
   * The host's name, if the next game would now start only because someone was lost: they fell silent, or were the
   * host, or were the last company. The silence may be this machine's own, so a person is asked first.
   */
  hostToAsk(situation: Situation, now: number): string | undefined {
    const { host, present, members, absent } = situation;
    const before = this.#before;
    this.#before = situation;
    if (!before || host?.machine !== this.self || host.kind === 'script') return undefined;
    if (isBusy(situation) || absent.length > 0 || this.lacking(situation, now) > 0) return undefined;
    const isLoss = ({ name }: { name: string }): boolean => {
      const member = memberNamed(members, name);
      if (member && isPresent(member)) return false;
      return member?.state === 'away' || name === before.host?.name || present.length === 1;
    };
    return present.every(({ state }) => state === 'ready') && before.present.some(isLoss) ? host.name : undefined;
  }

  /** The match to call now, if any. */
  step(situation: Situation, id: () => string, now: number): Match | undefined {
    const { host, present, absent } = situation;
    this.#freeSince = isBusy(situation) || host?.machine !== this.self ? undefined : (this.#freeSince ?? now);
    if (this.#freeSince === undefined || host?.state !== 'ready') this.forced = false;
    const ready = present.filter(({ state }) => state === 'ready');
    const everyone = ready.length === present.length;
    const wanted = this.forced || (everyone && this.lacking(situation, now) === 0);
    const due =
      this.#freeSince !== undefined && wanted && absent.length === 0 && !(everyone && situation.isAsConfigured);
    this.#dueSince = due ? (this.#dueSince ?? now) : undefined;
    if (this.#dueSince === undefined) return undefined;
    // A bad link does not stop a game, since the ring finds a way round it. It only has its time to show
    // and, before the first game, as long again for the advice to be read.
    const mostMs = situation.results.length === 0 ? 2 * TEST_MS : TEST_MS;
    const machines = [...new Set(ready.map(({ machine }) => machine))];
    if (!this.#inStep(machines, now) && now - this.#dueSince < mostMs) return undefined;
    return this.#match(
      situation,
      ready.map(({ name }) => name),
      id(),
    );
  }

  /** These machines all hear each other, and hold the records that this one does. */
  #inStep(machines: readonly string[], now: number): boolean {
    const { links, replica } = this.gossip;
    const agrees = (id: string): boolean =>
      id === this.self || isDeepStrictEqual(links.beatOf(id, now)?.digest, replica.digest);
    return machines.every(agrees) && links.unproven(machines, now).length === 0;
  }

  #match(situation: Situation, people: readonly string[], id: string): Match | undefined {
    const { setup, members, results } = situation;
    const known = this.configured?.seats ?? [];
    let spare = 0;
    const spareId = (): number => {
      while (known.some((seat) => seat.id === spare)) spare++;
      return spare++;
    };
    const seats = situation.lineup(people).map(({ name, bot }) => ({
      id: known.find((seat) => seat.name === name)?.id ?? spareId(),
      name,
      machine: (bot ? undefined : memberNamed(members, name)?.machine) ?? this.self,
      bot,
    }));
    const dealer = seats[results.length % seats.length]?.id;
    const { game, rules, dealing } = setup;
    return dealer === undefined ? undefined : { id, game, rules, dealing, seats, dealer };
  }
}
