import { expect, test } from 'vitest';
import { expectOneEnding, makeTable, SHORT, THREE_CARDS } from '../e2e/harness.js';
import { classroom } from './classroom.js';

const forfeits = (node) => node.all('eliminated').filter(({ reason }) => reason !== 'lives');

test('four nodes with 250 ms on every link form one ring, and play on it', async () => {
  const table = await makeTable(4, THREE_CARDS);
  const nodes = table.seats.map((seat) => table.bot(seat, ['--delay', 250]));
  await Promise.all(nodes.map((node) => node.heard('bid')));
  expect(nodes.flatMap((node) => node.all('relinking'))).toEqual([]);
  expect(nodes.map((node) => node.all('ring').length)).toEqual([1, 1, 1, 1]);
});

test('a node that is restarted with 600 ms of delay stops nobody', async () => {
  const table = await makeTable(4, THREE_CARDS);
  const [person, bots, sound] = [table.node(0), table.bot([1, 2]), table.bot(3)];
  await person.heard('turn');
  await sound.kill('SIGKILL');
  const slow = table.bot(3, ['--delay', 600]);
  await person.heard('returned');
  person.playOn();
  await Promise.all([person, bots, slow].map((node) => node.heard('round_won')));
  expect([...person.all('stalled'), ...forfeits(person)]).toEqual([]);
});

test('a fairly dealt game ends though one machine drops all UDP of over 1,000 bytes, which the doctor names', async () => {
  const room = classroom();
  room.configure({ ...SHORT, dealing: 'fair' });
  const [ana, bia, caio, davi] = room.machines;
  caio.drop('udp length > 1000');
  const nodes = [room.node(ana), room.bot(bia), room.bot(caio), room.bot(davi)];
  await nodes[0].heard('turn');
  const { stdout } = await room.doctor(ana);
  expect(stdout).toMatch(/Bia -> Caio +SMALL DATAGRAMS ONLY/);
  expect(stdout.match(/^- .*/gm)).toEqual([
    expect.stringMatching(/drops large datagrams between Caio and Ana, Bia, Davi/),
  ]);
  nodes[0].playOn();
  await expectOneEnding(nodes, 4);
  expect(forfeits(nodes[0])).toEqual([]);
});

test('a fairly dealt game with a password ends though one machine has an MTU of 1,152', async () => {
  const room = classroom();
  room.configure({ ...SHORT, dealing: 'fair', secret: 'four quite random words' });
  room.machines[2].ip('link set eth0 mtu 1152');
  const nodes = room.machines.map((machine) => room.bot(machine));
  await expectOneEnding(nodes, 4);
  expect(forfeits(nodes[0])).toEqual([]);
});

test('where even the smallest parts of a frame are dropped, waiting nodes name their size as the cause', async () => {
  const room = classroom();
  room.configure();
  room.machines[2].drop('udp length > 204');
  const nodes = room.machines.map((machine) => room.bot(machine));
  await Promise.all(nodes.map((node) => node.said(/drops large datagrams between .*Caio/)));
  expect(nodes.map(({ stderr }) => stderr).join()).not.toMatch(/open UDP port/i);
});
