import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { Connection, type Host, hangUp, type Keepalive } from './connection.js';
import { noticeLine } from './protocol.js';

export const KEEPALIVE: Keepalive = { firstMs: 2000, everyMs: 10_000 };
const MAX_CONNECTIONS = 500;

export interface ServerOptions {
  addr: string;
  /** 0 for any that is free. */
  port: number;
  keepalive: Keepalive | undefined;
  maxConnections?: number;
}

export interface Listening {
  readonly port: number;
  /** Hangs up on every client, after what was already sent to it. */
  close(): Promise<void>;
}

/** Rejects with the system's error if the address cannot be had. */
export async function listen(host: Host, options: ServerOptions): Promise<Listening> {
  const { addr, port, keepalive, maxConnections = MAX_CONNECTIONS } = options;
  const connections = new Set<Connection>();
  const accept = (socket: Socket): void => {
    // A `close` always follows.
    socket.on('error', () => {});
    if (connections.size >= maxConnections) {
      hangUp(socket, `${noticeLine('O servidor está lotado. Tente mais tarde.')}\n`);
      return;
    }
    const connection = new Connection(socket, host, keepalive);
    connections.add(connection);
    socket.once('close', () => connections.delete(connection));
  };
  // Half open, so that lines piped in just before the end of the input still get their answers.
  const server = createServer({ allowHalfOpen: true, noDelay: true }, accept);
  // Those that are being turned away count here too.
  server.maxConnections = 2 * maxConnections;
  await once(server.listen(port, addr), 'listening');
  // A failed accept, as when file descriptors run out, costs that client alone.
  server.on('error', () => {});
  const address = server.address();
  return {
    port: typeof address === 'object' && address ? address.port : port,
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      for (const connection of connections) connection.close();
      await closed;
    },
  };
}
