import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { systemClock } from '../../src/node/index.js';
import { Network } from '../../src/node/network.js';
import { bindUdp, freePorts } from '../e2e/ports.js';

const KNOCK = new Uint8Array();

async function table(secret?: string) {
  const addresses = (await freePorts(3)).map((port, id) => ({ id, addr: '127.0.0.1', port }));
  async function open(seat: number) {
    const heard = { receive: vi.fn(), refused: vi.fn(), dropped: vi.fn(), onNotice: vi.fn() };
    const network = await Network.open({ seat, addresses, secret, clock: systemClock, ...heard });
    onTestFinished(() => network.close());
    network.listen(heard);
    return { network, ...heard };
  }
  return { addresses, open };
}

test.each([undefined, 'hush'])('with the password %s, a knock is refused only where no node runs', async (secret) => {
  const { open } = await table(secret);
  const [ana, bia] = [await open(0), await open(1)];
  await vi.waitFor(() => {
    for (const seat of [1, 2]) ana.network.send(seat, KNOCK);
    expect(ana.refused.mock.calls.length).toBeGreaterThan(2);
  }, 10_000);
  expect(new Set(ana.refused.mock.calls.flat())).toEqual(new Set([2]));
  expect([bia.receive, bia.dropped, bia.onNotice].flatMap(({ mock }) => mock.calls)).toEqual([]);
});

test('with a password, a frame for its own seat is dropped, and the node goes on', async () => {
  const { open } = await table('hush');
  const [ana, bia] = [await open(0), await open(1)];
  await vi.waitFor(() => {
    for (const seat of [0, 1]) ana.network.send(seat, Uint8Array.of(1));
    expect(bia.receive).toHaveBeenCalled();
  }, 10_000);
  expect(ana.receive).not.toHaveBeenCalled();
});

test('a knock goes out empty and unsealed, and not over a link that is cut', async () => {
  const { addresses, open } = await table('hush');
  const [ana, door] = [await open(0), await bindUdp(addresses[1].port)];
  onTestFinished(() => void door.close());
  ana.network.faults.set({ cut: true }, 2);
  for (let count = 0; count < 3; count++) {
    for (const seat of [2, 1]) ana.network.send(seat, KNOCK);
    expect((await once(door, 'message'))[0]).toHaveLength(0);
  }
  expect(ana.refused).not.toHaveBeenCalled();
});
