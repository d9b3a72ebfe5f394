/** Frames to datagrams and back. docs/protocol.md gives the same layout as a table. */
import { crc32 } from 'node:zlib';
import { z } from 'zod';
import { parseJson } from '../../attempt.js';
import { MAX_COUNT } from './entry.js';
import { type Frame, type Header, KINDS, type Kind, messageSchema } from './frames.js';
import { type Mac, withMac } from './mac.js';
import { DATAGRAM_SIZES } from './path-mtu.js';

export const VERSION = 1;
export const HEADER_BYTES = 40;
/** Leaves 60 of 1,200 bytes for a password's envelope. */
export const MAX_DATAGRAM_BYTES = DATAGRAM_SIZES[0];
const SMALLEST_DATAGRAM_BYTES = Math.min(...DATAGRAM_SIZES);
export const MAX_PARTS = 72;
const PART_BYTES = MAX_DATAGRAM_BYTES - HEADER_BYTES;

/** Every frame passes this check, so it is worth compiling. */
const compiledSchema = z.compile(messageSchema);

const MAGIC = 0x414e454c;
const NO_NODE = 0xffff;
const RELAYED = 0x80;
const AT = {
  version: 4,
  kind: 5,
  part: 6,
  parts: 7,
  from: 8,
  to: 10,
  via: 12,
  game: 14,
  counter: 22,
  proposer: 26,
  hop: 28,
  whole: 32,
  checksum: 36,
} as const;

/** One datagram: a whole frame, or one part of it. */
export interface Datagram {
  header: Header;
  kind: Kind;
  /** It has passed its `via` node. */
  relayed: boolean;
  part: number;
  parts: number;
  /** CRC-32 of the whole body, which tells the parts of one frame from another's. */
  whole: number;
  bytes: Buffer;
}

export type Unreadable = 'junk' | 'oversized' | 'version' | 'checksum' | 'malformed';

/** `sizeFor` gives the largest datagram to use, and is asked only where that matters. */
export function encodeFrame(
  frame: Frame,
  sizeFor: (whole: number) => number = () => MAX_DATAGRAM_BYTES,
  mac?: Mac,
): Buffer[] {
  const json = JSON.stringify(frame.body);
  const body = Buffer.from(mac ? withMac(frame, json, mac) : json);
  if (body.length > MAX_PARTS * PART_BYTES)
    throw new Error(`a ${frame.kind} frame of ${body.length} bytes is over the limit`);
  const crc = HEADER_BYTES + body.length > SMALLEST_DATAGRAM_BYTES ? crc32(body) : undefined;
  const parts = crc === undefined ? 1 : Math.min(Math.ceil(body.length / (sizeFor(crc) - HEADER_BYTES)), MAX_PARTS);
  const whole = parts > 1 ? (crc ?? 0) : 0;
  const datagrams: Buffer[] = [];
  for (let part = 0; part < parts; part++) {
    // Cut evenly, so that the count of parts says where the cuts are, whatever size was asked for.
    const start = Math.ceil((part * body.length) / parts);
    const end = Math.ceil(((part + 1) * body.length) / parts);
    const bytes = Buffer.allocUnsafe(HEADER_BYTES + end - start);
    bytes.writeUInt32BE(MAGIC, 0);
    bytes[AT.version] = VERSION;
    bytes[AT.kind] = KINDS.indexOf(frame.kind) + 1;
    bytes[AT.part] = part;
    bytes[AT.parts] = parts;
    bytes.writeUInt16BE(frame.from, AT.from);
    bytes.writeUInt16BE(frame.to, AT.to);
    bytes.writeUInt16BE(frame.via ?? NO_NODE, AT.via);
    bytes.write(frame.game, AT.game, 8, 'hex');
    bytes.writeUInt32BE(frame.epoch[0], AT.counter);
    bytes.writeUInt16BE(frame.epoch[1], AT.proposer);
    bytes.writeUInt32BE(frame.hop, AT.hop);
    bytes.writeUInt32BE(whole, AT.whole);
    body.copy(bytes, HEADER_BYTES, start, end);
    bytes.writeUInt32BE(checksum(bytes), AT.checksum);
    datagrams.push(bytes);
  }
  return datagrams;
}

export function readDatagram(raw: Uint8Array): Datagram | Unreadable {
  const bytes = Buffer.isBuffer(raw) ? raw : Buffer.from(raw.buffer, raw.byteOffset, raw.length);
  if (bytes.length > MAX_DATAGRAM_BYTES) return 'oversized';
  if (bytes.length <= AT.version || bytes.readUInt32BE(0) !== MAGIC) return 'junk';
  if (bytes[AT.version] !== VERSION) return 'version';
  if (bytes.length < HEADER_BYTES || bytes.readUInt32BE(AT.checksum) !== checksum(bytes)) return 'checksum';

  const kindByte = bytes.readUInt8(AT.kind);
  const kind = KINDS[(kindByte & ~RELAYED) - 1];
  const part = bytes.readUInt8(AT.part);
  const parts = bytes.readUInt8(AT.parts);
  const via = bytes.readUInt16BE(AT.via);
  const header: Header = {
    game: bytes.toString('hex', AT.game, AT.game + 8),
    from: bytes.readUInt16BE(AT.from),
    to: bytes.readUInt16BE(AT.to),
    via: via === NO_NODE ? null : via,
    epoch: [bytes.readUInt32BE(AT.counter), bytes.readUInt16BE(AT.proposer)],
    hop: bytes.readUInt32BE(AT.hop),
  };
  const inRange = header.hop < MAX_COUNT && header.epoch[0] < MAX_COUNT && part < parts && parts <= MAX_PARTS;
  if (kind === undefined || !inRange) return 'malformed';
  return { header, kind, relayed: kindByte >= RELAYED, part, parts, whole: bytes.readUInt32BE(AT.whole), bytes };
}

/** Joins all the parts of one frame, in order. */
export function bodyOf(parts: readonly Datagram[]): string {
  if (parts.length === 1) return parts[0]?.bytes.toString('utf8', HEADER_BYTES) ?? '';
  return Buffer.concat(parts.map(({ bytes }) => bytes.subarray(HEADER_BYTES))).toString();
}

/** The frame, if its body is well-formed. */
export function decodeFrame(parts: readonly Datagram[], text: string = bodyOf(parts)): Frame | undefined {
  const [first] = parts;
  if (first === undefined) return undefined;
  const message = compiledSchema.safeParse({ kind: first.kind, body: parseJson(text) }).data;
  return message && Object.assign(message, first.header);
}

/** The copy that a `via` node sends on. The mark keeps a detour to one extra hop. */
export function markRelayed(datagram: Datagram): Buffer {
  const bytes = Buffer.from(datagram.bytes);
  bytes.writeUInt8(bytes.readUInt8(AT.kind) | RELAYED, AT.kind);
  bytes.writeUInt32BE(checksum(bytes), AT.checksum);
  return bytes;
}

export function checksum(bytes: Buffer): number {
  return crc32(bytes.subarray(HEADER_BYTES), crc32(bytes.subarray(0, AT.checksum)));
}
