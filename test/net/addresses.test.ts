import { expect, test } from 'vitest';
import { expectOneEnding, SHORT } from '../e2e/harness.js';
import { classroom, PORT } from './classroom.js';

test('four machines with one unchanged config find their own seats, and play a fairly dealt game', async () => {
  const room = classroom();
  room.configure({ ...SHORT, dealing: 'fair' });
  const nodes = room.machines.map((machine) => room.bot(machine));
  await expectOneEnding(nodes, 4);
  expect(nodes.map((node) => node.all('start')[0]?.seat)).toEqual([0, 1, 2, 3]);
});

test("host names work, of either family, though each machine's own name is loopback to itself", async () => {
  const room = classroom();
  const [ana, bia, caio, davi] = room.machines;
  const names = { 'lab-0': ana.ipv4, 'lab-1': bia.ipv4, 'lab-2': caio.ipv6, 'lab-3': davi.ipv4 };
  for (const [id, machine] of room.machines.entries()) room.teach(machine, { ...names, [`lab-${id}`]: '127.0.1.1' });
  room.configure(SHORT, Object.keys(names));
  await expectOneEnding(
    room.machines.map((machine) => room.bot(machine)),
    4,
  );
});

test('a network with only IPv6 plays', async () => {
  const room = classroom();
  for (const machine of room.machines) machine.ip(`addr del ${machine.ipv4}/24 dev eth0`);
  room.configure(
    SHORT,
    room.machines.map(({ ipv6 }) => ipv6),
  );
  await expectOneEnding(
    room.machines.map((machine) => room.bot(machine)),
    4,
  );
});

test('a table may mix IPv4 and IPv6, and a seat may be at the second of several interfaces', async () => {
  const room = classroom();
  const [ana, bia, caio, davi] = room.machines;
  ana.ip(
    'link add name wifi type veth peer name air',
    'addr add 10.79.0.1/24 dev wifi',
    'link set wifi up',
    'link set air up',
  );
  for (const other of [bia, caio, davi]) other.ip(`route add 10.79.0.0/24 via ${ana.ipv4}`);
  room.configure(SHORT, ['10.79.0.1', bia.ipv6, caio.ipv4, davi.ipv6]);
  await expectOneEnding(
    room.machines.map((machine) => room.bot(machine)),
    4,
  );
});

test('behind a port mapping a node asks for --bind, and with it passes the doctor and plays', async () => {
  const room = classroom();
  const [router, ...others] = room.machines;
  const inner = room.lan.behind(router, PORT, 30001);
  room.configure();
  const unbound = room.bot(inner, ['--seat', 'Ana']);
  expect(await unbound.exited).toBe(2);
  expect(unbound.stderr).toMatch(/not an address of this machine.*--bind/);
  const bound = ['--seat', 'Ana', '--bind', '0.0.0.0:30001'];
  const waiting = others.map((machine) => room.bot(machine));
  await Promise.all(waiting.map((node) => node.heard('waiting')));
  expect((await room.doctor(inner, bound)).stdout).toMatch(/All is well/);
  await expectOneEnding([room.bot(inner, bound), ...waiting], 4);
});

test('two friends and two bots play on two machines', async () => {
  const room = classroom();
  const [left, right] = room.machines;
  room.configure(SHORT, [`${left.ipv4}:20001`, `${right.ipv4}:20001`, `${left.ipv4}:20002`, `${right.ipv4}:20002`]);
  const undecided = room.node(left);
  expect(await undecided.exited).toBe(2);
  expect(undecided.stderr).toMatch(/Several seats are at this machine: Ana.*Caio.*--seat/);
  const friends = [room.node(left, ['--seat', 'Ana']).playOn(), room.node(right, ['--seat', 'Bia']).playOn()];
  await expectOneEnding([...friends, room.bot(left, ['--seat', 'Caio']), room.bot(right, ['--seat', 'Davi'])], 4);
});
