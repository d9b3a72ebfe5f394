import { randomInt } from 'node:crypto';
import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { isIPv6 } from 'node:net';
import type { Texts } from '../../../core/language.js';
import { type Endpoint, literalEndpoint } from '../../../node/system/addresses.js';
import { errorCode, NodeError } from '../../../node/system/errors.js';
import { addressesOf } from '../../../node/system/resolver.js';

export interface Place {
  readonly ip: string;
  readonly port: number;
}

/** `shared` lets others listen on the port too, at another address, if they ask for the same. */
export async function listen({ ip, port }: Place, shared = false): Promise<Socket> {
  const socket = createSocket({ type: isIPv6(ip) ? 'udp6' : 'udp4', reuseAddr: shared });
  try {
    await once(socket.bind(port, ip), 'listening');
  } catch (error) {
    socket.close();
    const code = errorCode(error) ?? String(error);
    const why = BIND_FAULTS[code] ?? { en: code, pt: code };
    throw new NodeError({
      en: `Cannot listen on ${ip}, UDP port ${port}: ${why.en}.`,
      pt: `Não foi possível escutar em ${ip}, porta UDP ${port}: ${why.pt}.`,
    });
  }
  // UDP loses datagrams anyway, so no later failure is fatal.
  return socket.on('error', () => {});
}

/** A port for a program that is yet to start: free now, and below those that a system hands out meanwhile. */
export async function sparePort(): Promise<number> {
  for (let tries = 100; ; tries--) {
    const port = randomInt(10_000, 20_000);
    try {
      await once((await listen({ ip: '127.0.0.1', port })).close(), 'close');
      return port;
    } catch (error) {
      if (tries === 0) throw error;
    }
  }
}

const BIND_FAULTS: Record<string, Texts> = {
  EADDRINUSE: {
    en: 'the port is in use. Stations on one machine need a port each',
    pt: 'a porta está em uso. Estações na mesma máquina precisam de uma porta cada',
  },
  EADDRNOTAVAIL: { en: 'that is not an address of this machine', pt: 'esse não é um endereço desta máquina' },
  EACCES: { en: 'this user may not use that port', pt: 'este usuário não pode usar essa porta' },
};

export async function resolve({ addr, port }: { addr: string; port: number }): Promise<Endpoint> {
  const endpoint = literalEndpoint(addr, port) ?? literalEndpoint((await addressesOf(addr))[0] ?? '', port);
  if (endpoint) return endpoint;
  const en = `Cannot find the host "${addr}". Check its name, or write its IP address.`;
  throw new NodeError({ en, pt: `A máquina "${addr}" não foi encontrada. Confira o nome ou escreva o IP.` }, 'usage');
}
