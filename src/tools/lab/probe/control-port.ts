import { once } from 'node:events';
import { createServer } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { errorCode, NodeError } from '../../../node/system/errors.js';
import { isKey, newKey } from '../../../ui/web/server/guards.js';
import { proofOf } from '../common/key.js';
import { type Order, orderSchema, PATIENCE_MS, REFUSED, read, type StatusReport } from '../common/protocol.js';

const MAX_ORDER_BYTES = 4096;
const MAX_CONNECTIONS = 8;
const MAX_UNREAD_BYTES = 4 * 2 ** 20;
const CLOSE_WAIT_MS = 500;

export interface ControlPortOptions {
  seat: number;
  host: string;
  port: number;
  /** Empty only on loopback. */
  key: string;
}

export interface ControlListener {
  joined(): void;
  obey(order: Order): void;
  left(): void;
}

/** The TCP port through which one lab at a time reaches a node. */
export class ControlPort {
  readonly #server = createServer((_request, response) => response.writeHead(404).end());
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_ORDER_BYTES });
  #lab: WebSocket | undefined;

  constructor(
    private readonly options: ControlPortOptions,
    private readonly listener: ControlListener,
  ) {
    this.#server.maxConnections = MAX_CONNECTIONS;
    this.#server.setTimeout(PATIENCE_MS);
    this.#server.on('upgrade', (request, stream, head) => {
      stream.on('error', () => {});
      // Only a browser sends an Origin, and no web page may reach a node through the browser of its player.
      if (request.headers.origin !== undefined) stream.destroy();
      else this.#sockets.handleUpgrade(request, stream, head, (socket) => this.#challenge(socket));
    });
  }

  async open(): Promise<void> {
    const { host, port } = this.options;
    await once(this.#server.listen(port, host), 'listening').catch((error) => {
      throw new NodeError({
        en: `--lab cannot listen on ${host}, TCP port ${port} (${errorCode(error)}). Give --lab an address of this machine, and free the port or change the seat's.`,
        pt: `--lab não consegue escutar em ${host}, porta TCP ${port} (${errorCode(error)}). Dê a --lab um endereço desta máquina, e libere a porta ou troque a do lugar.`,
      });
    });
    this.#server.on('error', () => {});
  }

  send(report: StatusReport): void {
    if (this.#lab && this.#lab.bufferedAmount > MAX_UNREAD_BYTES) this.#lab.terminate();
    else this.#lab?.send(JSON.stringify(report));
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.#server.close(resolve));
    this.#server.closeAllConnections();
    for (const socket of this.#sockets.clients) dismiss(socket);
    await closed;
  }

  #challenge(socket: WebSocket): void {
    const { seat, key } = this.options;
    const nonce = newKey();
    const silence = setTimeout(() => socket.terminate(), PATIENCE_MS);
    socket.on('error', () => {});
    socket.on('ping', () => socket === this.#lab && silence.refresh());
    socket.on('message', (data) => {
      if (socket.readyState !== socket.OPEN) return;
      const order = read(orderSchema, data);
      if (order === undefined) socket.terminate();
      else if (socket === this.#lab) this.listener.obey(order);
      else if (order.order !== 'join' || !isKey(order.proof, proofOf(key, nonce))) dismiss(socket, REFUSED.wrongKey);
      else if (this.#lab) dismiss(socket, REFUSED.busy);
      else {
        this.#lab = socket;
        this.listener.joined();
      }
    });
    socket.on('close', () => {
      clearTimeout(silence);
      if (socket !== this.#lab) return;
      this.#lab = undefined;
      this.listener.left();
    });
    socket.send(JSON.stringify({ seat, nonce }));
  }
}

function dismiss(socket: WebSocket, code?: number): void {
  socket.close(code);
  setTimeout(() => socket.terminate(), CLOSE_WAIT_MS).unref();
}
