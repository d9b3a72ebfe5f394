import { randomInt } from 'node:crypto';
import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { GAMES } from '../../../games/catalog.js';
import { LOOPBACK } from '../../../hosting/ports.js';
import { UsageError } from '../../../hosting/process/failure.js';
import { temporaryDir } from '../../../hosting/process/temporary-dir.js';
import { BOT_SEAT_NAMES, loadTable, seatElsewhere, type TableOptions } from '../../../hosting/table-config.js';
import { type Config, defaultSeatCount, readGame } from '../../../node/config/index.js';
import { literalEndpoint } from '../../../node/system/addresses.js';

/** Below the ports that a system hands out, since a killed node must find its own still free. */
const PORTS = { first: 31_000, count: 1500 };

export interface LabTableOptions extends TableOptions {
  players?: number | undefined;
}

export interface LabTable {
  /** The config file: the one given, or one in `directory`. */
  path: string;
  /** Removed when this process exits. */
  directory: string;
  /** With the addresses of their probes. */
  seats: Config['players'];
}

/** The table whose nodes the lab starts. */
export async function labTable(options: LabTableOptions): Promise<LabTable> {
  const directory = temporaryDir('lab');
  if (options.config !== undefined) {
    const config = loadTable(options);
    const away = await seatElsewhere(config);
    const seats = config.players.map((player) => ({ ...player, addr: probeAddress(player.addr) }));
    if (!away) return { path: options.config, directory, seats };
    throw new UsageError({
      en: `${away.name} is at ${away.addr}, not on this machine. To join running nodes, add --attach.`,
      pt: `${away.name} está em ${away.addr}, e não nesta máquina. Para se ligar a nós que já rodam, acrescente --attach.`,
    });
  }
  const ports = await lastingPorts(options.players ?? defaultSeatCount(readGame(GAMES, options.game)));
  const players = ports.map((port, id) => ({ id, name: BOT_SEAT_NAMES[id], addr: LOOPBACK, port }));
  const path = join(directory, 'config.json');
  writeFileSync(path, JSON.stringify({ players }));
  return { path, directory, seats: loadTable({ ...options, config: path }).players };
}

/** Always on loopback. A seat keeps a loopback address of its own, since seats that have one may share a port. */
function probeAddress(addr: string): string {
  const endpoint = literalEndpoint(addr, 0);
  return endpoint?.loopback ? endpoint.ip : LOOPBACK;
}

/** Each is free for the ring's UDP and for the probe's TCP. */
async function lastingPorts(count: number): Promise<number[]> {
  const ports: number[] = [];
  const start = randomInt(PORTS.count);
  for (let tried = 0; tried < PORTS.count && ports.length < count; tried++) {
    const port = PORTS.first + ((start + tried) % PORTS.count);
    const sockets = [createSocket('udp4').bind(port, LOOPBACK), createServer().listen(port, LOOPBACK)];
    const results = await Promise.allSettled(sockets.map((socket) => once(socket, 'listening')));
    await Promise.all(sockets.map((socket) => new Promise((closed) => socket.close(() => closed(port)))));
    if (results.every(({ status }) => status === 'fulfilled')) ports.push(port);
  }
  if (ports.length === count) return ports;
  throw new UsageError({
    en: `No ports from ${PORTS.first} up are free. Name others in a file, and give it to --config.`,
    pt: `Não há portas livres de ${PORTS.first} em diante. Indique outras em um arquivo, e passe-o a --config.`,
  });
}
