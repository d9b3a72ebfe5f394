import { CLOSED, SOCKET_PATH } from '../server/contract.js';

const RETRY_MS = { least: 250, most: 3000 };
/** A socket that a sleeping device kept may look open for minutes after its other end has gone. */
const STALE_AFTER_HIDDEN_MS = 5000;

/** A server that has been silent for this long is no longer tried, until the reader comes back to the page. */
const GIVE_UP_MS = 120_000;

/** `finished`: the server has closed, or was given up. `refused`: the link's key is wrong. */
export type Link = 'connecting' | 'open' | 'lost' | 'finished' | 'refused';

interface ConnectionListener<Message> {
  message(message: Message): void;
  link(link: Link): void;
  /** The server has said that it will be back at this link. */
  isExpectedBack?(): boolean;
  /** Just before the link is `finished` for want of an answer. */
  gaveUp?(): void;
}

/** The page's socket to its server, made again whenever it breaks. Returns what sends on it, or says that it cannot. */
export function connect<Incoming, Outgoing>(listener: ConnectionListener<Incoming>): (message: Outgoing) => boolean {
  let socket: WebSocket | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let retryMs = RETRY_MS.least;
  let hiddenAt: number | undefined;
  let final = false;
  /** Since when it has been tried in vain, and how that is shown. */
  let down: { since: number; link: Link } | undefined;

  function drop(): void {
    clearTimeout(retry);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = undefined;
    listener.link(down?.link ?? 'lost');
  }

  function open(): void {
    if (final) return;
    drop();
    socket = new WebSocket(`ws://${location.host}${SOCKET_PATH}?key=${encodeURIComponent(location.hash.slice(1))}`);
    socket.onopen = () => listener.link('open');
    socket.onmessage = ({ data }) => {
      retryMs = RETRY_MS.least;
      down = undefined;
      listener.message(JSON.parse(data));
    };
    socket.onclose = ({ code }) => {
      socket = undefined;
      final = (code === CLOSED.finished && !listener.isExpectedBack?.()) || code === CLOSED.wrongKey;
      if (final) return listener.link(code === CLOSED.finished ? 'finished' : 'refused');
      down ??= { since: Date.now(), link: code === CLOSED.finished ? 'finished' : 'lost' };
      if (Date.now() - down.since > GIVE_UP_MS) {
        listener.gaveUp?.();
        return listener.link('finished');
      }
      listener.link(down.link);
      retry = setTimeout(open, retryMs);
      retryMs = Math.min(RETRY_MS.most, retryMs * 2);
    };
  }

  function tryAfresh(): void {
    if (down) down.since = Date.now();
    open();
  }

  document.addEventListener('visibilitychange', () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (!socket || Date.now() - (hiddenAt ?? Date.now()) > STALE_AFTER_HIDDEN_MS) tryAfresh();
  });
  addEventListener('online', tryAfresh);
  addEventListener('offline', open);
  // A new link to the same port differs only in its fragment, which loads nothing by itself.
  addEventListener('hashchange', () => location.reload());
  open();
  return (message) => {
    if (socket?.readyState !== WebSocket.OPEN) return false;
    socket.send(JSON.stringify(message));
    return true;
  };
}
