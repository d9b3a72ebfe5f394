/** `anel host` and `anel join` find each other by multicast, so they run only here, among namespaces with no way out. */

import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { Anel, MAIN, tempDir } from '../e2e/harness.js';
import { BOT, QUICK, resultsOf } from '../e2e/hosted.js';
import { Lan, type Machine } from './lan.js';

const PAGE = fileURLToPath(new URL('page.mjs', import.meta.url));

function newLan(count: number) {
  const lan = new Lan();
  onTestFinished(() => lan.remove());
  const homes = new Map(Array.from({ length: count }, () => [lan.add(), tempDir()]));
  const anel = (machine: Machine, ...args: (string | number)[]) =>
    new Anel(args, {
      command: machine.command(process.execPath, MAIN),
      env: { XDG_STATE_HOME: homes.get(machine) ?? '' },
    });
  return { machines: [...homes.keys()], anel };
}

/** It answers every turn with its first move. */
function pageOn(machine: Machine, link: string) {
  const page = new Anel([link, '--json'], { command: machine.command(process.execPath, PAGE) });
  return Object.assign(page, {
    wish: (wish: object) => page.type(JSON.stringify({ type: 'wish', wish })),
    /** Anyone can let a newcomer in, so the host may be the last to hear of one. */
    seats: (...names: string[]) =>
      page.heard('lobby', ({ lobby }) => names.every((name) => lobby.chairs.some((chair) => chair.name === name))),
    /** The lobby, once it stands between games with so many results. */
    after: (games: number) =>
      page.heard('lobby', ({ lobby }) => lobby.results.length === games && lobby.phase === 'gathering'),
  });
}

test('a host, two who join and a phone play three games of two kinds, while one leaves and another arrives', async () => {
  const {
    machines: [first, second, third, phone],
    anel,
  } = newLan(4);
  // A container's bridge, which the system lists first and which leads nowhere.
  first.ip(
    'link set eth0 down',
    'link set eth0 name wlan0',
    'link add name docker0 index 1000 type veth peer name inner',
    'addr add 172.17.0.1/16 dev docker0',
    'link set docker0 up',
    'link set inner up',
    'link set wlan0 up',
    'route add default dev docker0',
  );
  const ana = anel(first, 'host', '--name=Ana', '--web', ...QUICK);
  const [code, invitation, own] = await Promise.all(
    [/(?<=Code: )\S+/, /(?<=On a phone: )\S+(?=\n)/, /(?<=Ana's table: )\S+(?=\n)/].map((pattern) => ana.said(pattern)),
  );
  expect(new URL(invitation).hostname).toBe(first.ipv4);
  const host = pageOn(first, own);

  const bia = anel(second, 'join', code, '--name=Bia', ...BOT, '--games=3');
  const caio = anel(third, 'join', '--name=Caio', '--bot', '--pace=0');
  await caio.until('the list', () => /Ana's table: fodinha/.exec(caio.stdout)?.[0]);
  caio.type(code.replace('-', ' '));
  const door = pageOn(phone, invitation);
  await door.heard('door');
  door.type(JSON.stringify({ type: 'name', name: 'Davi' }));
  const davi = pageOn(phone, invitation.replace(/#.*/, `#${(await door.heard('seat')).key}`));
  await Promise.all([host.seats('Bia', 'Caio', 'Davi'), bia.heard('lobby', ({ people }) => people.length === 4)]);
  expect([bia.all('start'), JSON.stringify(davi.events).includes(code)]).toEqual([[], false]);

  host.wish({ type: 'ready', on: true });
  await Promise.all([host.after(1), davi.after(1)]);
  expect(await caio.exited).toBe(0);
  const eva = anel(third, 'join', code, '--name=Eva', ...BOT, '--games=2');
  await host.seats('Eva');
  host.wish({ type: 'game', game: 'truco-paulista' });
  host.wish({ type: 'rule', key: 'target', value: 3 });
  for (const game of [2, 3]) {
    for (const page of [host, davi]) page.wish({ type: 'ready', on: true });
    await Promise.all([host.after(game), davi.after(game)]);
  }

  expect(await Promise.all([bia.exited, eva.exited])).toEqual([0, 0]);
  const games = bia
    .all('start')
    .map(({ settings }) => `${settings.game}: ${settings.seats.map(({ name }) => name).sort()}`);
  expect(games).toEqual([
    'fodinha: Ana,Bia,Caio,Davi',
    'truco-paulista: Ana,Bia,Davi,Eva',
    'truco-paulista: Ana,Bia,Davi,Eva',
  ]);
  expect([resultsOf(host), resultsOf(davi), resultsOf(eva)]).toEqual([
    resultsOf(bia),
    resultsOf(bia),
    resultsOf(bia).slice(1),
  ]);
  expect((await davi.after(3)).lobby.score).toEqual(bia.all('score').at(-1).score);

  host.wish({ type: 'leave' });
  expect([await ana.exited, await davi.heard('farewell')]).toMatchObject([0, { final: true }]);
});

test('two tables share a network, multicast is blocked, a link is cut, and a machine gets a new address in mid-game', async () => {
  const {
    machines: [first, second, third, fourth],
    anel,
  } = newLan(4);
  const ana = anel(first, 'host', '--name=Ana', ...QUICK, ...BOT, '--players=3');
  const other = anel(fourth, 'host', '--name=Zé', ...BOT);
  const [{ code }] = await Promise.all([ana.heard('table'), other.heard('table')]);
  const bia = anel(second, 'join', code, '--name=Bia', '--json');
  const wrong = anel(
    fourth,
    'join',
    code.replace(/^\d/, (digit) => String((Number(digit) + 1) % 10)),
    '--name=Eva',
  );
  expect([await bia.heard('lobby', ({ host }) => host), await wrong.exited, wrong.stderr]).toMatchObject([
    { host: 'Ana' },
    2,
    expect.stringContaining('Wrong code'),
  ]);
  await other.said(new RegExp(`block multicast.*--at ${fourth.ipv4}\n`));

  third.drop('ip daddr 224.0.0.251');
  const blind = anel(third, 'join', code, '--name=Caio', ...BOT);
  await blind.said(/block multicast: then add --at/);
  await blind.kill('SIGINT');
  third.dropFrom(second);
  const caio = anel(third, 'join', code, '--name=Caio', `--at=${first.ipv4}`, ...BOT);
  await caio.said(/Datagrams from Bia do not reach Caio\. Open UDP port 20000 in this machine's firewall/);
  await bia.heard('turn');
  third.heal();

  second.ip(`addr del ${second.ipv4}/24 dev eth0`, 'addr add 10.77.0.99/24 dev eth0');
  bia.playOn();
  expect(await Promise.all([ana, bia, caio].map(({ exited }) => exited))).toEqual([0, 0, 0]);
  expect([resultsOf(ana), resultsOf(caio), ana.all('eliminated').filter(({ reason }) => reason !== 'lives')]).toEqual([
    resultsOf(bia),
    resultsOf(bia),
    [],
  ]);
});
