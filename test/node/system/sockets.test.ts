import { expect, onTestFinished, test, vi } from 'vitest';
import { literalEndpoint } from '../../../src/node/system/addresses.js';
import { refusalTexts } from '../../../src/node/system/refusals.js';
import { type Bind, Sockets } from '../../../src/node/system/sockets.js';
import { freePorts, HAS_IPV6 } from '../../e2e/ports.js';

async function open(addr: string, bind?: Bind) {
  const [port = 0] = await freePorts(1);
  const sockets = await Sockets.open({ id: 0, addr, port }, bind);
  onTestFinished(() => sockets.close());
  const received: number[] = [];
  sockets.onDatagram = (datagram) => received.push(...datagram);
  const send = (bytes: Uint8Array, ip: string, to: number) =>
    sockets.send(bytes, literalEndpoint(ip, to) ?? expect.unreachable());
  return { sockets, port, received, send };
}

test.runIf(HAS_IPV6)('a seat with a name hears IPv4 and IPv6, from a seat that listens on only one', async () => {
  const [named, sender] = [await open('some-host'), await open('127.0.0.1')];
  sender.send(Uint8Array.of(4), '127.0.0.1', named.port);
  sender.send(Uint8Array.of(6), '::1', named.port);
  await vi.waitFor(() => expect(named.received.sort()).toEqual([4, 6]), 10_000);
});

test('--bind moves the address and the port', async () => {
  const [port = 0] = await freePorts(1);
  const mapped = await open('::1', { addr: '127.0.0.1', port });
  mapped.send(Uint8Array.of(1), '127.0.0.1', port);
  await vi.waitFor(() => expect(mapped.received).toEqual([1]), 10_000);
});

test('a send that fails is counted, and the next one goes', async () => {
  const node = await open('127.0.0.1');
  node.send(new Uint8Array(70_000), '127.0.0.1', node.port);
  node.send(Uint8Array.of(1), '127.0.0.1', node.port);
  await vi.waitFor(() => expect([node.sockets.errors, node.received]).toEqual([1, [1]]), 10_000);
});

test("another machine's address is refused, with the cure", async () => {
  await expect(open('192.0.2.200')).rejects.toThrow(/not an address of this machine.*--bind/);
});

test('on macOS, a refused send is put down to the Local Network setting', () => {
  const whom = { en: 'Bia', pt: 'Bia' };
  expect(refusalTexts('EHOSTUNREACH', whom, 'darwin').en).toMatch(/refuses to send to Bia.*Local Network/);
  expect(refusalTexts('EHOSTUNREACH', whom, 'linux').en).not.toMatch(/Local Network/);
});
