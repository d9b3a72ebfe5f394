import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { hostname } from 'node:os';

export const LIMITS = {
  messageBytes: 4096,
  /** A socket may send this many messages at once, and earns `messagesPerSecond` back. */
  burst: 100,
  messagesPerSecond: 30,
  sockets: 64,
  /** Of any kind, sockets included. */
  connections: 256,
  /** A page that has this much unread is dropped, and starts afresh when it returns. */
  unreadBytes: 8 * 2 ** 20,
  /** A page that has answered no ping in this time is dropped. */
  pingMs: 10_000,
  requestMs: 10_000,
};
export type Limits = typeof LIMITS;

export function newKey(): string {
  return randomBytes(16).toString('base64url');
}

export function isKey(given: string, key: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(given), digest(key));
}

/**
 * Another site can point a name of its own at this machine, so only addresses and this machine's names pass. Any port
 * does, since Docker or a tunnel may have changed it.
 */
export function isOwnHost({ headers: { host = '' } }: IncomingMessage): boolean {
  const [, bracketed, bare] = /^(?:\[(.+)\]|([^:]+))(?::\d+)?$/.exec(host.toLowerCase()) ?? [];
  const name = bracketed ?? bare ?? '';
  const own = hostname().toLowerCase();
  return isIP(name) !== 0 || ['localhost', own, `${own}.local`].includes(name);
}

export function isOwnOrigin({ headers: { host, origin } }: IncomingMessage): boolean {
  return origin === `http://${host}`;
}

/** A token bucket: each call spends one message, and tells whether there was one to spend. */
export function allowance({ burst, messagesPerSecond }: Limits): () => boolean {
  let left = burst;
  let since = performance.now();
  return () => {
    const now = performance.now();
    left = Math.min(burst, left + ((now - since) / 1000) * messagesPerSecond) - 1;
    since = now;
    return left >= 0;
  };
}

/** A page loads nothing but its own files, talks only to its own server, and is shown in no frame. */
export function securityHeaders(host: string): Record<string, string> {
  const policy = [
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    // Older Safaris do not count a WebSocket as 'self'.
    `connect-src 'self' ws://${host}`,
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ];
  return {
    'Content-Security-Policy': policy.join('; '),
    'Cross-Origin-Resource-Policy': 'same-origin',
    'Referrer-Policy': 'no-referrer',
    'X-Content-Type-Options': 'nosniff',
    'Cache-Control': 'no-cache',
  };
}
