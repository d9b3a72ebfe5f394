import type { Host } from './host.js';
import { BrokenPromise } from './safety.js';
import type { Moment, World } from './world.js';

/** A node that has run this long in calm weather has had time to make itself heard. */
function noticedMs({ scenario: { stretch = 1, silenceMs = {} } }: World): number {
  return 3 * Math.max(1000, ...Object.values(silenceMs)) * stretch;
}

function isMajority(some: readonly Host[], voters: readonly Host[]): boolean {
  return some.length === voters.length || some.filter(({ remembers }) => remembers).length * 2 > voters.length;
}

/** Checks the fourth promise once a world has run its course. False if the game rightly stopped for want of a majority. */
export function checkLiveness(world: World): boolean {
  const { story, dead, sick, voters } = world;
  const hosts = world.hosts.filter(({ seat }) => !sick.has(seat));
  const running = hosts.find(({ peer, seated }) => peer && seated);
  // Where the sick node is needed for a majority, its coming and going may keep the others hoping for ever.
  const needSick =
    voters.some(({ seat }) => sick.has(seat)) &&
    !isMajority(
      voters.filter((host) => hosts.includes(host) && host.peer),
      voters,
    );
  if (running && !needSick) throw new BrokenPromise(4, `node ${running.seat} never stops`);
  for (const moment of story) {
    if (moment.kind === 'event' && moment.event.event === 'cheating') {
      throw new BrokenPromise(4, `an honest game was stopped: ${moment.event.seat} ${moment.event.reason}`);
    }
    if (moment.kind === 'exit' && (moment.outcome.kind === 'superseded' || moment.outcome.kind === 'disagreement')) {
      throw new BrokenPromise(4, `node ${moment.node} dropped the game as ${moment.outcome.kind}`);
    }
  }

  const stranded = hosts.filter(
    ({ seat, peer, outcome }) => peer || (!dead.has(seat) && outcome?.kind === 'abandoned'),
  );
  const ended = story.find((moment) => moment.kind === 'event' && moment.event.event === 'game_over');
  if (ended) {
    // A seat that is out gives up without complaint, but only because nobody told it the end.
    const forgotten = hosts.filter(({ seat, outcome }) => outcome?.kind === 'out' && gaveUp(world, seat));
    const untold = [...stranded, ...forgotten].find(
      ({ startedAt }) => Math.max(startedAt, world.calmAtMs) + noticedMs(world) < ended.atMs,
    );
    if (untold) throw new BrokenPromise(4, `node ${untold.seat} could hear the others, and never learnt its fate`);
    return true;
  }
  const willing = voters.filter((host) => stranded.includes(host));
  if (isMajority(willing, voters)) {
    throw new BrokenPromise(4, `a majority (${willing.map(({ seat }) => seat).join(', ')}) could talk, and gave up`);
  }
  return false;
}

function gaveUp(world: World, node: number): boolean {
  const { story, scenario, calmAtMs } = world;
  const own = story.filter((moment) => 'node' in moment && moment.node === node);
  const [last, exit] = own.slice(-2);
  if (exit === undefined || exit.atMs < calmAtMs + noticedMs(world)) return false;
  const quit = scenario.faults.some((fault) => fault.kind === 'quit' && fault.node === node);
  const isStall = (moment?: Moment): boolean => moment?.kind === 'event' && moment.event.event === 'stalled';
  // Any sooner, it leaves because it has learnt of its removal.
  const dueAt = (own.find(isStall)?.atMs ?? Infinity) + 2 * scenario.graceMs;
  return !quit && isStall(last) && exit.atMs >= dueAt - 1;
}
