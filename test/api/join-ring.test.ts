import { expect, onTestFinished, test, vi } from 'vitest';
import { joinRing, type RingOptions } from '../../src/index.js';
import { freePorts, isFree } from '../e2e/ports.js';

const addresses = async (count: number) => (await freePorts(count)).map((port) => `127.0.0.1:${port}`);
const until = (check: () => void) => vi.waitFor(check, { timeout: 60_000 });

async function join(nodes: string[], self: number, more: Partial<RingOptions> = {}) {
  const heard: unknown[] = [];
  const ring = await joinRing({ nodes, self, onMessage: (message, from) => heard.push([from, message]), ...more });
  onTestFinished(() => ring.close().catch(() => {}));
  return { ...ring, heard };
}

test('what a node sent before it closed reaches the others, and it can come back', async () => {
  const nodes = await addresses(2);
  const [ana, bia] = [await join(nodes, 0, { secret: 'pão' }), await join(nodes, 1, { secret: 'pão' })];
  const long = 'x'.repeat(7998);
  const message = { list: [1] };
  const sends = [ana.send(message), ana.send(long), ana.send(null)];
  message.list.push(2);
  await Promise.all(sends);
  await ana.close();
  const story = [{ list: [1] }, long, null].map((body) => [0, body]);
  await until(() => expect(bia.heard).toEqual(story));

  const again = await join(nodes, 0, { secret: 'pão' });
  await again.send('back');
  expect(again.heard).toEqual([...story, [0, 'back']]);
});

test('a lone node says whom it waits for, bounds its queue, and rejects the queue when closed', async () => {
  const onWaiting = vi.fn();
  const ring = await join(await addresses(3), 1, { onWaiting });
  await until(() => expect(onWaiting).toHaveBeenCalledWith([0, 2]));
  const queued = Promise.allSettled(Array.from({ length: 1024 }, (_, count) => ring.send(count)));
  await expect(ring.send('more')).rejects.toThrow('1024 messages are still waiting');
  await ring.close();
  expect(new Set((await queued).map(({ status }) => status))).toEqual(new Set(['rejected']));
  await expect(ring.send('late')).rejects.toThrow('closed');
});

test('a message that JSON would change or cannot hold is refused', async () => {
  const ring = await join(await addresses(2), 0);
  const loop: unknown[] = [];
  loop.push(loop);
  for (const message of [undefined, Number.NaN, 1n, new Map([[1, 2]]), { at: new Date() }, loop, 'x'.repeat(7999)]) {
    await expect(ring.send(message)).rejects.toThrow('plain JSON of at most 8000 bytes');
  }
});

test('a callback that throws closes the node and frees its port', async () => {
  const [port, other] = await freePorts(2);
  const onWaiting = () => {
    throw new Error('mine');
  };
  const ring = await join([`127.0.0.1:${port}`, `127.0.0.1:${other}`], 0, { onWaiting });
  await expect(ring.closed).rejects.toThrow('mine');
  expect(await isFree(port)).toBe(true);
});

test('a bad list of nodes is refused with its cure', async () => {
  const [one, two] = await addresses(2);
  await expect(join([one], 0)).rejects.toThrow('List from 2 to 32');
  await expect(join([one, '127.0.0.1'], 0)).rejects.toThrow('nodes[1]: "127.0.0.1" has no port');
  await expect(join([one, one], 0)).rejects.toThrow('listed twice');
  await expect(join([one, two], 2)).rejects.toThrow('from 0 to 1');
  await expect(join([one, two], 0, { secret: '' })).rejects.toThrow('the password is empty');
  await expect(join([one, two], '0', { onMessage: undefined })).rejects.toThrow(/number.*self.*function.*onMessage/s);
});

test('once the history is at its limit, sends are refused on every node, and the ring stays up', async () => {
  const nodes = await addresses(2);
  const [ana, bia] = [await join(nodes, 0, { maxHistoryBytes: 2000 }), await join(nodes, 1, { maxHistoryBytes: 2000 })];
  const sends = await Promise.allSettled([1, 2, 3, 4].map(() => ana.send('x'.repeat(900))));
  expect(sends.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected', 'rejected']);
  await expect(bia.send('more')).rejects.toThrow('history has reached 2000 bytes');
  expect([ana.heard.length, bia.heard.length]).toEqual([2, 2]);
});
