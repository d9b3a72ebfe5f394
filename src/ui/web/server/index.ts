/**
 * Serves one built page and its WebSocket, and nothing else. It checks Host, Origin and the link's key, and bounds
 * connections, message size and message rate, so that what stands behind it sees only well-behaved visitors.
 */

import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { WebSocketServer } from 'ws';
import { CLOSED, SOCKET_PATH } from './contract.js';
import { listenError } from './error.js';
import { BUILT_PAGES, type PageFile, readPage } from './files.js';
import { isKey, isOwnHost, isOwnOrigin, LIMITS, type Limits, newKey, securityHeaders } from './guards.js';
import { attend, type Visitor, type VisitorListener } from './visitor.js';

export type { Visitor, VisitorListener };
export { isKey, newKey };
export type Welcome = (visitor: Visitor) => VisitorListener;

/** How long closing waits for pages to take their last messages. */
const FAREWELL_MS = 1000;
const CLOSE_BEFORE_HANDSHAKE = 'Connection: close\r\nContent-Length: 0\r\n\r\n';

export interface PageOptions {
  /** The page's folder under src/, such as `tools/lab/page`. */
  page: string;
  /** Default: loopback. */
  host?: string | undefined;
  /** 0 takes any free port. */
  port: number;
  /** The link's key. Default: a new one. */
  key?: string | undefined;
  welcome: Welcome;
  /** Who welcomes a visitor with another key, if anyone does. */
  welcomeFor?(key: string): Welcome | undefined;
  limits?: Partial<Limits>;
  /** Where the built pages are, if not in dist/. */
  directory?: string | undefined;
}

export interface PageServer {
  /** The address that it listens on. */
  readonly host: string;
  readonly port: number;
  readonly key: string;
  /** The page's link, with its key, for a browser that reaches this machine at `address`. */
  link(address?: string): string;
  /** Delivers what was sent, then ends every connection. */
  close(): Promise<void>;
}

export async function servePage(options: PageOptions): Promise<PageServer> {
  const { page, host = '127.0.0.1', key = newKey(), directory = BUILT_PAGES } = options;
  const limits = { ...LIMITS, ...options.limits };
  const files = readPage(directory, page);
  const sockets = new WebSocketServer({ noServer: true, maxPayload: limits.messageBytes });
  const server = createServer((request, response) => respond(files, request, response));
  server.maxConnections = limits.connections;
  server.setTimeout(limits.requestMs);

  server.on('upgrade', (request, stream, head) => {
    stream.on('error', () => {});
    const [path, query] = (request.url ?? '').split('?');
    const refuse = (status: string): void => {
      stream.end(`HTTP/1.1 ${status}\r\n${CLOSE_BEFORE_HANDSHAKE}`, () => stream.destroy());
    };
    if (!isOwnHost(request) || !isOwnOrigin(request)) refuse('403 Forbidden');
    else if (path !== SOCKET_PATH) refuse('404 Not Found');
    else if (sockets.clients.size >= limits.sockets) refuse('503 Service Unavailable');
    else {
      sockets.handleUpgrade(request, stream, head, (socket) => {
        // ws has already closed the socket with the fitting code.
        socket.on('error', () => {});
        const given = new URLSearchParams(query).get('key') ?? '';
        const welcome = isKey(given, key) ? options.welcome : options.welcomeFor?.(given);
        if (welcome) return attend(socket, limits, welcome);
        // A browser is told a close code, but never why a handshake failed. Strangers must not fill the places.
        sockets.clients.delete(socket);
        socket.close(CLOSED.wrongKey, 'Wrong key.');
        setTimeout(() => socket.terminate(), FAREWELL_MS).unref();
      });
    }
  });

  await once(server.listen(options.port, host), 'listening').catch((error) => {
    throw listenError(error, host, options.port);
  });
  // A failed accept costs one visitor a retry, and must not end the game.
  server.on('error', () => {});
  const bound = server.address();
  const port = typeof bound === 'object' && bound ? bound.port : options.port;
  return {
    host,
    port,
    key,
    link(address = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host) {
      return `http://${address.includes(':') ? `[${address}]` : address}:${port}/#${key}`;
    },
    async close() {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      for (const socket of sockets.clients) socket.close(CLOSED.finished);
      const impatience = setTimeout(() => {
        for (const socket of sockets.clients) socket.terminate();
      }, FAREWELL_MS);
      await closed;
      clearTimeout(impatience);
    },
  };
}

function respond(files: ReadonlyMap<string, PageFile>, request: IncomingMessage, response: ServerResponse): void {
  const refuse = (status: number, why: string): void => {
    response.writeHead(status, { 'Content-Type': 'text/plain; charset=utf-8' }).end(`${why}\n`);
  };
  const file = files.get(request.url?.split('?')[0] ?? '');
  if (!isOwnHost(request)) refuse(403, 'Open this page by its IP address, as in the link that anel printed.');
  else if (request.method !== 'GET' && request.method !== 'HEAD') refuse(405, 'Only GET is served.');
  else if (!file) refuse(404, 'There is no such page.');
  else {
    const headers = { 'Content-Type': file.type, 'Content-Length': file.body.length };
    response.writeHead(200, { ...securityHeaders(request.headers.host ?? ''), ...headers }).end(file.body);
  }
}
