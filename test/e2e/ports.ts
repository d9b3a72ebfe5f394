import { randomInt } from 'node:crypto';
import { createSocket, type Socket } from 'node:dgram';

// Below the range that systems hand out, and a block for each worker, so that a port stays free until its node starts.
const BLOCK = 1000;
const FIRST = 21_000 + (Number(process.env.VITEST_POOL_ID ?? 0) % 10) * BLOCK;
let next = randomInt(BLOCK);

export function bindUdp(port: number, address = '127.0.0.1'): Promise<Socket> {
  const socket = createSocket(address.includes(':') ? 'udp6' : 'udp4');
  return new Promise((resolve, reject) => {
    socket.once('error', (error) => socket.close(() => reject(error)));
    socket.bind(port, address, () => resolve(socket));
  });
}

async function canBind(port: number, address?: string) {
  const socket = await bindUdp(port, address).catch(() => undefined);
  if (socket) await new Promise<void>((resolve) => socket.close(resolve));
  return socket !== undefined;
}

export const isFree = (port: number) => canBind(port);
/** Many containers have none. */
export const HAS_IPV6 = await canBind(0, '::1');

export async function freePorts(count: number) {
  const ports: number[] = [];
  while (ports.length < count) {
    const port = FIRST + (next++ % BLOCK);
    if (await isFree(port)) ports.push(port);
  }
  return ports;
}
