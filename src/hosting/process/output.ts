/**
 * Node writes to a terminal, and on Windows to a pipe, with the whole thread waiting. A terminal that is stopped with
 * Ctrl-S, or a reader that has stopped reading, would then stop the ring.
 */

import type { Writable } from 'node:stream';
import { warn } from './messages.js';

/** Several whole games of events. */
const MAX_UNREAD = 4 * 1024 * 1024;

type Done = (error?: Error | null) => void;

const freed = new WeakSet<Writable>();

/** From now on, what `stream` cannot take waits in memory. Past the limit it is dropped, and the user is told. */
export function neverBlock(stream: Writable, tell: typeof warn = warn): void {
  if (freed.has(stream)) return;
  freed.add(stream);
  const write: (text: unknown, encoding: BufferEncoding, done?: Done) => boolean = stream.write.bind(stream);
  let dropped = 0;
  stream.write = (text: unknown, second?: BufferEncoding | Done, third?: Done): boolean => {
    const [encoding, done] = typeof second === 'function' ? [undefined, second] : [second, third];
    if (dropped > 0 || stream.writableLength > MAX_UNREAD) {
      dropped++;
      if (done) process.nextTick(done);
      return false;
    }
    // Each time, because any process that shares the pipe sets it back when it exits.
    stopBlocking(stream);
    return write(text, encoding ?? 'utf8', done);
  };
  stream.on('drain', () => {
    const count = dropped;
    dropped = 0;
    if (count === 0) return;
    tell({
      en: `The output was not being read, so ${count} messages were left out of it. The game went on.`,
      pt: `A saída não estava sendo lida, e ${count} mensagens ficaram de fora. O jogo seguiu.`,
    });
  });
}

/** Node has no public switch for this. A file has no handle, and needs none. */
function stopBlocking(stream: Writable): void {
  const handle = '_handle' in stream ? stream._handle : undefined;
  if (handle instanceof Object && 'setBlocking' in handle && typeof handle.setBlocking === 'function') {
    handle.setBlocking(false);
  }
}
