import { expect, test } from 'vitest';
import { encodeFrame } from '../../../src/core/ring/wire/datagram.js';
import { Cluster } from './cluster.js';

test('32 nodes that each send 3 kB again and again all get their turn, on a token of bounded size', () => {
  const names = Array.from({ length: 32 }, (_, id) => `N${id}`);
  const lines = [];
  const cluster = new Cluster((line) => lines.push(line.slice(0, 40) + line.slice(-20)));
  cluster.ring(...names);
  cluster.show('token');
  for (const name of names)
    for (let count = 0; count < 40; count++) cluster.append(name, `${name} ${'x'.repeat(3000)}`);
  cluster.run(1100);
  const senders = lines.flatMap((line) => /N0 delivers "(N\d+) /.exec(line)?.[1] ?? []);
  expect(new Set(senders).size).toBe(32);
  expect(Math.max(...lines.map((line) => Number(/in (\d+) datagrams/.exec(line)?.[1] ?? 1)))).toBeLessThanOrEqual(15);
});

test('a token with two entries from one visit is dropped', () => {
  const lines = [];
  const cluster = new Cluster((line) => lines.push(line));
  cluster.ring('A', 'B');
  const { node } = cluster.host('B');
  const token = (hop, ...seqs) => {
    const entries = seqs.map((seq) => ({ epoch: [1, 0], from: 0, seq, kind: 'data', body: seq }));
    const body = { after: { count: 1, epoch: [1, 0] }, entries, delivered: [1, 1], run: 1, beat: false };
    return encodeFrame({ game: node.ring.game, from: 0, to: 1, via: null, epoch: [1, 0], hop, kind: 'token', body })[0];
  };
  const next = 2 * node.counters.laps + 1;
  node.receive(token(next, 2, 3), 100);
  expect([node.counters.malformed, node.ring.delivered]).toEqual([1, 1]);
  node.receive(token(next, 2), 100);
  expect([node.counters.malformed, node.ring.delivered]).toEqual([1, 2]);
});
