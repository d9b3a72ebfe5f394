import type { WebSocket } from 'ws';
import { CLOSED } from './contract.js';
import { allowance, type Limits } from './guards.js';

/** An open page that has passed every check. Messages are JSON both ways. */
export interface Visitor {
  send(message: unknown): void;
}

export interface VisitorListener {
  /** Parsed, but not yet checked; undefined if it was no JSON. */
  message(message: unknown): void;
  left(): void;
}

/** Holds `socket` to the limits for as long as it is open. */
export function attend(socket: WebSocket, limits: Limits, welcome: (visitor: Visitor) => VisitorListener): void {
  const isOpen = (): boolean => socket.readyState === socket.OPEN;
  const listener = welcome({
    send(message) {
      if (socket.bufferedAmount > limits.unreadBytes) socket.terminate();
      else if (isOpen()) socket.send(JSON.stringify(message));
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
  socket.on('pong', () => {
    answered = admit();
  });
  socket.on('ping', admit);
  socket.on('message', (data) => admit() && listener.message(parse(String(data))));
  socket.on('close', () => {
    clearInterval(pings);
    listener.left();
  });
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
