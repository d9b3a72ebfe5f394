import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { decodeFrame, encodeFrame, markRelayed, readDatagram } from '../../src/core/ring/wire/datagram.js';
import { KINDS } from '../../src/core/ring/wire/frames.js';
import { Reassembly } from '../../src/core/ring/wire/reassembly.js';
import { labelOf } from '../../src/core/table/index.js';
import { expectOneEnding, makeTable, tempDir } from '../e2e/harness.js';
import { bindUdp } from '../e2e/ports.js';

const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
const FROM_SOURCE = { command: [process.execPath, '--import', 'tsx', path('../../src/cli/main.ts')] };
const FIELDS = [
  ...['kind', 'from', 'to', 'game', 'epoch.counter', 'epoch.proposer', 'hop', 'part', 'parts', 'relayed'],
  ...['checksum.good', 'entry', 'repeats'],
].map((name) => `anel.${name}`);

const SETTINGS = ['udp.try_heuristic_first', 'udp.check_checksum', 'ip.check_checksum'];

/** Every packet of a capture, as tshark reads it with the dissector. */
function dissect(capture: string, more: string[] = []) {
  const names = [...FIELDS, ...more, 'udp.payload', '_ws.col.Info', '_ws.lua.error'];
  const flags = ['-n', '-r', capture, '-X', `lua_script:${path('../../wireshark/anel.lua')}`, '-T', 'fields'];
  // A free port may be one that Wireshark gives to another protocol.
  const fields = [
    ...SETTINGS.flatMap((setting) => ['-o', `${setting}:TRUE`]),
    ...names.flatMap((name) => ['-e', name]),
  ];
  const text = execFileSync('tshark', [...flags, ...fields], { encoding: 'utf8', maxBuffer: 2 ** 28, stdio: 'pipe' });
  const lines = text.split(/\r?\n/).filter(Boolean);
  return lines.map((line) => Object.fromEntries(line.split('\t').map((value, at) => [names[at], value])));
}

/** Captures loopback at these ports only. A mark sent to the first shows that all before it is in the file. */
async function capture(ports: number[], file: string) {
  const filter = `udp and (${ports.map((port) => `dst port ${port}`).join(' or ')})`;
  const device = process.platform === 'darwin' ? 'lo0' : 'lo';
  const tshark = spawn('tshark', ['-nlP', '-i', device, '-f', filter, '-w', file, '-T', 'fields', '-e', 'udp.payload']);
  onTestFinished(() => void tshark.kill());
  let complaints = '';
  tshark.stderr.on('data', (text) => (complaints += text));
  const closed = once(tshark, 'close');
  const lines = createInterface(tshark.stdout);
  async function mark(word: string) {
    const socket = await bindUdp(0);
    const repeat = setInterval(() => socket.send(word, ports[0], '127.0.0.1'), 100);
    const hex = Buffer.from(word).toString('hex');
    const seen = new Promise((resolve) => lines.on('line', (line) => line === hex && resolve(true)));
    const captured = await Promise.race([seen, closed]);
    clearInterval(repeat);
    socket.close();
    expect(captured, complaints).toBe(true);
  }
  await mark('first');
  return async () => {
    await mark('last');
    tshark.kill();
    await closed;
  };
}

const isTrue = (value: string) => value === '1' || value === 'True';

test('tshark reads every datagram of a real game as the nodes do', async () => {
  const table = await makeTable(3, { rules: { lives: 1, maxCards: 2 }, dealing: 'fair' });
  const file = join(table.dir, 'game.pcapng');
  const finish = await capture(table.ports, file);
  const faults = ['--corrupt', '5%', '--duplicate', '10%', '--seed', 1, '--watch'];
  await expectOneEnding(table.seats.map((seat) => table.bot(seat, faults, FROM_SOURCE)));
  await finish();

  const packets = dissect(file);
  const reassembly = new Reassembly();
  const named = new Set<string>();
  for (const packet of packets) {
    expect(packet['_ws.lua.error']).toBe('');
    const datagram = readDatagram(Buffer.from(packet['udp.payload'], 'hex'));
    if (typeof datagram === 'string') {
      expect(isTrue(packet['anel.checksum.good'])).toBe(false);
      if (datagram === 'checksum') expect(packet['_ws.col.Info']).toContain('[bad checksum]');
      if (datagram === 'junk') expect(packet['anel.kind']).toBe('');
      continue;
    }
    const { header, kind, part, parts } = datagram;
    const expected = [KINDS.indexOf(kind) + 1, header.from, header.to, header.game, ...header.epoch, header.hop];
    expect(FIELDS.slice(0, 9).map((name) => packet[name])).toEqual([...expected, part, parts].map(String));
    expect(isTrue(packet['anel.checksum.good'])).toBe(true);
    expect(packet['_ws.col.Info']).toContain(` ${kind}, ring ${header.epoch.join('.')}`);
    const frame = decodeFrame(reassembly.add(datagram) ?? []);
    if (frame?.kind !== 'token' || (parts > 1 && packet['anel.entry'] === '')) continue;
    const names = frame.body.entries.map((entry) => (entry.kind === 'data' ? labelOf(entry.body) : entry.kind));
    expect(packet['anel.entry']).toBe(frame.body.entries.map(({ from }, at) => `${from}:${names[at]}`).join());
    for (const name of names) named.add(parts > 1 ? `long ${name}` : name);
  }
  expect([...named]).toEqual(expect.arrayContaining(['ring', 'long shuffle', 'bid', 'play', 'round_won']));
  expect(packets.some((packet) => packet['_ws.col.Info'].endsWith('[bad checksum]'))).toBe(true);
  expect(packets.some((packet) => packet['anel.repeats'] !== '')).toBe(true);
});

