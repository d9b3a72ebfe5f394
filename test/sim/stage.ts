import { findGame } from '../../src/games/index.js';
import { CLEAR } from '../../src/sim/network.js';
import { seatsFor } from '../../src/sim/scenario.js';
import { World } from '../../src/sim/world.js';

export const MINUTE = 60_000;

/** A world with no faults but those that the test inflicts. */
export function stage({ game = 'fodinha', rules = {}, nodes = 4, dealing = 'dealer', listen, ...rest } = {}) {
  const settings = { game, rules: findGame(game).rules.parse(rules), dealing, seats: seatsFor(nodes), dealer: 0 };
  const quiet = { weather: CLEAR, faults: [], graceMs: MINUTE, paceMs: 200, startMs: 0, chatter: 0, watch: false };
  return new World({ seed: 1, settings, ...quiet, ...rest }, listen);
}

/** The events of one name that a node has told, each with its time. */
export function told(world, node, name) {
  return world.story
    .filter((moment) => moment.kind === 'event' && moment.node === node && moment.event.event === name)
    .map(({ event, atMs }) => ({ ...event, atMs }));
}

/** Runs until the node has told `count` more such events, and returns the last. */
export function untilTold(world, node, name, count = 1) {
  const wanted = told(world, node, name).length + count;
  let seen = -1;
  const done = () => {
    if (seen === world.story.length) return false;
    seen = world.story.length;
    return told(world, node, name).length >= wanted;
  };
  if (!world.run(10 * MINUTE, done)) throw new Error(`node ${node} never told ${name}`);
  return told(world, node, name)[wanted - 1];
}

/** Runs until every node has stopped, and returns how each did. */
export function finish(world) {
  world.run(1);
  world.run(60 * MINUTE, () => world.hosts.every(({ peer }) => !peer));
  return world.hosts.map(({ peer, outcome }) => (peer ? 'running' : (outcome?.kind ?? 'dead')));
}

export const crash = (world, node, forMs = Infinity, disk = 'intact') =>
  world.inflict({ atMs: world.agenda.now, kind: 'crash', node, disk, forMs });
export const cut = (world, links, forMs = Infinity) =>
  world.inflict({ atMs: world.agenda.now, kind: 'cut', links, forMs });
