import { expect, test } from 'vitest';
import { expectOneEnding, SHORT } from '../e2e/harness.js';
import { classroom, PORT, TEAMS } from './classroom.js';

/** The doctors end by themselves once all have met, so a long wait only spares a busy machine. */
const PATIENT = ['--wait', 60];

test('doctors on all four machines find a blocked port, and the one behind it is told what to type', async () => {
  const room = classroom();
  room.configure();
  room.machines[2].drop(`udp dport ${PORT}`);
  const reports = await Promise.all(room.machines.map((machine) => room.doctor(machine, PATIENT)));
  for (const [seat, { stdout, status }] of reports.entries()) {
    expect(stdout).toMatch(/Bia -> Caio +CUT/);
    expect(stdout.match(/^- .*/gm)).toEqual([
      expect.stringMatching(
        seat === 2
          ? /Caio's port is blocked.*this machine's firewall.*allow 20001\/udp/
          : /Caio's port is blocked.*Open UDP port 20001 in the firewall of Caio's machine/,
      ),
    ]);
    expect(status).toBe(1);
  }
});

test('beside a game with a password, the doctor finds a one-way link from either end and from afar', async () => {
  const room = classroom();
  room.configure({ ...TEAMS, secret: 'four quite random words' });
  const [ana, bia, caio, davi] = room.machines;
  caio.dropFrom(bia);
  const person = room.node(ana);
  const nodes = [person, room.bot(bia), room.bot(caio), room.bot(davi)];
  await person.heard('turn');
  for (const { stdout } of await Promise.all([ana, bia, caio].map((machine) => room.doctor(machine, PATIENT)))) {
    expect(stdout).toMatch(/this machine; its node holds the port/);
    expect(stdout.match(/^- .*/gm)).toEqual([
      expect.stringMatching(/Datagrams from Bia do not reach Caio, so their link works one way only/),
    ]);
  }
  person.playOn();
  await expectOneEnding(nodes, 4);
});

test('waiting nodes name a blocked port by themselves, and start once it is opened', async () => {
  const room = classroom();
  room.configure();
  const [, , caio] = room.machines;
  caio.drop(`udp dport ${PORT}`);
  const nodes = room.machines.map((machine) => room.bot(machine));
  await Promise.all(nodes.map((node) => node.said(/Caio's port is blocked.*UDP port 20001/)));
  caio.heal();
  await expectOneEnding(nodes, 4);
});

test('a name that is loopback here, or unknown, is called out by the doctor and by a waiting node', async () => {
  const room = classroom();
  const [ana, bia, caio] = room.machines;
  room.teach(ana, { 'lab-1': '127.0.1.1' });
  room.configure(SHORT, [ana.ipv4, 'lab-1', caio.ipv4, 'lab-3.invalid']);
  const loopback = /Bia's host "lab-1" resolves to loopback \(127\.0\.1\.1\)/;
  const waiting = room.bot(ana, ['--seat', 'Ana']);
  await waiting.heard('waiting');
  const [own, seatless] = await Promise.all([
    room.doctor(ana, ['--seat', 'Ana', '--wait', 2]),
    room.doctor(bia, ['--wait', 2]),
  ]);
  expect(own.stdout).toMatch(loopback);
  expect(own.stdout).toMatch(/Davi's host "lab-3.invalid" does not resolve/);
  expect(own.stdout).toMatch(/No other machine is heard.*Open UDP port 20001/);
  expect(seatless.stdout).toMatch(`No seat is at this machine, whose addresses are: ${bia.ipv4}`);
  expect([own.status, seatless.status]).toEqual([1, 1]);
  await waiting.said(loopback);
});
