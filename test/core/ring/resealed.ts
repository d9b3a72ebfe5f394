import { crc32 } from 'node:zlib';
import { HEADER_BYTES } from '../../../src/core/ring/wire/datagram.js';

/** The same datagram with another body, or header byte, and a checksum to match. */
export function resealed(datagram, body = datagram.subarray(HEADER_BYTES), change = () => {}) {
  const bytes = Buffer.concat([datagram.subarray(0, HEADER_BYTES), Buffer.from(body)]);
  change(bytes);
  bytes.writeUInt32BE(crc32(Buffer.concat([bytes.subarray(0, 36), bytes.subarray(HEADER_BYTES)])), 36);
  return bytes;
}
