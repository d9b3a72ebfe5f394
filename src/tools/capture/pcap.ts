/** The classic pcap format (draft-ietf-opsawg-pcap), with the IP and UDP headers that a socket never shows made up again. */

import ipaddr from 'ipaddr.js';

export interface Place {
  address: string;
  port: number;
}

/** LINKTYPE_RAW: a packet starts with its IPv4 or IPv6 header. */
const RAW_IP = 101;
const SNAP_LENGTH = 262_144;
const [UDP, TTL] = [17, 64];

export function fileHeader(): Buffer {
  const header = Buffer.alloc(24);
  header.writeUInt32BE(0xa1b2c3d4, 0);
  header.writeUInt16BE(2, 4);
  header.writeUInt16BE(4, 6);
  header.writeUInt32BE(SNAP_LENGTH, 16);
  header.writeUInt32BE(RAW_IP, 20);
  return header;
}

export const RECORD_HEADER_BYTES = 16;

/** The length of the record that starts with this header. Undefined if `packetRecord` wrote no such header. */
export function recordLength(header: Buffer): number | undefined {
  const length = header.readUInt32BE(8);
  return length > 0 && length === header.readUInt32BE(12) ? RECORD_HEADER_BYTES + length : undefined;
}

/** One datagram at `atMs` of Unix time, between two addresses of one family. */
export function packetRecord(atMs: number, from: Place, to: Place, payload: Uint8Array): Buffer {
  const addresses = Buffer.from([from, to].flatMap(({ address }) => ipaddr.parse(address).toByteArray()));
  const udp = Buffer.concat([words(from.port, to.port, 8 + payload.length, 0), payload]);
  // The pseudo-headers of RFC 768 and RFC 8200 add up alike. A sum of zero is sent as all ones.
  udp.writeUInt16BE(checksum(Buffer.concat([addresses, words(UDP, udp.length), udp])) || 0xffff, 6);
  const ip = addresses.length === 8 ? ipv4Header(addresses, udp.length) : ipv6Header(addresses, udp.length);
  const record = Buffer.alloc(RECORD_HEADER_BYTES);
  record.writeUInt32BE(Math.floor(atMs / 1000), 0);
  record.writeUInt32BE(Math.floor((atMs % 1000) * 1000), 4);
  record.writeUInt32BE(ip.length + udp.length, 8);
  record.writeUInt32BE(ip.length + udp.length, 12);
  return Buffer.concat([record, ip, udp]);
}

function ipv4Header(addresses: Buffer, length: number): Buffer {
  const header = Buffer.concat([words(0x4500, 20 + length, 0, 0, (TTL << 8) | UDP, 0), addresses]);
  header.writeUInt16BE(checksum(header), 10);
  return header;
}

function ipv6Header(addresses: Buffer, length: number): Buffer {
  return Buffer.concat([words(0x6000, 0, length, (UDP << 8) | TTL), addresses]);
}

const words = (...values: number[]): Buffer => Buffer.from(values.flatMap((value) => [value >> 8, value & 0xff]));

/** The Internet checksum of RFC 1071. */
function checksum(bytes: Buffer): number {
  let sum = bytes.reduce((total, byte, at) => total + (at % 2 === 0 ? byte << 8 : byte), 0);
  while (sum > 0xffff) sum = (sum % 0x10000) + Math.floor(sum / 0x10000);
  return 0xffff - sum;
}
