/** `anel host` and `anel join` on loopback, where they send no multicast. */

import { Anel, tempDir } from './harness.js';
import { freePorts } from './ports.js';

export const QUICK = ['--rule=lives=1', '--rule=maxCards=2', '--dealing=dealer'];
export const BOT = ['--bot', '--pace=0', '--json'];

export async function hostedTable() {
  const [port] = await freePorts(1);
  const [at, dir] = [`127.0.0.1:${port}`, tempDir()];
  return {
    at,
    dir,
    hostFlags: ['host', '--name=Ana', `--bind=${at}`, `--state-dir=${dir}`],
    host(...flags: (string | number)[]) {
      return new Anel([...this.hostFlags, ...flags]);
    },
    join: (name: string, code: string, ...flags: (string | number)[]) =>
      new Anel(['join', code, `--at=${at}`, '--bind=127.0.0.1', `--name=${name}`, `--state-dir=${dir}`, ...flags]),
  };
}

export const peopleIn = (event) => event.people.map(({ name }) => name).join();
export const resultsOf = (anel: Anel) => anel.all('game_over').map(({ winners, digest }) => ({ winners, digest }));
