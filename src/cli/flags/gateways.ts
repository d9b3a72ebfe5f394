/** The flags that give a seat to an outside program, and their values. */

import { DEFAULT_PORT } from '../../gateways/minitruco/protocol.js';
import type { Bind } from '../../node/index.js';
import { bareFlag, flag, readPlace, refuseValue, toggle } from './values.js';

const GATEWAYS = 'An outside program plays the seat:';
const MAX_URL_LENGTH = 200;

export const GATEWAY_FLAGS = {
  botwars: flag(GATEWAYS, 'The TrucoBotWars bot at ws://HOST:PORT', parseBotUrl),
  minitruco: bareFlag(
    GATEWAYS,
    `A miniTruco client, at PORT or ADDRESS:PORT (default: 127.0.0.1:${DEFAULT_PORT})`,
    parseListen,
  ),
  keepalive: keepaliveFlag(GATEWAYS),
};

export function keepaliveFlag(group: string): ReturnType<typeof toggle> {
  return toggle(group, 'Drop a miniTruco client that echoes no K line; --no-keepalive suits nc');
}

/** `HOST:PORT` alone means `ws://HOST:PORT`. */
export function parseBotUrl(text: string): string {
  const url = /^[^/]+:\d+\/?$/.test(text) ? `ws://${text}` : text;
  const sound = /^wss?:\/\/[!-~]+$/i.test(url) && !url.includes('#') && url.length <= MAX_URL_LENGTH;
  if (sound && URL.canParse(url)) return url;
  throw new Error(`A bot's address looks like ws://127.0.0.1:8080, not ${JSON.stringify(text.slice(0, 60))}`);
}

/** What `--bind` takes; and also nothing, a bare port, and port 0 for any free one. */
function parseListen(text: string): Bind {
  const place = text === '' ? {} : readPlace(text.replace(/^\d+$/, ':$&'));
  return place ?? refuseValue('minitruco', text, `a port, an IP address or both, such as 0.0.0.0:${DEFAULT_PORT}`);
}
