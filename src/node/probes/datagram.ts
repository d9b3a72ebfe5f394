/** Probes to datagrams and back. docs/lan.md gives the same layout as a table. */
import { randomBytes } from 'node:crypto';
import { crc32 } from 'node:zlib';
import sodium from 'libsodium-wrappers-sumo';
import { z } from 'zod';
import { attempt, parseJson } from '../../core/attempt.js';
import { seatSchema } from '../../core/table/settings.js';

const MAGIC = 0x534f4e44;
const VERSION = 1;
const AT = { version: 4, sealed: 5, from: 6, body: 8 } as const;
const NONCE_BYTES = 24;
const TAG_BYTES = 16;
const CRC_BYTES = 4;
const MAX_STOPS = 5;
/** A probe keeps its length all the way, so its sender leaves room for a card if it asks for one. */
export const PROBE_BYTES = { bare: 192, withCard: 1200 } as const;

/** Why a seat's datagrams cannot be read. */
const MISMATCHES = ['other-version', 'other-password', 'no-password', 'has-password'] as const;
export type Mismatch = (typeof MISMATCHES)[number] | 'malformed';

const cardSchema = z.object({
  seat: seatSchema,
  role: z.enum(['node', 'doctor']),
  version: z.string().regex(/^[\w.+-]{1,32}$/),
  protocol: z.int(),
  /** Left out where they do not fit. */
  settings: z.unknown().optional(),
  /** Whose datagrams arrived just now, and in what state. */
  heard: z.array(z.tuple([seatSchema, z.enum(['sound', ...MISMATCHES])])).max(32),
  /** Whose datagrams arrived just now, all malformed. Older doctors refuse a card with a state that they do not know. */
  malformed: z.array(seatSchema).max(32).optional(),
});
/** What a stop says of itself. */
export type Card = z.infer<typeof cardSchema>;

const probeSchema = z.object({
  /** Random for each survey. */
  visit: z.string().length(16),
  id: z.int().min(0),
  /** Seats. The first and the last are the same, and that one returns the probe to whoever handed it in. */
  route: z.array(seatSchema).min(1).max(MAX_STOPS),
  /** How many stops it has passed. */
  at: z.int().min(0).max(MAX_STOPS),
  /** The stop that is to add its card. */
  ask: z.int().optional(),
  card: cardSchema.optional(),
});
export type Probe = z.infer<typeof probeSchema>;

export const isProbe = (datagram: Buffer): boolean =>
  datagram.length >= PROBE_BYTES.bare && datagram.length <= PROBE_BYTES.withCard && datagram.readUInt32BE(0) === MAGIC;

/** The seat that a probe claims to have come from last. */
export const probedBy = (datagram: Buffer): number => datagram.readUInt16BE(AT.from);

/** Exactly `length` bytes, or nothing if the probe does not fit them. */
export function writeProbe(probe: Probe, from: number, length: number, key?: Uint8Array): Buffer | undefined {
  const text = Buffer.alloc(length - AT.body - CRC_BYTES - (key ? NONCE_BYTES + TAG_BYTES : 0), ' ');
  const json = JSON.stringify(probe);
  if (Buffer.byteLength(json) > text.length) return undefined;
  text.write(json);
  const bytes = Buffer.alloc(length);
  bytes.writeUInt32BE(MAGIC);
  bytes.writeUInt8(VERSION, AT.version);
  bytes.writeUInt8(key ? 1 : 0, AT.sealed);
  bytes.writeUInt16BE(from, AT.from);
  bytes.set(key ? seal(text, bytes.subarray(0, AT.body), key) : text, AT.body);
  bytes.writeUInt32BE(crc32(bytes.subarray(0, -CRC_BYTES)), length - CRC_BYTES);
  return bytes;
}

/** Undefined for what is damaged, or no probe at all. */
export function readProbe(datagram: Buffer, key?: Uint8Array): Probe | Mismatch | undefined {
  if (!isProbe(datagram)) return undefined;
  if (crc32(datagram.subarray(0, -CRC_BYTES)) !== datagram.readUInt32BE(datagram.length - CRC_BYTES)) return undefined;
  if (datagram[AT.version] !== VERSION) return 'other-version';
  if (Boolean(datagram[AT.sealed]) !== Boolean(key)) return key ? 'no-password' : 'has-password';
  const body = datagram.subarray(AT.body, -CRC_BYTES);
  const text = key ? unseal(body, datagram.subarray(0, AT.body), key) : body;
  if (!text) return 'other-password';
  return probeSchema.safeParse(parseJson(text.toString())).data;
}

function seal(text: Buffer, head: Buffer, key: Uint8Array): Buffer {
  const nonce = randomBytes(NONCE_BYTES);
  return Buffer.concat([nonce, sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(text, head, null, nonce, key)]);
}

function unseal(body: Buffer, head: Buffer, key: Uint8Array): Buffer | undefined {
  const [nonce, sealed] = [body.subarray(0, NONCE_BYTES), body.subarray(NONCE_BYTES)];
  return attempt(() => Buffer.from(sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(null, sealed, head, nonce, key)));
}
