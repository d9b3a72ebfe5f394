/**
 * `npm run bench:table`: how long `anel join` takes to be seen in the host's lobby, and how long the next deal takes
 * after the last yes. Four bots play fodinha with fair dealing, each in a network namespace. Needs root.
 */
import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { availableParallelism, cpus, loadavg } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { temporaryDir } from '../src/hosting/process/temporary-dir.js';
import { Lan } from '../test/net/lan.js';
import { median } from './statistics.js';

const MAIN = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
const GAMES = 11;
/** They come and go before the three who stay. */
const VISITORS = 7;

interface Heard {
  event: string;
  at: number;
  code?: string;
  people?: { name: string }[];
}

const lan = new Lan();

function start(...args: string[]) {
  const flags = ['--bot', '--pace=0', '--json', `--games=${GAMES}`, `--state-dir=${temporaryDir('table')}`];
  const [program = '', ...words] = lan.add().command(process.execPath, MAIN, ...args, ...flags);
  const [events, changes, began]: [Heard[], EventEmitter, number] = [[], new EventEmitter(), performance.now()];
  const child = spawn(program, words, { stdio: ['ignore', 'pipe', 'ignore'] });
  createInterface(child.stdout).on('line', (line) =>
    changes.emit('line', events.push({ ...JSON.parse(line), at: performance.now() })),
  );
  async function heard(fits: (event: Heard) => unknown): Promise<Heard> {
    for (let found = events.find(fits); ; found = events.find(fits)) {
      if (found) return found;
      await once(changes, 'line');
    }
  }
  const exited = once(child, 'exit');
  return { events, began, heard, exited, leave: () => child.kill('SIGINT') && exited };
}

function tell(what: string, times: number[]): void {
  const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;
  console.log(`${what}: median ${seconds(median(times))}, worst ${seconds(Math.max(...times))} of ${times.length}`);
}

try {
  const host = start('host', '--name=Ana', '--players=4', '--rule=lives=1', '--rule=maxCards=2');
  const { code = '' } = await host.heard(({ event }) => event === 'table');
  const arrivals: number[] = [];
  const arrive = async (name: string): Promise<ReturnType<typeof start>> => {
    const guest = start('join', code, `--name=${name}`);
    arrivals.push((await host.heard(({ people }) => people?.some((person) => person.name === name))).at - guest.began);
    return guest;
  };
  for (let number = 1; number <= VISITORS; number++) await (await arrive(`Visitor ${number}`)).leave();
  const all = [host, await arrive('Bia'), await arrive('Caio'), await arrive('Davi')];
  await Promise.all(all.map(({ exited }) => exited));
  // A script says yes as soon as its game is over, so the last `game_over` is no later than the last yes.
  const last = (name: string, game: number): number =>
    Math.max(
      ...all.map(({ events }) => {
        const began = events.filter(({ event }) => event === 'start')[game]?.at ?? Number.NaN;
        return events.find(({ event, at }) => event === name && at >= began)?.at ?? Number.NaN;
      }),
    );
  tell('from starting "anel join" to the lobby of the host', arrivals);
  tell(
    'from the last yes to every hand dealt',
    Array.from({ length: GAMES - 1 }, (_, game) => last('end_shuffle', game + 1) - last('game_over', game)),
  );
  console.log(
    `${cpus()[0]?.model}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)}, Node ${process.version}`,
  );
} finally {
  lan.remove();
}
