import { Buffer } from 'buffer/index.js';

// The library has no `base64url`, though its `base64` reads that alphabet too.
const { from } = Buffer;
const { toString: toText } = Buffer.prototype;

Object.assign(Buffer, {
  from: (...parts: unknown[]): unknown =>
    Reflect.apply(from, Buffer, parts[1] === 'base64url' ? [parts[0], 'base64'] : parts),
});
Buffer.prototype.toString = function (this: Buffer, encoding?: string, start?: number, end?: number): string {
  if (encoding !== 'base64url') return toText.call(this, encoding, start, end);
  return toText.call(this, 'base64', start, end).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
};

export { Buffer };
