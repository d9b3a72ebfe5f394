import { expect, test } from 'vitest';
import { Messenger } from '../../src/api/messenger.js';
import { seededRandom } from '../../src/core/random.js';

/** Three messengers on a virtual clock. Each step is 5 ms, and carries the datagrams that were sent `latencyMs` before. */
function network(seed: number, latencyMs = 5) {
  const random = seededRandom(seed);
  let [now, lives] = [0, 0];
  let flying: { from: number; to: number; bytes: Uint8Array; at: number }[] = [];
  const start = (id: number) => ({
    messenger: new Messenger(
      { self: id, order: [0, 1, 2], incarnation: `life${lives++}`, maxHistoryBytes: Infinity },
      now,
    ),
    heard: [] as unknown[],
    sent: [] as unknown[],
    rings: [] as number[][],
    waits: [] as number[][],
  });
  const net = {
    nodes: [0, 1, 2].map(start),
    loss: 0,
    isolated: undefined as number | undefined,
    restart(id: number) {
      net.nodes[id] = start(id);
    },
    run(ms: number) {
      for (const until = now + ms; now < until; now += 5) {
        const landing = flying.filter(({ from, to, at }) => at <= now && from !== net.isolated && to !== net.isolated);
        flying = flying.filter(({ at }) => at > now);
        for (const { to, bytes } of landing) {
          if (random.fraction() < net.loss) continue;
          net.nodes[to].messenger.receive(bytes, now);
          settle(to);
        }
        for (const [id, { messenger }] of net.nodes.entries()) {
          if (messenger.deadline <= now) messenger.tick(now);
          settle(id);
        }
      }
    },
  };
  function settle(from: number) {
    const { messenger, heard, sent, rings, waits } = net.nodes[from];
    for (const news of messenger.takeReports()) {
      if (news.kind === 'ring') rings.push(news.members);
      if (news.kind === 'waiting') waits.push(news.missing);
      if (news.kind === 'message') heard.push(news.body);
      if (news.kind === 'message' && news.sent) sent.push(news.body);
    }
    flying.push(...messenger.flush(now).datagrams.map(({ to, bytes }) => ({ from, to, bytes, at: now + latencyMs })));
  }
  return { net, random };
}

test.each([1, 2, 3])('messages arrive once and in order through loss and relinks (seed %i)', (seed) => {
  const { net, random } = network(seed);
  const given: string[][] = [[], [], []];
  net.run(500);
  net.loss = 0.1;
  for (let round = 0; round < 8; round++) {
    for (const [id, { messenger }] of net.nodes.entries()) {
      for (let count = 0; count < 4; count++) {
        given[id].push(`${id}:${given[id].length}`);
        messenger.send(given[id].at(-1));
      }
    }
    net.run(random.below(60));
    net.isolated = random.below(3);
    net.run(2500);
    net.isolated = undefined;
    net.run(1500);
  }
  net.run(10_000);
  for (const [id, { heard, sent, rings }] of net.nodes.entries()) {
    expect(heard).toEqual(net.nodes[0].heard);
    expect(heard.filter((text) => String(text).startsWith(`${id}:`))).toEqual(given[id]);
    expect(sent).toEqual(given[id]);
    expect(rings.some((members) => members.length === 2)).toBe(true);
  }
});

test('a restarted node hears the history, and does not take its old messages for new ones', () => {
  const { net } = network(1);
  net.nodes[1].messenger.send('before');
  net.run(2000);
  net.restart(1);
  net.nodes[1].messenger.send('after');
  net.run(5000);
  for (const { heard } of net.nodes) expect(heard).toEqual(['before', 'after']);
  expect(net.nodes[1].sent).toEqual(['after']);
});

test('a restarted node makes no majority with one that missed a message', () => {
  const { net } = network(1);
  net.run(2000);
  net.isolated = 2;
  net.run(3000);
  net.nodes[0].messenger.send('first');
  net.run(1000);
  expect(net.nodes[0].heard).toEqual(['first']);

  net.isolated = 0;
  net.restart(1);
  net.nodes[2].messenger.send('second');
  net.run(10_000);
  expect(net.nodes[2].heard).toEqual([]);

  net.isolated = undefined;
  net.run(5000);
  for (const { heard } of net.nodes) expect(heard).toEqual(['first', 'second']);
});

test('on a slow network, a node says for whom it waits while the next ring forms', () => {
  const { net } = network(1, 1000);
  net.run(60_000);
  const [{ waits, rings }] = net.nodes;
  waits.length = 0;
  net.isolated = 2;
  net.run(60_000);
  expect([waits.length > 0, rings.at(-1)]).toEqual([true, [0, 1]]);
});
