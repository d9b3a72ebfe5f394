/** Scenarios kept as text, to be read as lessons. Renew them with `npx vitest run test/tools/simulator/traces -u`. */
import { expect, test } from 'vitest';
import { partition } from '../../../src/tools/simulator/faults.js';
import { describeMoment } from '../../../src/tools/simulator/index.js';
import { crash, cut, stage, untilTold } from './stage.js';

const RING_EVENTS = ['ring', 'relinking', 'stalled', 'absent', 'returned', 'detour', 'start', 'eliminated', 'watching'];
const aboutTheRing = (moment) =>
  moment.kind !== 'frame' && (moment.kind !== 'event' || RING_EVENTS.includes(moment.event.event));

/** Plays up to the second hand, then records what `script` makes happen. */
async function lesson(name, keep, script, options = {}) {
  const lines = [];
  const listen = (moment) => keep(moment) && lines.push(describeMoment(moment, world.scenario.settings));
  const world = stage({ listen, ...options });
  untilTold(world, 0, 'end_shuffle', 2);
  lines.length = 0;
  script(world, lines);
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(`traces/${name}.txt`);
}

test('a card goes round', () =>
  lesson(
    'a-card-goes-round',
    (moment) => moment.kind === 'event' || moment.trace.direction === 'out',
    (world, lines) => {
      untilTold(world, 3, 'end_bid');
      lines.length = 0;
      untilTold(world, 0, 'play', 2);
    },
  ));

test('a node crashes and comes back', () =>
  lesson('crash-and-return', aboutTheRing, (world) => {
    crash(world, 2, 5000);
    untilTold(world, 0, 'returned');
    world.run(20);
  }));

test('three nodes relink, frame by frame', () =>
  lesson(
    'relink-frames',
    (moment) =>
      aboutTheRing(moment) ||
      (moment.trace?.direction === 'out' && !moment.trace.resend && moment.trace.frame.kind !== 'status'),
    (world) => {
      crash(world, 2);
      untilTold(world, 1, 'ring');
    },
  ));

test('a seat is forfeited, and its node hears so too late', () =>
  lesson('too-late', aboutTheRing, (world) => {
    crash(world, 1, 63_000);
    untilTold(world, 1, 'watching');
  }));

test('two against two wait', () =>
  lesson('two-against-two', aboutTheRing, (world) => {
    cut(world, partition([0, 1], [2, 3]), 10_000);
    untilTold(world, 0, 'ring');
    world.run(20);
  }));

test('a cut link is detoured', () =>
  lesson('cut-link', aboutTheRing, (world) => {
    cut(world, [[1, 2]]);
    untilTold(world, 0, 'ring');
    world.run(20);
  }));
