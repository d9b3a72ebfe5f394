/** Dialect 2000-discovery broadcasts, so it runs only here, among namespaces with no way out. */

import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Anel, MAIN, run, tempDir } from '../e2e/harness.js';
import { Lan } from './lan.js';

const DIALECT = ['--dialect', '2000-discovery'];

function newLan() {
  const lan = new Lan();
  onTestFinished(() => lan.remove());
  return lan;
}

test('stations find each other by broadcast, and a newcomer enters a running ring as its maker', async () => {
  const lan = newLan();
  function station(nick: string) {
    const config = join(tempDir(), 'config.txt');
    writeFileSync(config, `${nick} # apelido\r\n0,2\r\n0\r\n3\r\n0,1\r\n`);
    return new Anel(['station', config, ...DIALECT, '--json'], { command: lan.add().command(process.execPath, MAIN) });
  }
  const [caio, bia] = [station('Caio'), station('Bia')];
  await caio.heard('token');
  const ana = station('Ana');
  for (const one of [ana, bia, caio])
    await one.heard('ring', ({ members, maker }) => `${members} ${maker}` === 'Ana,Bia,Caio Ana');
  bia.type('send Ana olá');
  bia.type('send BROADCAST a todos');
  await bia.heard('returned', ({ outcome }) => outcome === 'everyone');
  expect(ana.all('received').map(({ text }) => text)).toEqual(['olá', 'a todos']);

  caio.type('token remove');
  await ana.heard('token_made');
  expect([ana, bia, caio].map((one) => one.all('token_made').map(({ reason }) => reason))).toEqual([
    ['timeout'],
    ['first'],
    [],
  ]);
});

test('the marker takes a station that discovers, as the maker too', async () => {
  const command = newLan().add().command(process.execPath, MAIN);
  const station = [process.execPath, MAIN, 'station', '{config}', ...DIALECT];
  const { status, stdout } = await run(['check', ...DIALECT, '--maker', '--hold', 0.1, '--', ...station], { command });
  expect(status, stdout).toBe(0);
  expect(stdout).toMatch(/pass +As the maker, replaces a lost token/);
});
