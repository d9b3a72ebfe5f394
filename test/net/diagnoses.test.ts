import { crc32 } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { expectOneEnding, makeTable, run, SHORT } from '../e2e/harness.js';
import { bindUdp } from '../e2e/ports.js';
import { classroom } from './classroom.js';

test('slow host names hold up neither the search for our own seat, nor the other names', async () => {
  const room = classroom();
  const [ana, bia, resolver] = room.machines;
  resolver.drop('th dport 53');
  for (const machine of [ana, bia]) {
    room.teach(machine, { 'lab-2': ana.ipv4, 'lab-3': bia.ipv4 });
    room.show(machine, '/etc/resolv.conf', `nameserver ${resolver.ipv4}\noptions timeout:30 attempts:2\n`);
  }
  room.configure(SHORT, ['slow-0.test', 'slow-1.test', 'lab-2', 'lab-3']);
  for (const node of [room.bot(ana), room.bot(bia)]) await node.heard('waiting', (event) => event.for.join() === '0,1');
  expect(resolver.dropped).toBeGreaterThan(0);
});

test('of a name with several addresses, the one that works is found', async () => {
  const room = classroom();
  const [ana, bia, caio, davi] = room.machines;
  for (const machine of room.machines) {
    room.show(machine, '/etc/host.conf', 'multi on\n');
    room.show(machine, '/etc/hosts', `10.77.0.99 lab-1\n${bia.ipv6} lab-1\n`);
  }
  room.configure(SHORT, [ana.ipv4, 'lab-1', caio.ipv4, davi.ipv4]);
  const waiting = [bia, caio, davi].map((machine) => room.bot(machine));
  await Promise.all(waiting.map((node) => node.heard('waiting')));
  expect((await room.doctor(ana)).stdout).toMatch(/lab-1:20001 \(10.77.0.99, fd77::2\).*All is well/s);
  await expectOneEnding([room.bot(ana), ...waiting], 4);
});

test('a send that the system refuses is blamed on this machine, by the doctor and by a node', async () => {
  const room = classroom();
  room.configure();
  const [ana, ...others] = room.machines;
  ana.ip(...others.map(({ ipv4 }) => `route add unreachable ${ipv4}`));
  const { stdout } = await room.doctor(ana, ['--wait', 2]);
  expect(stdout.match(/^- .*/gm)).toEqual(
    ['Bia', 'Caio', 'Davi'].map((name) =>
      expect.stringMatching(`This machine refuses to send to ${name} .*EHOSTUNREACH`),
    ),
  );
  expect(stdout).not.toMatch(/firewall/);
  await room.bot(ana).said(/This machine refuses to send to seat 1 .*EHOSTUNREACH/);
});

test('where loopback is only 127.0.0.1, as on macOS, a seat at 127.0.0.2 is told so', async () => {
  const room = classroom();
  const [ana] = room.machines;
  ana.ip('addr del 127.0.0.1/8 dev lo', 'addr add 127.0.0.1/32 dev lo');
  room.configure(SHORT, ['127.0.0.1', '127.0.0.2']);
  const node = room.bot(ana, ['--seat', 'Bia']);
  expect(await node.exited).toBe(2);
  expect(node.stderr).toMatch(/only 127.0.0.1 for loopback.*ifconfig lo0 alias 127.0.0.2/);
  expect(node.stderr).not.toMatch(/port mapping/);
});

test('a peer that sends malformed frames is named as that, and --trace shows what is dropped', async () => {
  const table = await makeTable(2);
  const peer = await bindUdp(table.ports[1]);
  onTestFinished(() => void peer.close());
  // It answers each greeting as seat 1, with a sound header and checksum round a body that is no JSON.
  peer.on('message', (hello) => {
    if (hello.toString('latin1', 0, 4) !== 'ANEL') return;
    hello.writeUInt16BE(1, 8);
    hello.writeUInt16BE(0, 10);
    hello.fill('?', 40);
    hello.writeUInt32BE(crc32(hello.subarray(40), crc32(hello.subarray(0, 36))), 36);
    peer.send(hello, table.ports[0], '127.0.0.1');
  });
  const node = table.bot(0, ['--trace']);
  await node.said(/<- Bia: dropped \d+ bytes: malformed/);
  await node.said(/Seat 1 sends malformed frames/);
  const { stdout } = await run(['doctor', '--config', table.config, '--seat', 0, '--wait', 3]);
  expect(stdout.match(/^- .*/gm)).toEqual([expect.stringMatching(/Bia sends malformed frames/)]);
});
