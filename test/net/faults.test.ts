import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { type Anel, expectOneEnding, SHORT, THREE_CARDS } from '../e2e/harness.js';
import { classroom, TEAMS } from './classroom.js';

/** A game that is held at Ana's first turn, until `finish`. */
async function midGame(file: object = {}) {
  const room = classroom();
  room.configure({ ...THREE_CARDS, ...file });
  const [ana, bia, caio, davi] = room.machines;
  const nodes = [room.node(ana), room.bot(bia), room.bot(caio), room.bot(davi)] as const;
  await nodes[0].heard('turn');
  const finish = async () => {
    nodes[0].playOn();
    await expectOneEnding([...nodes], 4);
    expect(nodes[0].all('eliminated').filter(({ reason }) => reason !== 'lives')).toEqual([]);
  };
  return { machines: room.machines, nodes, finish };
}

/** The next such event, whatever came before. */
function next(node: Anel, name: 'ring' | 'stalled', seats: string) {
  const from = node.events.length;
  const seatsOf = (event: Anel['events'][number]) => ('members' in event ? event.members : 'for' in event && event.for);
  return node.until(`${name} ${seats}`, () =>
    node.events.slice(from).find((event) => event.event === name && String(seatsOf(event)) === seats),
  );
}

test('a game ends alike everywhere though each machine loses 20% of what arrives', async () => {
  const room = classroom();
  room.configure(SHORT);
  for (const machine of room.machines) machine.drop('meta l4proto udp numgen random mod 100 < 20');
  await expectOneEnding(
    room.machines.map((machine) => room.bot(machine)),
    4,
  );
  for (const machine of room.machines) expect(machine.dropped).toBeGreaterThan(0);
});

test('three against one play on, and take the one back', async () => {
  const { machines, nodes } = await midGame();
  const [ana, bia, caio, davi] = machines;
  const split = [next(nodes[0], 'ring', '0,1,2'), next(nodes[3], 'stalled', '0,1,2')];
  davi.dropFrom(ana, bia, caio);
  for (const machine of [ana, bia, caio]) machine.dropFrom(davi);
  await Promise.all(split);
  nodes[0].type(JSON.stringify(nodes[0].all('turn')[0]?.moves[0]));
  await nodes[1].heard('bid', ({ seat }) => seat === 0);
  expect(nodes[3].all('bid').map(({ seat }) => seat)).not.toContain(0);
  for (const machine of machines) machine.heal();
  await nodes[3].heard('bid', ({ seat }) => seat === 0);
  nodes[0].playOn(1);
  await expectOneEnding([...nodes], 4);
  expect(nodes[0].all('returned').map(({ seat }) => seat)).toContain(3);
});

test('two against two wait and say for whom, and resume when healed', async () => {
  const { machines, nodes, finish } = await midGame();
  const [ana, bia, caio, davi] = machines;
  const stalls = nodes.map((node, seat) => next(node, 'stalled', seat < 2 ? '2,3' : '0,1'));
  for (const machine of [ana, bia]) machine.dropFrom(caio, davi);
  for (const machine of [caio, davi]) machine.dropFrom(ana, bia);
  await Promise.all(stalls);
  expect(nodes.flatMap((node) => node.all('ring')).filter(({ members }) => members.length < 3)).toEqual([]);
  for (const machine of machines) machine.heal();
  await finish();
});

test.each([
  { ways: 'one way', guard: 'with no password', secret: undefined },
  { ways: 'both ways', guard: 'with no password', secret: undefined },
  { ways: 'one way', guard: 'with a password', secret: 'four quite random words' },
  { ways: 'both ways', guard: 'with a password', secret: 'four quite random words' },
])('a link cut $ways is named and detoured, $guard', async ({ ways, secret }) => {
  const { machines, nodes, finish } = await midGame({ ...TEAMS, secret });
  const [, bia, caio] = machines;
  caio.dropFrom(bia);
  if (ways === 'both ways') bia.dropFrom(caio);
  expect(await nodes[1].heard('detour', ({ to }) => to === 2)).toMatchObject({ from: 1 });
  await finish();
});

test('a node that is stopped for 12 s comes back to the same hand', async () => {
  const { nodes, finish } = await midGame();
  const [ana, bia] = nodes;
  const without = next(bia, 'ring', '1,2,3');
  ana.child.kill('SIGSTOP');
  await Promise.all([without, sleep(12_000)]);
  const whole = next(bia, 'ring', '0,1,2,3');
  ana.child.kill('SIGCONT');
  await whole;
  expect(ana.all('hand')).toHaveLength(1);
  await finish();
});

test('wall clocks that jump a day, forwards and backwards, change nothing', async () => {
  const room = classroom();
  // So patient that only the jump could break the ring, however busy the machine is.
  room.configure({ ...THREE_CARDS, timings: { silenceMs: 10_000, heartbeatMs: 400, resendMs: 50 } });
  const hours = [24, -24, 24, -24];
  const nodes = room.machines.map((machine, seat) => {
    const preload = ['--import', `${new URL('jumping-clock.mjs', import.meta.url)}?hours=${hours[seat]}`];
    return (seat === 0 ? room.node : room.bot)(machine, ['--log', 'stderr'], preload);
  });
  await nodes[0]?.heard('turn');
  for (const node of nodes) node.child.kill('SIGUSR2');
  await Promise.all(nodes.map((node) => node.said(/The clock jumped/)));
  nodes[0]?.playOn();
  await expectOneEnding(nodes, 4);
  expect(nodes.flatMap((node) => [...node.all('relinking'), ...node.all('absent')])).toEqual([]);
  expect(nodes.map(({ stderr }) => hoursLogged(stderr))).toEqual(hours);
});

function hoursLogged(log: string) {
  const lines = log.split('\n').filter((line) => line.startsWith('{'));
  const [first = 0, last = 0] = [lines[0], lines.at(-1)].map((line) => new Date(JSON.parse(line ?? '').time).getTime());
  return Math.round((last - first) / 3_600_000);
}
