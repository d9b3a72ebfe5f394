/** A page's side of the socket, without a browser. */

import { EventEmitter, once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type ClientOptions, WebSocket } from 'ws';
import type { ToPage } from '../../../src/ui/web/messages.js';

/** Stands in for dist/pages, which unit tests do not build. */
export function builtPages() {
  const directory = mkdtempSync(join(tmpdir(), 'anel-pages-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const folder of ['assets', 'games/page']) mkdirSync(join(directory, folder), { recursive: true });
  writeFileSync(join(directory, 'games/page/index.html'), '<p>table</p>');
  writeFileSync(join(directory, 'assets/a.js'), '0');
  writeFileSync(join(directory, 'private.txt'), 'private');
  return directory;
}

export function visit(link: string, options: ClientOptions = {}) {
  const { host, origin, hash } = new URL(link);
  const socket = new WebSocket(`ws://${host}/socket?key=${hash.slice(1)}`, { origin, ...options });
  const heard: ToPage[] = [];
  const changes = new EventEmitter();
  socket.on('message', (data) => {
    heard.push(JSON.parse(String(data)));
    changes.emit('change');
  });
  onTestFinished(() => socket.terminate());
  let read = 0;
  return {
    socket,
    heard,
    /** The close code, or why the handshake failed. */
    ended: new Promise((resolve) => socket.on('close', resolve).on('error', ({ message }) => resolve(message))),
    send: (message: unknown) => socket.send(JSON.stringify(message)),
    async next() {
      while (read === heard.length) await once(changes, 'change');
      return heard[read++];
    },
  };
}
