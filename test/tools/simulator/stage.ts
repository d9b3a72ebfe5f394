import { vi } from 'vitest';
import { findGame } from '../../../src/games/catalog.js';
import { CLEAR } from '../../../src/tools/simulator/network.js';
import { ROLL_CALL } from '../../../src/tools/simulator/roll-call.js';
import { seatsFor } from '../../../src/tools/simulator/scenario.js';
import { World } from '../../../src/tools/simulator/world.js';

export const MINUTE = 60_000;

/** A world with no faults but those that the test inflicts. */
export function stage({ game: name = 'fodinha', rules = {}, nodes = 4, dealing = 'dealer', listen, ...rest } = {}) {
  const game = findGame(name) ?? ROLL_CALL;
  const settings = { game: name, rules: game.rules.parse(rules), dealing, seats: seatsFor(nodes), dealer: 0 };
  const quiet = { weather: CLEAR, faults: [], graceMs: MINUTE, paceMs: 200, startMs: 0, chatter: 0, watch: false };
  return new World({ seed: 1, game, settings, ...quiet, ...rest }, listen);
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

/** Before the world runs: has these seats, or all, greet as nodes of the first release do. */
export function asFirstRelease(world, seats = world.hosts.map(({ seat }) => seat)) {
  for (const seat of seats) delete world.host(seat).secrets.guarded;
  return world;
}

/** Wraps a method; `change` gets the original, bound. */
export function tamper(prototype, method, change) {
  const original = prototype[method];
  vi.spyOn(prototype, method).mockImplementation(function (...args) {
    return change.call(this, original.bind(this), ...args);
  });
}
