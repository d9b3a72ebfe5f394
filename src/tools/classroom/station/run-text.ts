/** `anel station` on the text ring: a socket, a timer and a prompt round one `TextStation`. */

import type { Texts } from '../../../core/language.js';
import { randomFor } from '../../../hosting/bots.js';
import { LOOPBACK } from '../../../hosting/ports.js';
import { EXIT, UsageError } from '../../../hosting/process/failure.js';
import { whenAborted } from '../../../hosting/process/interrupts.js';
import { spoken, warn } from '../../../hosting/process/messages.js';
import { hostAndPort } from '../../../node/config/address.js';
import { isOwnAddress, ownAddresses } from '../../../node/config/machine.js';
import { TOO_LONG } from '../../../node/line-reader.js';
import { Alarm, systemClock } from '../../../node/system/clock.js';
import { errorCode, NodeError } from '../../../node/system/errors.js';
import { inert } from '../../../ui/words/voice.js';
import type { Dialect } from '../text/dialect.js';
import type { TextEvent } from '../text/events.js';
import { type Output, type StationSettings, TextStation } from '../text/station.js';
import { tell } from '../text/words.js';
import { helpFor, LINE_TOO_LONG, obey, openTerminal } from './prompt.js';
import { DISCOVERY_PORT, loadTextConfig, type TextConfig } from './text-config.js';
import { listen, type Place, resolve } from './udp.js';

/** With no hold at all, an idle token would take a whole core on every machine. */
const LEAST_HOLD_MS = 10;
/** Lines are dropped while a reader is this many bytes behind, so that it never stops the ring. */
const MAX_UNREAD_BYTES = 1024 * 1024;

export interface TextOptions {
  config: string;
  port?: number | undefined;
  bind?: string | undefined;
  errors?: number | undefined;
  tokenTimeout?: number | undefined;
  leastTime?: number | undefined;
  seed?: number | undefined;
  json?: boolean | undefined;
}

function stationSettings(config: TextConfig, dialect: Dialect, flags: Omit<TextOptions, 'config'>): StationSettings {
  const { nick, holdSeconds, maker = false, errorPercent = 0 } = config;
  const timeoutSeconds = flags.tokenTimeout ?? config.timeoutSeconds ?? Math.max(5, 10 * holdSeconds);
  const leastSeconds = flags.leastTime ?? config.leastSeconds;
  if (leastSeconds !== undefined && leastSeconds >= timeoutSeconds) {
    throw new UsageError({
      en: `The least time must be shorter than the token's time-out, which is ${timeoutSeconds} s.`,
      pt: `O tempo mínimo deve ser menor que o tempo limite do token, que é de ${timeoutSeconds} s.`,
    });
  }
  return {
    dialect,
    nick,
    maker,
    holdMs: Math.max(LEAST_HOLD_MS, holdSeconds * 1000),
    errorShare: flags.errors ?? errorPercent / 100,
    timeoutMs: Math.max(LEAST_HOLD_MS, timeoutSeconds * 1000),
    leastMs: leastSeconds === undefined ? undefined : leastSeconds * 1000,
  };
}

