/**
 * One process a seat and state directory. The lock is a listening local socket, because the kernel closes it however
 * its holder dies and keeps it while its holder is paused. A pid would prove nothing: containers repeat them.
 */

import { createHash, randomBytes } from 'node:crypto';
import { readdirSync, realpathSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { errorCode, NodeError } from '../system/errors.js';

type Release = () => Promise<void>;

/** macOS allows 104 bytes, and a longer path is cut short without a word. */
const MAX_SOCKET_PATH_BYTES = 100;

export async function lockSeat(stateDir: string, seat: number): Promise<Release> {
  // Only the native one settles letter case, which Windows and macOS ignore.
  const dir = realpathSync.native(stateDir);
  const globalName = `anel-${createHash('sha256').update(dir).digest('hex').slice(0, 16)}-seat-${seat}`;
  const release =
    process.platform === 'win32'
      ? await lockPipe(globalName)
      : // The second is for a path that is too long, or a file system that holds no sockets.
        await lockIn(dir, `seat-${seat}`).catch(() => lockIn('/tmp', globalName));
  if (release) return release;
  throw new NodeError({
    en: `Another process is already playing seat ${seat} from the journals in ${stateDir}. Stop it, or give this one its own --state-dir.`,
    pt: `Outro processo já joga no lugar ${seat} com os diários de ${stateDir}. Encerre-o ou dê a este o seu próprio --state-dir.`,
  });
}

async function lockPipe(name: string): Promise<Release | undefined> {
  const path = `\\\\.\\pipe\\${name}`;
  // Windows refuses a second listener, but Wine does not.
  if (await isHeld(path)) return undefined;
  try {
    return await listen(path);
  } catch (error) {
    if (errorCode(error) === 'EADDRINUSE') return undefined;
    throw error;
  }
}

/** Each comer listens under a name of its own before it looks for others, so two that race cannot both win. */
async function lockIn(dir: string, name: string): Promise<Release | undefined> {
  const own = join(dir, `${name}.lock-${randomBytes(4).toString('hex')}`);
  if (Buffer.byteLength(own) > MAX_SOCKET_PATH_BYTES) throw new RangeError(`${own} is too long for a socket`);
  const release = await listen(own);
  const locks = readdirSync(dir).filter((file) => file.startsWith(`${name}.lock-`));
  for (const other of locks.map((file) => join(dir, file)).filter((path) => path !== own)) {
    if (await isHeld(other)) {
      await release();
      return undefined;
    }
    rmSync(other, { force: true });
  }
  return release;
}

function listen(path: string): Promise<Release> {
  const server = createServer((caller) => caller.destroy()).unref();
  const release: Release = () => new Promise((resolve) => server.close(() => resolve()));
  return new Promise((resolve, reject) => server.on('error', reject).listen(path, () => resolve(release)));
}

function isHeld(path: string): Promise<boolean> {
  return new Promise((resolve) => {
    const probe = connect(path, () => {
      probe.destroy();
      resolve(true);
    });
    probe.on('error', (error) => resolve(!['ECONNREFUSED', 'ENOENT', 'ENOTSOCK'].includes(errorCode(error) ?? '')));
  });
}
