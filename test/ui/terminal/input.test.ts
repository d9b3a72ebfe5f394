import { emitKeypressEvents } from 'node:readline';
import { PassThrough } from 'node:stream';
import { expect, it } from 'vitest';
import { InputDecoder } from '../../../src/ui/terminal/fullscreen/input.js';

function decode(...chunks: string[]) {
  const [stream, decoder, inputs] = [new PassThrough(), new InputDecoder(), []];
  emitKeypressEvents(stream);
  stream.on('keypress', (text, key) => inputs.push(decoder.take(text, key, 0)));
  for (const chunk of chunks) stream.emit('data', Buffer.from(chunk));
  return inputs.filter((input) => input !== undefined);
}

it('reads a left click among keys, however it is split, and no key from its release', () => {
  const bytes = 'a\x1b[<0;120;7M\x1b[<0;120;7m\x1b[A\r';
  for (const chunks of [[bytes], [...bytes]]) {
    expect(decode(...chunks)).toEqual(['a', { column: 119, row: 6 }, 'up', 'return']);
  }
});

it('takes nothing from the wheel, the other buttons or an older kind of report', () => {
  expect(decode('\x1b[<64;3;3M\x1b[<2;3;3M\x1b[M qy', 'é')).toEqual(['é']);
});

it('gets over a report that is cut short', () => {
  expect(decode('\x1b[<0;1\x03', 'q')).toEqual(['ctrl-c', 'q']);
});

it('reads a paste as one text and no key, however it is split', () => {
  const bytes = 'a\x1b[200~2\rqy\x03\x1b[201~b';
  for (const chunks of [[bytes], [...bytes]]) expect(decode(...chunks)).toEqual(['a', { pasted: '2\rqy\x03' }, 'b']);
});

it('takes keys again after a paste that never ends', () => {
  const decoder = new InputDecoder();
  decoder.take(undefined, { name: 'paste-start' }, 0);
  expect([10, 5000].map((now) => decoder.take('q', { name: 'q' }, now))).toEqual([undefined, 'q']);
});