export async function runTextStation(options: TextOptions, dialect: Dialect, signal: AbortSignal): Promise<number> {
  const config = loadTextConfig(options.config, dialect);
  const settings = stationSettings(config, dialect, options);
  const successor = config.successor && (await resolve(config.successor));
  const port = options.port ?? successor?.port ?? DISCOVERY_PORT;
  const bind = options.bind === 'localhost' ? LOOPBACK : options.bind;
  const lan = successor ? undefined : chooseLan(bind);
  // On one machine, 127.0.0.1, 127.0.0.2 and so on can stand for a LAN on which all use one port.
  const aliased = successor?.port === port && successor.ip.startsWith('127.') && successor.ip !== LOOPBACK;
  const everywhere = successor?.family === 6 ? '::' : '0.0.0.0';
  // Only a socket on every address hears broadcasts.
  const ip = lan ? everywhere : (bind ?? (aliased ? LOOPBACK : everywhere));
  const socket = await listen({ ip, port }, lan !== undefined);
  if (lan) socket.setBroadcast(true);
  if (successor?.port === port && (successor.ip === ip || (ip === everywhere && isOwnAddress(successor.ip)))) {
    warn({
      en: 'This station is its own successor. To share a machine with others, give each its own --port.',
      pt: 'Esta estação é a sua própria sucessora. Para dividir a máquina com outras, dê a cada uma a sua --port.',
    });
  }

  const { now } = systemClock;
  const station = new TextStation({ ...settings, ip: lan?.ip }, randomFor(options.seed, 'errors'), now());
  const alarm = new Alarm(systemClock, () => act(station.tick(now())));
  const quit = new AbortController();
  const terminal = openTerminal(!options.json && process.stdin.isTTY && process.stdout.isTTY, (line) => {
    const reply = line === TOO_LONG ? { refusal: LINE_TOO_LONG } : obey(line, station, dialect.everyone, now());
    if (reply === 'quit') quit.abort();
    else if (Array.isArray(reply)) act(reply);
    else if ('answer' in reply) show({ event: 'answer', message: reply.answer.en }, reply.answer);
    else show({ event: 'error', message: reply.refusal.en }, reply.refusal);
  });

  function show(event: TextEvent | { event: 'answer' | 'error'; message: string }, texts: Texts): void {
    if (process.stdout.writableLength > MAX_UNREAD_BYTES) return;
    const time = new Date().toTimeString().slice(0, 8);
    terminal.write(options.json ? JSON.stringify(event) : `${time} ${inert(spoken(texts))}`);
  }

  let lastFailure: string | undefined;
  function send(bytes: Buffer, to: Place): void {
    socket.send(bytes, to.port, to.ip, (error) => {
      const code = errorCode(error);
      const texts = {
        en: `Cannot send to ${to.ip} (${code}).`,
        pt: `Não foi possível enviar para ${to.ip} (${code}).`,
      };
      if (error && code !== lastFailure) show({ event: 'error', message: texts.en }, texts);
      lastFailure = code;
    });
  }

  function act(outputs: Output[]): void {
    for (const output of outputs) {
      if ('event' in output) show(output, tell(output));
      else if (output.to === 'broadcast') lan && send(output.send, { ip: lan.broadcast, port });
      else send(output.send, successor ?? { ip: station.directory?.successor.ip ?? LOOPBACK, port });
    }
    alarm.ringBy(station.deadline);
  }

  socket.on('message', (bytes, { address }) => act(station.receive(bytes, address, now())));
  const { nick, maker } = settings;
  const named = successor ? hostAndPort(successor.ip, successor.port) : null;
  act([{ event: 'start', nick, dialect: dialect.name, port, successor: named, maker }]);
  if (!options.json) terminal.write(spoken(helpFor(dialect.everyone)));
  await new Promise<void>((stopped) => whenAborted(AbortSignal.any([signal, quit.signal]), stopped));
  alarm.cancel();
  terminal.close();
  socket.close();
  return EXIT.ok;
}

/** The network on which to look for others. Its own broadcast address needs no default route, as 255.255.255.255 does. */
function chooseLan(bind: string | undefined): { ip: string; broadcast: string } {
  const own = ownAddresses().filter(({ family }) => family === 'IPv4');
  const candidates = own.filter(({ address, internal }) => (bind ? address === bind : !internal));
  const [chosen, ...others] = candidates;
  const all = own.map(({ address }) => address).join(', ');
  if (!chosen) {
    throw new NodeError({
      en: `Discovery needs a network. Connect to one, or give --bind one of this machine's IPv4 addresses: ${all}.`,
      pt: `A descoberta precisa de uma rede. Conecte-se a uma, ou dê a --bind um dos endereços IPv4 desta máquina: ${all}.`,
    });
  }
  if (others.length > 0) {
    warn({
      en: `Looking for stations from ${chosen.address}. For another network, give --bind one of: ${all}.`,
      pt: `Procurando estações a partir de ${chosen.address}. Para outra rede, dê a --bind um destes: ${all}.`,
    });
  }
  const mask = chosen.netmask.split('.').map(Number);
  const broadcast = chosen.address.split('.').map((part, at) => Number(part) | (255 - (mask[at] ?? 0)));
  return { ip: chosen.address, broadcast: broadcast.join('.') };
}
