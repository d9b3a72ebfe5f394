import { BrokenPromise } from './safety.js';
import type { World } from './world.js';

/** A node that has run this long in calm weather has had time to make itself heard. */
const NOTICED_MS = 3000;

/** Checks the fourth promise once a world has run its course. False if the game rightly stopped for want of a majority. */
export function checkLiveness(world: World): boolean {
  const { hosts, story, dead, voters } = world;
  const running = hosts.find(({ peer, seated }) => peer && seated);
  if (running) throw new BrokenPromise(4, `node ${running.seat} never stops`);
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
      ({ startedAt }) => Math.max(startedAt, world.calmAtMs) + NOTICED_MS < ended.atMs,
    );
    if (untold) throw new BrokenPromise(4, `node ${untold.seat} could hear the others, and never learnt its fate`);
    return true;
  }
  const willing = voters.filter((host) => stranded.includes(host));
  if (willing.length === voters.length || willing.filter(({ remembers }) => remembers).length * 2 > voters.length) {
    throw new BrokenPromise(4, `a majority (${willing.map(({ seat }) => seat).join(', ')}) could talk, and gave up`);
  }
  return false;
}

function gaveUp({ story, scenario, calmAtMs }: World, node: number): boolean {
  const own = story.filter((moment) => 'node' in moment && moment.node === node);
  const [last, exit] = own.slice(-2);
  if (exit === undefined || exit.atMs < calmAtMs + NOTICED_MS) return false;
  const quit = scenario.faults.some((fault) => fault.kind === 'quit' && fault.node === node);
  return !quit && last?.kind === 'event' && last.event.event === 'stalled';
}
