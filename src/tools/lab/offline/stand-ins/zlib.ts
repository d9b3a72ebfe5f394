import CRC32 from 'crc-32';

export function crc32(data: Uint8Array | string, seed = 0): number {
  return (typeof data === 'string' ? CRC32.str(data, seed) : CRC32.buf(data, seed)) >>> 0;
}
