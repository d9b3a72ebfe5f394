import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { seededRandom } from '../../src/core/random.js';
import { GAMES } from '../../src/games/catalog.js';
import { Anel, expectOneEnding, makeTable, SHORT, THREE_CARDS } from './harness.js';
import { bindUdp, HAS_IPV6 } from './ports.js';

test.each([
  [2, 'fair'],
  [4, 'fair'],
  [8, 'dealer'],
])('%i processes play a whole game with %s dealing, and agree on its digest', async (count, dealing) => {
  const table = await makeTable(count, { ...SHORT, dealing });
  const nodes = table.seats.map((seat) => table.bot(seat, ['--watch']));
  await expectOneEnding(nodes, count);
  for (const node of nodes) {
    expect(node.all('ring')[0]?.members).toEqual(table.seats);
    expect(node.stderr).toBe('');
  }
});

test.each(GAMES.map(({ name }) => name).filter((name) => name.startsWith('truco')))(
  '%s plays to the end between two processes of two seats each',
  async (game) => {
    const table = await makeTable(4, { game });
    await expectOneEnding([table.bot([0, 1]), table.bot([2, 3])], 4);
  },
);

test.runIf(HAS_IPV6)('a node says whom it waits for, and IPv4, IPv6 and names share a table', async () => {
  const table = await makeTable(3, SHORT, ['127.0.0.1', '::1', 'localhost']);
  const early = table.bot([2, 1], ['--watch']);
  await early.heard('waiting', (waiting) => waiting.node === 2 && waiting.for.join() === '0');
  await expectOneEnding([early, table.bot(0, ['--watch'])], 3);
});

test('an eliminated seat leaves the ring and exits 0, and the rest play on', async () => {
  const table = await makeTable(4, { game: 'fodinha-classic', rules: { lives: 3, maxCards: 5 } });
  const others = table.bot([1, 2, 3], ['--watch', '--seed', 1]);
  const loser = table.node(0, ['--seed', 1]);
  // Bidding for every trick and then playing any card loses every life at once.
  const bid = await loser.heard('turn');
  loser.type(JSON.stringify(bid.moves.at(-1)));
  loser.playOn(1);
  expect(await loser.exited).toBe(0);
  expect(loser.all('eliminated')).toContainEqual({ event: 'eliminated', seat: 0, reason: 'lives' });
  expect(loser.all('game_over')).toEqual([]);
  await others.heard('ring', ({ members }) => !members.includes(0));
  await expectOneEnding([others], 3);
  expect(others.stderr).toMatch(/--seed makes every card guessable/);
});

test('the end of input and Ctrl-C each leave the game', async () => {
  const table = await makeTable(4, THREE_CARDS);
  const [first, second] = [table.node(0), table.node(1)];
  const others = table.bot([2, 3], ['--watch']);
  await first.heard('turn');
  first.child.stdin.end();
  await others.heard('ring', ({ members }) => members.join() === '1,2,3');
  await second.heard('turn');
  expect([await first.exited, await second.kill('SIGINT')]).toEqual([0, 0]);
  await expectOneEnding([others], 2);
  expect(others.all('ring').map(({ members }) => members)).toContainEqual([2, 3]);
  for (const seat of [0, 1]) {
    expect(others.all('eliminated')).toContainEqual({ event: 'eliminated', seat, reason: 'left', node: 2 });
  }
});

test('loss, duplication, corruption and delay cost only time', async () => {
  const table = await makeTable(4);
  const faults = '--watch --loss 10% --duplicate 0.1 --corrupt 5% --delay 1 --timing resendMs=10 --trace'.split(' ');
  const nodes = [table.bot([0, 2], faults), table.bot([1, 3], faults)];
  await expectOneEnding(nodes, 4);
  expect(nodes[0]?.stderr).toMatch(/Ana: .*token/);
});

test('junk is counted and dropped, in a few lines of log', async () => {
  const table = await makeTable(2, THREE_CARDS);
  const [target, other] = [table.node(0), table.bot(1)];
  await target.heard('turn');
  const socket = await bindUdp(0);
  onTestFinished(() => void socket.close());
  const random = seededRandom('junk');
  for (let sent = 0; sent < 300; sent++) {
    const noise = Uint8Array.from({ length: random.pick([0, 3, 40, 1200, 9000]) }, () => random.below(256));
    const datagram = sent % 2 ? Buffer.concat([Buffer.from('ANEL'), noise]) : noise;
    await new Promise((resolve) => socket.send(datagram, table.ports[0], '127.0.0.1', resolve));
  }
  await expectOneEnding([target.playOn(), other], 2);
  const log = readFileSync(join(table.stateDir, 'seat-0.log'), 'utf8').trim().split('\n');
  expect(log.length).toBeLessThan(30);
  expect(JSON.parse(log.at(-1) ?? '').counters.junk).toBeGreaterThan(0);
  expect(target.stderr).toBe('');
});

test('a bad answer is asked again, and a bot moves for a player who idles', async () => {
  const table = await makeTable(2);
  const [idle, other] = [table.node(0, ['--turn-timeout', 0.5]), table.bot(1)];
  idle.type('{"type":"bid","bid":99}');
  await idle.heard('error');
  await idle.heard('turn_over');
  idle.playOn(2);
  await expectOneEnding([idle, other], 2);
});

test('at the plain prompt, in Portuguese, a slip is asked again and the end of input leaves', async () => {
  const table = await makeTable(2, THREE_CARDS);
  const [person, other] = [
    new Anel(['node', ...table.flags, '--seat', 'ana', '--plain', '--lang', 'pt']),
    table.bot(1),
  ];
  person.child.stdin.end('77\n2\n');
  expect(await other.heard('bid')).toEqual({ event: 'bid', seat: 0, bid: 2 });
  expect(await other.heard('eliminated')).toMatchObject({ seat: 0, reason: 'left' });
  expect([await person.exited, person.stderr]).toEqual([0, '']);
  expect(person.stdout).toMatch(/vidas/i);
});

test('a wrong or missing password is told once, and the right one then plays', async () => {
  const table = await makeTable(3, SHORT);
  const secret = (ANEL_SECRET: string) => ({ env: { ANEL_SECRET } });
  const right = table.bot(0, ['--watch'], secret('sete de ouros'));
  const [wrong, missing] = [table.bot(1, [], secret('zap')), table.bot(2)];
  await wrong.said(/Seat 0 has a different table password/);
  await missing.said(/Seat 0 has a table password, and this node has none.*ANEL_SECRET/);
  await right.said(/Seat 1 has a different table password/);
  await right.said(/Seat 2 has no table password/);
  await Promise.all([wrong.kill('SIGINT'), missing.kill('SIGINT')]);
  await expectOneEnding([right, table.bot([1, 2], ['--watch'], secret('sete de ouros'))], 3);
  expect(right.stderr.trim().split('\n')).toHaveLength(2);
  expect(readFileSync(join(table.stateDir, 'seat-0.log'), 'utf8')).not.toContain('ouros');
});

test('a node plays on when its standard output is closed', async () => {
  const table = await makeTable(2);
  const unread = table.bot(0);
  await unread.heard('waiting');
  unread.child.stdout.destroy();
  await expectOneEnding([table.bot(1)], 1);
  expect([await unread.exited, unread.stderr]).toEqual([0, '']);
});
