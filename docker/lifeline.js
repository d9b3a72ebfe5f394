// `docker compose run terminal` starts the bots' containers, and Compose never stops them. So the terminal holds a TCP
// connection to each, and a bot leaves the game when that ends, however the terminal did. Under `docker compose up`
// nobody connects. Node loads this before `anel`, with --import.

import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMainThread } from 'node:worker_threads';

/** Inside Compose's own network, and not published. */
const PORT = 20002;
const TRIES = 100;
const RETRY_MS = 100;

/** As Ctrl-C does. Before `anel` listens for that, there is no game to leave. */
function leave() {
  if (!process.emit('SIGINT')) process.exit(0);
}

/** The bot's container has started, but may not listen yet. If it never does, `anel` says whom it waits for. */
async function hold(host) {
  for (let tries = 0; tries < TRIES; tries++) {
    const socket = connect(PORT, host);
    const held = await new Promise((resolve) =>
      socket.on('connect', () => resolve(true)).on('error', () => resolve(false)),
    );
    if (held) return socket.unref();
    await sleep(RETRY_MS);
  }
}

if (isMainThread && process.env.ANEL_BOTS) {
  await Promise.all(process.env.ANEL_BOTS.split(' ').map(hold));
} else if (isMainThread) {
  const server = createServer((socket) =>
    socket
      .on('error', () => {})
      .on('close', leave)
      .resume()
      .unref(),
  );
  server.listen(PORT).unref();
}
