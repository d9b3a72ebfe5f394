import { crc32 } from 'node:zlib';
import sodium from 'libsodium-wrappers-sumo';
import { attempt } from '../../core/attempt.js';

const MAGIC = 'SELO';
const PLAIN_MAGIC = 'ANEL';
const VERSION = 1;
const KINDS = ['data', 'challenge', 'proof', 'relay'] as const;

/** Offsets. `to`, `session` and `counter` together are the cipher's 24-byte nonce. */
const AT = { version: 4, kind: 5, from: 6, to: 8, session: 10, counter: 26, challenge: 32, body: 40 };
export const SESSION_BYTES = AT.counter - AT.session;
export const CHALLENGE_BYTES = AT.body - AT.challenge;
const COUNTER_BYTES = AT.challenge - AT.counter;
const TAG_BYTES = 16;
const CRC_BYTES = 4;
const OVERHEAD_BYTES = AT.body + TAG_BYTES + CRC_BYTES;
const MAX_DATAGRAM_BYTES = 1200;
const MAX_PAYLOAD_BYTES = MAX_DATAGRAM_BYTES - OVERHEAD_BYTES;

/** Readable by anyone, and authenticated with the body. */
export interface Header {
  kind: (typeof KINDS)[number];
  from: number;
  to: number;
  /** Hex. Random at each start of the node that sealed the datagram. */
  session: string;
  counter: number;
  /** Hex. In `challenge` and `relay`, the number to echo; in `data` and `proof`, the echo. */
  challenge: string;
}

const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

export function encrypt(header: Header, payload: Uint8Array, key: Uint8Array): Uint8Array {
  if (payload.length > MAX_PAYLOAD_BYTES) throw new RangeError(`a payload is at most ${MAX_PAYLOAD_BYTES} bytes`);
  const bytes = Buffer.alloc(payload.length + OVERHEAD_BYTES);
  bytes.write(MAGIC, 'latin1');
  bytes.writeUInt8(VERSION, AT.version);
  bytes.writeUInt8(KINDS.indexOf(header.kind), AT.kind);
  bytes.writeUInt16BE(header.from, AT.from);
  bytes.writeUInt16BE(header.to, AT.to);
  bytes.write(header.session, AT.session, 'hex');
  bytes.writeUIntBE(header.counter, AT.counter, COUNTER_BYTES);
  bytes.write(header.challenge, AT.challenge, 'hex');
  const [head, nonce] = [bytes.subarray(0, AT.body), bytes.subarray(AT.to, AT.challenge)];
  bytes.set(sodium.crypto_aead_xchacha20poly1305_ietf_encrypt(payload, head, null, nonce, key), AT.body);
  bytes.writeUInt32BE(crc32(bytes.subarray(0, -CRC_BYTES)), bytes.length - CRC_BYTES);
  return bytes;
}

/** What an undamaged sealed datagram claims. The checksum is there to tell damage from another password. */
export function readHeader(datagram: Uint8Array): Header | undefined {
  if (datagram.length < OVERHEAD_BYTES || datagram.length > MAX_DATAGRAM_BYTES) return undefined;
  const bytes = asBuffer(datagram);
  const kind = KINDS[bytes.readUInt8(AT.kind)];
  if (!beginsWith(datagram, MAGIC) || bytes.readUInt8(AT.version) !== VERSION || !kind) return undefined;
  if (crc32(bytes.subarray(0, -CRC_BYTES)) !== bytes.readUInt32BE(bytes.length - CRC_BYTES)) return undefined;
  return {
    kind,
    from: bytes.readUInt16BE(AT.from),
    to: bytes.readUInt16BE(AT.to),
    session: bytes.toString('hex', AT.session, AT.counter),
    counter: bytes.readUIntBE(AT.counter, COUNTER_BYTES),
    challenge: bytes.toString('hex', AT.challenge, AT.body),
  };
}

/** The payload of a datagram whose header has been read, if `key` sealed it. */
export function decrypt(datagram: Uint8Array, key: Uint8Array): Uint8Array | undefined {
  const [head, nonce] = [datagram.subarray(0, AT.body), datagram.subarray(AT.to, AT.challenge)];
  const body = datagram.subarray(AT.body, -CRC_BYTES);
  return attempt(() => sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(null, body, head, nonce, key));
}

/** Whether this looks like a frame from a node without a password. */
export const isPlainFrame = (datagram: Uint8Array): boolean => beginsWith(datagram, PLAIN_MAGIC);

const beginsWith = (datagram: Uint8Array, magic: string): boolean =>
  asBuffer(datagram).toString('latin1', 0, magic.length) === magic;
