/** A table's datagrams. They share a port with its games, whose own begin otherwise. docs/table.md has the bytes. */

import { crc32 } from 'node:zlib';
import sodium from 'libsodium-wrappers-sumo';
import type { z } from 'zod';
import { attempt, parseJson } from '../attempt.js';
import { type Bytes, derive } from '../dealing/primitives.js';

const MAGIC = 'MESA';
export const LOBBY_VERSION = 1;
/** `version` is the one kind that every version must keep: it answers a knock that cannot be read. */
const KINDS = ['version', 'knock', 'answer', 'request', 'verdict', 'gossip', 'game'] as const;
const HEAD_BYTES = 6;
/** It tells damage from a wrong code. */
const CRC_BYTES = 4;
const NONCE_BYTES = 24;
const TAG_BYTES = 16;

export type Kind = (typeof KINDS)[number];

/** Where a datagram comes from or goes. Only the shell knows what it means; a space parts the host from the port. */
export type Address = string;

export interface Datagram {
  to: Address;
  bytes: Bytes;
}

export function wrap(kind: Kind, ...parts: Bytes[]): Buffer {
  const bytes = Buffer.concat([
    Buffer.from(MAGIC),
    Buffer.of(LOBBY_VERSION, KINDS.indexOf(kind)),
    ...parts,
    Buffer.alloc(CRC_BYTES),
  ]);
  bytes.writeUInt32BE(crc32(bytes.subarray(0, -CRC_BYTES)), bytes.length - CRC_BYTES);
  return bytes;
}

/** Undefined if the datagram is damaged, or is not a table's. */
export function unwrap(datagram: Bytes): { version: number; kind: Kind | undefined; body: Buffer } | undefined {
  const bytes = Buffer.from(datagram.buffer, datagram.byteOffset, datagram.length);
  if (bytes.length < HEAD_BYTES + CRC_BYTES || bytes.toString('latin1', 0, MAGIC.length) !== MAGIC) return undefined;
  if (crc32(bytes.subarray(0, -CRC_BYTES)) !== bytes.readUInt32BE(bytes.length - CRC_BYTES)) return undefined;
  return { version: bytes.readUInt8(4), kind: KINDS[bytes.readUInt8(5)], body: bytes.subarray(HEAD_BYTES, -CRC_BYTES) };
}

/** Fresh secrets without end, from one that the shell drew at random for this run. */
export function secretsFrom(seed: Bytes): (size: number) => Bytes {
  let drawn = 0;
  return (size) => derive(seed, ['draw', drawn++], size);
}

/** JSON under XChaCha20-Poly1305, padded with spaces so that the datagram has at least `length` bytes. */
export function seal(message: unknown, key: Bytes, draw: (size: number) => Bytes, length = 0): Buffer {
  const text = Buffer.from(JSON.stringify(message));
  const padding = Buffer.alloc(
    Math.max(0, length - HEAD_BYTES - CRC_BYTES - NONCE_BYTES - TAG_BYTES - text.length),
    ' ',
  );
  const nonce = draw(NONCE_BYTES);
  const plain = Buffer.concat([text, padding]);
  return Buffer.concat([nonce, sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(plain, null, null, nonce, key)]);
}

export function unseal<Message>(sealed: Bytes, key: Bytes, schema: z.ZodType<Message>): Message | undefined {
  const [nonce, box] = [sealed.subarray(0, NONCE_BYTES), sealed.subarray(NONCE_BYTES)];
  const plain = attempt(() => sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(null, box, null, nonce, key));
  return plain && schema.safeParse(parseJson(Buffer.from(plain).toString())).data;
}