test('--pcap writes what went over IPv4 and IPv6, once each, and the next run adds to it', async () => {
  const table = await makeTable(3, { rules: { lives: 1, maxCards: 1 } }, ['127.0.0.1', '127.0.0.1', '::1']);
  const file = join(table.dir, 'game.pcap');
  const play = () =>
    expectOneEnding([
      table.bot([0, 2], ['--watch', '--pcap', file], FROM_SOURCE),
      table.bot(1, ['--watch'], FROM_SOURCE),
    ]);
  const began = Date.now() / 1000;
  await play();
  await play();

  const sums = ['udp.checksum.status', 'ip.checksum.status'];
  const packets = dissect(file, [...sums, 'anel.via', 'ip.dst', 'ipv6.dst', 'udp.dstport', 'frame.time_epoch']);
  for (const packet of packets) {
    // A knock is empty, and a waiting node's probe is no frame.
    if (!packet['udp.payload'].startsWith(Buffer.from('ANEL').toString('hex'))) continue;
    const via = Number(packet['anel.via'] || 0xffff);
    const to = via === 0xffff || isTrue(packet['anel.relayed']) ? Number(packet['anel.to']) : via;
    expect(isTrue(packet['anel.checksum.good'])).toBe(true);
    expect(sums.map((sum) => packet[sum])).toEqual(['1', to === 2 ? '' : '1']);
    expect([packet['ip.dst'] + packet['ipv6.dst'], Number(packet['udp.dstport'])]).toEqual([
      to === 2 ? '::1' : '127.0.0.1',
      table.ports[to],
    ]);
    expect(Math.abs(Number(packet['frame.time_epoch']) - began)).toBeLessThan(600);
  }
  const tokens = packets.filter((packet) => packet['anel.entry'].includes(':play'));
  expect(new Set(tokens.map((packet) => packet['anel.game'])).size).toBe(2);
  // Seat 2 sends to seat 0 within one process. A busy machine may resend some, but not all.
  const inner = tokens.filter((packet) => packet['anel.from'] === '2' && packet['anel.to'] === '0');
  expect(inner.filter((packet) => packet['anel.repeats'] !== '').length).toBeLessThan(inner.length / 2);
});

test('it marks detours, other versions and stumps, and a text cannot pass for an entry', () => {
  const epoch: [number, number] = [2, 1];
  const text = '"from":7,"seq":1,"kind":"remove"';
  const entries = [{ epoch, from: 1, seq: 1, kind: 'data' as const, body: { type: 'chat', to: null, text } }];
  const body = { after: { count: 0, epoch }, entries, delivered: [0, 0], run: 0, beat: false };
  const [token] = encodeFrame({ kind: 'token', body, game: 'ab'.repeat(8), from: 1, to: 2, via: 0, epoch, hop: 9 });
  const read = readDatagram(token);
  if (typeof read === 'string') throw new Error(read);
  const datagrams = [token, markRelayed(read), token, token.subarray(0, 20), Buffer.from(token).fill(2, 4, 5)];
  const [dump, file] = ['dump.txt', 'made.pcapng'].map((name) => join(tempDir(), name));
  writeFileSync(dump, datagrams.map((bytes) => `000000${bytes.toString('hex').replace(/../g, ' $&')}\n`).join(''));
  execFileSync('text2pcap', ['-q', '-u', '20001,20002', dump, file], { stdio: 'pipe' });

  const packets = dissect(file);
  const line = '1 > 2 via 0 token, ring 2.1 hop 9, carrying 1:chat';
  const lines = [line, line, `${line} [sent again]`, '[cut short]', '[another version]'];
  expect(packets.map((packet) => packet['_ws.col.Info'])).toEqual(lines);
  expect(packets.slice(0, 3).map((packet) => isTrue(packet['anel.relayed']))).toEqual([false, true, false]);
});
