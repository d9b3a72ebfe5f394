import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withCapture } from '../../src/tools/capture/index.js';
import { fileHeader, packetRecord } from '../../src/tools/capture/pcap.js';
import { tempDir } from '../e2e/harness.js';

const place = { address: '127.0.0.1', port: 1 };
const record = packetRecord(0, place, place, Buffer.from('ola'));

test.for([
  ['nothing', Buffer.alloc(0)],
  ['half a header', record.subarray(0, 9)],
  ['half a record', record.subarray(0, 30)],
  ['a page of zeros', Buffer.alloc(4096)],
])('a capture that ends in %s is resumed after its last whole record', async ([, tail]) => {
  const [path, whole] = [join(tempDir(), 'game.pcap'), Buffer.concat([fileHeader(), record, record])];
  writeFileSync(path, Buffer.concat([whole, tail]));
  await withCapture(async () => undefined, path)({});
  expect(readFileSync(path)).toEqual(whole);
});
