import { expect, onTestFinished, test } from 'vitest';
import { listen, shownAs } from '../../../src/gateways/minitruco/index.js';
import { Client, enter } from './client.js';
import { refereeRing } from './referee-ring.js';
import { serve } from './serve.js';

const status = async (port: number) => (await fetch(`http://127.0.0.1:${port}/status`)).text();
/** Seat 1 holds the two highest cards of manilha velha, and 2 and 4 the lowest. */
const DECK = ['4p', '7c', '5o', '4o', '4e', '4c', '6o', '6e', '6c', '5e', '5c', '5p'];

async function fullRoom(port: number, door = 'PUB V') {
  const first = await enter(port, 'a', door);
  const clients = [first];
  for (const name of 'bcd') clients.push(await enter(port, name, door.startsWith('PRI') ? first.room : door));
  first.send('Q');
  await Promise.all(clients.map((client) => client.until('V 1')));
  return clients;
}

test.each([
  ['N  -Zé  da__Silva!- ', /^N Zé_da_Silva$/],
  ['n Jose\u0301\r', /^N José$/],
  ['N a|b \u001b[2J', /^N ab_2J$/],
  [`N ${'x'.repeat(24)} y`, /^N x{24}$/],
  ['N B!oT', /^N sem_nome_\d{1,3}$/],
  ['N', /^N sem_nome_\d{1,3}$/],
])('the line %j gets a clean name', async (line, answer) => {
  expect(await new Client(await serve(refereeRing())).send(line).next()).toMatch(answer);
});

test('the status page lists the modes of public rooms that can be joined', async () => {
  const port = await serve(refereeRing());
  await Promise.all([enter(port, 'a', 'NPU L'), enter(port, 'b', 'NPU L'), enter(port, 'c', 'PRI M')]);
  const starter = await enter(port, 'd', 'PUB P');
  expect(await status(port)).toContain('\nAGUARDANDO PL\n');
  await starter.send('Q').until('P ');
  expect(await status(port)).toContain('\nAGUARDANDO L\n');
});

test('a full room and one that is playing admit nobody', async () => {
  const port = await serve(refereeRing());
  const [full] = await fullRoom(port, 'PRI V');
  await full.send('A').until('A ');
  const playing = await enter(port, 'e', 'PRI P');
  await playing.send('Q').until('P ');
  const late = new Client(port).send(`E ${full.room}`, `E ${playing.room}`);
  expect(await late.drain()).toEqual(['X SI', 'X SI']);
});

test('illegal moves and moves out of turn get no answer, and face down waits for the second trick', async () => {
  const [a, b, c, d] = await fullRoom(await serve(refereeRing([DECK])));
  expect(await b.send('J 4o', 'T', 'D', 'C', 'H T', 'Q', 'R T').drain()).toEqual([]);
  expect(await a.send('J 4o', 'J', 'D', 'Q', 'R T').drain()).toEqual([]);
  await a.send('T').until('T 1 3 ');
  await b.until('T 1 3 ');
  expect(await b.send('T', 'H T').drain()).toEqual([]);
  await b.send('D').until('D 2 3 ');
  await a.until('D 2 3 ');
  expect(await a.send('T').drain()).toEqual([]);
  expect(await a.send('J 4p T').next()).toBe('J 1 4p');
  await b.until('V 2 F');
  await b.send('J 4o').until('V 3 F');
  await c.send('J 6o').until('V 4 F');
  await d.send('J 5e').until('V 1 T');
  expect(await a.send('J 5o T').until('J 1 5o')).toBe('J 1 5o T');
  expect(await d.next()).toBe('J 1');
});

test('a bot takes over from a player who drops from a public game, and the others can play again', async () => {
  const port = await serve(refereeRing());
  const first = await enter(port, 'a', 'PUB M');
  const second = await enter(port, 'b', 'PUB M');
  await first.send('Q').until('V 1');
  first.socket.destroy();
  expect(await second.play()).toMatch(/^G [12] \d+$/);
  expect(second.lines.slice(second.lines.indexOf('P 2')).filter((line) => /^[I!]/.test(line))).toEqual([
    expect.stringMatching(/^! T a /),
  ]);
  expect(await second.send('Q').next()).toBe('P 1');
});

test('a drop aborts a private game, and the rest move down', async () => {
  const [a, b] = await fullRoom(await serve(refereeRing()), 'PRI V');
  a.socket.destroy();
  expect([await b.next(), await b.next()]).toEqual([expect.stringMatching(/^A 1 \d+$/), `I b|c|d|bot V 1 ${a.room}`]);
});

