import { isIPv4, isIPv6, SocketAddress } from 'node:net';
import { domainToASCII } from 'node:url';
import type { Phrase, Texts } from '../../core/language.js';
import { quote, refuse } from './error.js';
import { isOwnBroadcast } from './machine.js';
import { MAX_PORT } from './schema.js';

/** Reads HOST, HOST:PORT, an IPv6 address or [IPV6]:PORT. Each host comes out in one spelling, without brackets. */
export function parseAddress(text: string, place: Phrase): { addr: string; port?: number } {
  const parts = /^\[(.*)\](?:\s*:\s*(\d+))?$/.exec(text) ?? /^([^:]*):\s*(\d+)$/.exec(text);
  const addr = canonicalHost((parts?.[1] ?? text).trim(), place);
  const kind = unusableKind(addr);
  if (kind) {
    refuse(place, {
      en: `${quote(text)} is ${kind.en} address, not one machine's. Write the address at which the others reach that one machine; "anel init" shows it there.`,
      pt: `${quote(text)} é um endereço ${kind.pt}, e não o de uma máquina. Escreva o endereço pelo qual as outras chegam a ela; lá, "anel init" o mostra.`,
    });
  }
  if (parts?.[2] === undefined) return { addr };
  const port = Number(parts[2]);
  if (port < 1 || port > MAX_PORT) {
    refuse(place, {
      en: `the port in ${quote(text)} is out of range. It must be from 1 to ${MAX_PORT}.`,
      pt: `a porta em ${quote(text)} está fora da faixa. Deve ser de 1 a ${MAX_PORT}.`,
    });
  }
  return { addr, port };
}

function canonicalHost(host: string, place: Phrase): string {
  if (isIPv4(host)) return host;
  const [bare = '', ...zone] = host.split('%');
  if (isIPv6(bare) && zone.length <= 1 && zone.every((name) => /^[\w.-]+$/.test(name))) {
    const { address } = new SocketAddress({ address: bare, family: 'ipv6' });
    return /^::ffff:([\d.]+)$/.exec(address)?.[1] ?? [address, ...zone].join('%');
  }
  if (/^[\d.,]+$/.test(host)) {
    // Resolvers read 010 as eight and 10.1 as 10.0.0.1, which is seldom what was meant.
    refuse(place, {
      en: `${quote(host)} is not an IPv4 address. Write four numbers from 0 to 255, with dots between and no leading zeros.`,
      pt: `${quote(host)} não é um endereço IPv4. Escreva quatro números de 0 a 255, separados por pontos e sem zeros à esquerda.`,
    });
  }
  if (host.includes('/')) {
    refuse(place, {
      en: `${quote(host)} has a "/". Leave out any prefix (udp://) or netmask (/24).`,
      pt: `${quote(host)} tem uma "/". Tire o prefixo (udp://) ou a máscara (/24).`,
    });
  }
  const name = /^[\p{L}\p{M}\d_.-]+$/u.test(host) ? domainToASCII(host) : '';
  if (name.length > 253 || isIPv4(name) || !/^\w[\w-]{0,62}(\.\w[\w-]{0,62})*\.?$/.test(name)) {
    refuse(place, {
      en: `${quote(host)} is not an address. Write a host name or an IP address, such as lab-1, 192.168.0.10:20001 or [::1]:20001.`,
      pt: `${quote(host)} não é um endereço. Escreva um nome de máquina ou um IP, como lab-1, 192.168.0.10:20001 ou [::1]:20001.`,
    });
  }
  return name;
}

function unusableKind(addr: string): Texts | undefined {
  const first = isIPv4(addr) ? Number.parseInt(addr, 10) : Number.NaN;
  if (first === 0 || /^::(%|$)/.test(addr)) return { en: 'an unspecified', pt: 'não especificado' };
  if ((first >= 224 && first < 240) || /^ff[\da-f]{2}:/.test(addr)) return { en: 'a multicast', pt: 'de multicast' };
  if (first === 255 && addr !== '255.255.255.255')
    return { en: 'a netmask or a reserved', pt: 'reservado ou uma máscara' };
  const broadcast = first === 255 || (isIPv4(addr) && isOwnBroadcast(addr));
  return broadcast ? { en: 'a broadcast', pt: 'de broadcast' } : undefined;
}

/** The way back from `parseAddress`. */
export const hostAndPort = (host: string, port: number): string => `${host.includes(':') ? `[${host}]` : host}:${port}`;

/** Equal for addresses that are known, without asking a resolver, to be one and the same. */
export const machineOf = ({ addr }: { addr: string }): string =>
  addr.replace(/\.$/, '').replace(/^localhost$/, '127.0.0.1');
