import type { WebSocket } from 'ws';
import { parseJson } from '../../../core/attempt.js';
import { CLOSED } from './contract.js';
import { allowance, type Limits } from './guards.js';

/** An open page that has passed every check. Messages are JSON both ways. */
export interface Visitor {
  send(message: unknown): void;
  /** Calls `arrived` once the page has all that was sent so far. A later call takes the place of this one. */
  confirm(arrived: () => void): void;
}

export interface VisitorListener {
  /** Parsed, but not yet checked; undefined if it was no JSON. */
  message(message: unknown): void;
  left(): void;
}

/** Holds `socket` to the limits for as long as it is open. */
export function attend(socket: WebSocket, limits: Limits, welcome: (visitor: Visitor) => VisitorListener): void {
  const isOpen = (): boolean => socket.readyState === socket.OPEN;
  let awaited = { number: 0, arrived(): void {} };
  const listener = welcome({
    send(message) {
      if (socket.bufferedAmount > limits.unreadBytes) socket.terminate();
      else if (isOpen()) socket.send(JSON.stringify(message));
    },
    confirm(arrived) {
      // A pong repeats its ping's data, and TCP keeps the order.
      awaited = { number: awaited.number + 1, arrived };
      if (isOpen()) socket.ping(String(awaited.number));
    },
  });
  const spend = allowance(limits);
  const admit = (): boolean => {
    if (isOpen() && !spend()) socket.close(CLOSED.tooFast, 'Too many messages.');
    return isOpen();
  };
  let answered = true;
  const pings = setInterval(() => {
    if (answered) socket.ping();
    else socket.terminate();
    answered = false;
  }, limits.pingMs);
  socket.on('pong', (data) => {
    answered = admit();
    if (String(data) === String(awaited.number)) awaited.arrived();
  });
  socket.on('ping', admit);
  socket.on('message', (data) => admit() && listener.message(parseJson(String(data))));
  socket.on('close', () => {
    clearInterval(pings);
    listener.left();
  });
}