test('a ring that breaks down aborts its own game, and says why', async () => {
  const failures = [];
  const port = await serve(() => Promise.reject('disk full'), { onFailure: (error) => failures.push(error) });
  const client = (await enter(port, 'a', 'PUB P')).send('Q');
  await client.until('! T ');
  expect(await client.next()).toMatch(/^A 1 /);
  expect(failures).toEqual(['disk full']);
});

test('the last player to go stops the ring and frees the room', async () => {
  let ring: Promise<void> | undefined;
  const port = await serve((table) => (ring = refereeRing()(table)), { maxRooms: 1 });
  const owner = await enter(port, 'a', 'PUB P');
  await owner.send('Q').until('V 1');
  const other = new Client(port);
  expect(await other.send('E PUB P').next()).toBe('X SI');
  owner.socket.destroy();
  await ring;
  expect(await other.send('E PUB P').next()).toMatch(/^I sem_nome_\d+\|bot\|bot\|bot P 1 PUB$/);
});

test('a client that echoes no keepalive is dropped', async () => {
  const silent = new Client(await serve(refereeRing(), { keepalive: { firstMs: 1, everyMs: 1 } }));
  silent.echoes = false;
  await silent.closed;
  expect(silent.keepalives).toEqual([expect.stringMatching(/^K \d+$/)]);
});

test('an echo that came while the server was stalled still counts', async () => {
  const client = new Client(await serve(refereeRing(), { keepalive: { firstMs: 1, everyMs: 500 } }));
  await client.waitFor(() => client.keepalives.length > 0);
  client.send('N a');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600);
  expect(await client.next()).toBe('N a');
});

test('a keepalive takes one right echo', async () => {
  const client = new Client(await serve(refereeRing(), { keepalive: { firstMs: 1, everyMs: 600_000 } }));
  await client.waitFor(() => client.keepalives.length > 0);
  expect(await client.send('N a').next()).toBe('N a');
  expect(await client.send(client.keepalives[0]).next()).toBe('X CI');
});

test('a line that is too long, and a connection too many, are told so and closed', async () => {
  const port = await serve(refereeRing(), { maxConnections: 1 });
  const first = await enter(port, 'a', 'PUB P');
  const second = new Client(port);
  await second.closed;
  expect(second.lines).toEqual([expect.stringMatching(/^! T .*lotado/)]);
  await first.send(`N ${'x'.repeat(200_000)}`).closed;
  expect(first.lines.at(-1)).toMatch(/^! T .*longa/);
});

test('lines piped in just before the end of the input are answered', async () => {
  const client = new Client(await serve(refereeRing()));
  client.socket.end('N a\nE PUB L\nS');
  await client.closed;
  expect(client.lines).toEqual(['N a', 'I a|bot|bot|bot L 1 PUB', 'S']);
});

test('a client that stops reading is dropped, while another is served', async () => {
  const dropped: string[] = [];
  const host = {
    hear(client, request) {
      if (request.kind === 'name') client.name = request.name;
      client.send(request.kind === 'name' ? 'N' : 'x'.repeat(30_000));
    },
    drop: (client) => dropped.push(client.name),
    waitingModes: () => [],
  };
  const server = await listen(host, { addr: '127.0.0.1', port: 0, keepalive: undefined });
  onTestFinished(() => server.close());
  const [deaf, other] = [new Client(server.port), new Client(server.port)];
  deaf.socket.pause().write(`N deaf\n${'A\n'.repeat(10_000)}`);
  while (dropped.length === 0) expect(await other.send('N other').next()).toBe('N');
  expect(dropped).toEqual(['deaf']);
  deaf.socket.destroy();
});

test('a silent player and a half-sent line hold up no other room', async () => {
  const port = await serve(refereeRing());
  const silent = await enter(port, 'a', 'NPU M');
  await silent.send('Q').until('V 1');
  silent.socket.write('J ');
  expect(await (await enter(port, 'b', 'NPU M')).send('Q').play()).toMatch(/^G /);
});

test('settings that a client cannot show are refused with their cure', () => {
  const rules = { counterRaise: false, target: 12, gamesToWin: 1, blindIronHand: false, giveUp: false };
  const table = { game: 'truco-mineiro', rules: { ...rules, countByOnes: false }, players: [0, 1, 2, 3] };
  expect(shownAs(table)).toEqual({ mode: 'M' });
  const refusal = (changes) => shownAs({ ...table, ...changes }).refusal;
  expect(refusal({ game: 'truco-ufmg' })).toContain('truco-paulista');
  expect(refusal({ players: [0, 1] })).toContain('4 seats');
  expect(refusal({ rules: { ...rules, target: 9, countByOnes: true } })).toContain(
    '--rule target=12 --rule countByOnes=false',
  );
});
