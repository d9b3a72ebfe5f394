/** Every command and flag of the release's help, used as a script would use it. */

import { on } from 'node:events';
import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Anel, expectOneEnding, makeTable, run, SHORT } from '../e2e/harness.js';
import { bindUdp, freePorts } from '../e2e/ports.js';
import { enter } from '../gateways/minitruco/client.js';
import { expectFieldsKept } from './compare.js';
import { STORED_JOURNALS } from './games.js';
import { linkOf, Page } from './page.js';
import { RELEASE, RELEASED, TODAY, type Version } from './release.js';

type Table = Awaited<ReturnType<typeof makeTable>>;
interface Use {
  table: Table;
  /** What PORT stands for. */
  port: number;
  /** Runs the line in the table's folder, with `values` for its other words in capitals. */
  start(values?: Record<string, string>, version?: Version): Anel;
}

const lines: string[] = [];

/** A test of one command line. The last test checks that these lines leave out no released flag. */
function usage(line: string, meaning: string, check: (use: Use) => Promise<void>, seats = 2, file: object = SHORT) {
  lines.push(line);
  test(`anel ${line.split(' ')[0]} ${meaning}`, async () => {
    const table = await makeTable(seats, file);
    const [port] = await freePorts(2);
    const start: Use['start'] = (values = {}, version = TODAY) => {
      const words = line.split(/\s+/).map((word) => ({ PORT: port, ...values })[word] ?? word);
      return new Anel(words, { ...version, cwd: table.dir, env: { XDG_STATE_HOME: table.dir } });
    };
    await check({ table, port, start });
  });
}

async function ended(anel: Anel, status = 0) {
  expect(await anel.exited).toBe(status);
  return anel;
}

const pastGames = async (dir: string) => (await run(['history', '--json', '--state-dir', dir], RELEASED)).events;
const CLASSIC = '--game fodinha-classic --rule lives=1 --rule maxCards=2 --dealing fair';
const AS_CLASSIC = { game: 'fodinha-classic', rules: { lives: 1, maxCards: 2 }, dealing: 'fair' };
const PORTUGUESE = /Suas cartas/;

for (const [command, own] of [
  ['node', '--seat Bia --seat 0 --watch'],
  ['ring', '--seat Bia --bots --partner decides --turn-timeout 60 --loss 1% --duplicate 0.01 --corrupt 1% --delay 1'],
]) {
  usage(
    `${command} ${own} --config other.json ${CLASSIC} --bot random --pace 0 --seed 3 --state-dir kept
      --grace 30 --timing silenceMs=5000 --timing resendMs=20 --log game.log --json --trace`,
    'overrides the config, repeats a seed, and writes where it is told',
    async ({ table, start }) => {
      renameSync(table.config, join(table.dir, 'other.json'));
      const [once, again] = [await ended(start()), await ended(start())];
      const hands = (node: Anel) => node.all('hand').filter((hand) => hand.node !== 0);
      expect(once.all('start').find(({ seat }) => seat === 1)).toMatchObject({ settings: AS_CLASSIC });
      expect(hands(once)).not.toEqual([]);
      expect(hands(again)).toEqual(hands(once));
      expect(once.stderr).toMatch(/-> Ana: token/);
      expect(readFileSync(join(table.dir, 'game.log'), 'utf8')).toContain('"msg":"game_over"');
      expect(await pastGames(join(table.dir, 'kept'))).toMatchObject(Array(4).fill({ status: 'over' }));
    },
  );
}

usage('node --seat 0 --seat 1 --bot --pace 0 --quiet', 'tells nothing when quiet', async ({ start }) => {
  expect(await ended(start())).toMatchObject({ stdout: '', stderr: '' });
});

for (const line of ['node --seat 0 --seat 1 --bot', 'ring --bots']) {
  usage(`${line} --pace 0 --plain --lang pt`, 'tells the game in plain Portuguese', async ({ start }) => {
    expect((await ended(start())).stdout).toMatch(PORTUGUESE);
  });
}

usage('node --seat 0 --seat 1 --json --turn-timeout 0.01', 'moves for an idle player', async ({ start }) => {
  const node = start();
  await expectOneEnding([node]);
  expect(node.all('turn_over')[0]).toMatchObject({ turn: 1, seat: expect.any(Number) });
});

usage('node --seat 0 --seat 1 --json --state-dir state --new', 'sets a game aside', async ({ table, start }) => {
  const old = table.node([0, 1], [], RELEASED);
  await old.heard('turn');
  await old.kill('SIGTERM');
  expect(await start().heard('start')).toMatchObject({ resumed: false });
  expect(await pastGames(table.stateDir)).toContainEqual(expect.objectContaining({ status: 'set_aside' }));
});

usage('node --seat 0 --seat 1 --bot --pace 0 --json --token-fault destroy@3', 'loses a token', async ({ start }) => {
  expect((await ended(start())).all('relinking')).not.toEqual([]);
});

usage(
  'node --seat 2 --bot heuristic --pace 0 --advise 0 --json',
  'advises its partner, and leaves the answer to it',
  async ({ table, start }) => {
    start();
    const [partner, rivals] = [table.node(0, [], RELEASED), table.node([1, 3], [], RELEASED)];
    rivals.type(JSON.stringify((await rivals.heard('turn')).moves.find(({ type }) => type === 'raise')));
    expect(await partner.heard('chat')).toMatchObject({ seat: 2 });
    await partner.heard('turn');
    expect(partner.all('turn_over')).toEqual([]);
  },
  4,
  { game: 'truco-paulista' },
);

/** What seats 1 and 2 get from seat 0 until seat 2 has been greeted three times. */
async function greetings({ table, start }: Use) {
  const sockets = await Promise.all(table.ports.slice(1).map((port) => bindUdp(port)));
  for (const socket of sockets) onTestFinished(() => void socket.close());
  const [struck, sound] = [[], []];
  sockets[0].on('message', (bytes, { port }) => struck.push({ hex: bytes.toString('hex'), port }));
  start();
  for await (const [bytes] of on(sockets[1], 'message')) if (sound.push(bytes.toString('hex')) === 3) break;
  expect(new Set(sound).size).toBe(1);
  return struck;
}

for (const [flags, meaning, fits] of [
  ['--loss 100% --link 1', 'loses', (got) => got.length === 0],
  ['--delay 60000 --link Bia', 'delays', (got) => got.length === 0],
  ['--cut 1', 'cuts', (got) => got.length === 0],
  ['--duplicate 1 --link 1', 'doubles', (got) => got.length >= 4],
  ['--corrupt 1 --link 1', 'corrupts', (got) => new Set(got.map(({ hex }) => hex)).size > 1],
] as const) {
  const check = async (use: Use) => expect(await greetings(use)).toSatisfy(fits);
  usage(`node --seat 0 --json ${flags}`, `${meaning} what goes to one seat`, check, 3);
}

usage(
  'node --seat 0 --json --bind ADDRESS',
  'listens elsewhere',
  async (use) => {
    const [first] = await greetings({ ...use, start: () => use.start({ ADDRESS: `127.0.0.1:${use.port}` }) });
    expect(first.port).toBe(use.port);
  },
  3,
);

for (const line of ['node --seat 0 --seat 1', 'ring', 'play --game pandemic-chess --two opponents']) {
  usage(`${line} --web PORT --web-host localhost`, 'serves a table where it is told', async ({ start, port }) => {
    const link = await linkOf(start());
    expect(link).toContain(`http://localhost:${port}/#`);
    const page = new Page(link);
    expect(await page.report('ring')).toMatchObject({ view: { seat: 0 } });
    const { guest } = page.messages.findLast((message) => 'guest' in message);
    if (line.includes('--two')) expect(guest).toBe('page');
  });
}

usage(
  `play truco-mineiro --rule target=4 --dealing dealer --players 2 --seed 1 --seat 1 --bot random --partner decides
    --pace 0 --turn-timeout 0.01 --state-dir kept --plain --lang pt`,
  'plays with no config, and keeps the journals',
  async ({ table, start }) => {
    const play = start();
    await play.until('the end', () => /Fim de jogo/i.exec(play.stdout)?.[0]);
    play.child.stdin.end();
    expect((await ended(play)).stdout).toMatch(PORTUGUESE);
    const games = await pastGames(join(table.dir, 'kept'));
    expect(games).toMatchObject([{ status: 'over' }, { status: 'over' }]);
    const replay = await run(['replay', games[0].file, '--json'], RELEASED);
    expect(replay.all('start')[0].settings).toMatchObject({
      game: 'truco-mineiro',
      rules: { target: 4 },
      dealing: 'dealer',
    });
  },
);

usage('init ana=lab-1 lab-1 --config config.json --game truco-ufmg --force', 'writes the same file', async (use) => {
  const written = async (version: Version) => {
    await ended(use.start({}, version));
    return JSON.parse(readFileSync(use.table.config, 'utf8'));
  };
  expect(await written(TODAY)).toMatchObject(await written(RELEASED));
});

usage(`doctor --offline --config config.json ${CLASSIC}`, 'checks only the file', async ({ start }) => {
  expect((await ended(start())).stdout).toMatch(/fodinha-classic for 2.*"fair".*Ana.*Bia/s);
});

usage('doctor --seat Ana --wait 2 --bind 127.0.0.1', 'exits 1 when a seat does not answer', async ({ start }) => {
  expect((await ended(start(), 1)).stdout).toContain('Bia');
});

const JOURNAL = join(STORED_JOURNALS, 'fodinha-dealer', 'seat-0-game-0001.jsonl');

usage('history --state-dir DIR --json', 'lists a directory', async ({ start }) => {
  expect((await ended(start({ DIR: join(JOURNAL, '..') }))).events).toMatchObject([{ file: JOURNAL }]);
});

usage('replay FILE --no-json --plain --lang pt', 'retells in Portuguese', async ({ start }) => {
  expect((await ended(start({ FILE: JOURNAL }))).stdout).toMatch(PORTUGUESE);
});

usage('verify missing.jsonl', 'fails alike for a missing file', async ({ start }) => {
  await ended(start(), await start({}, RELEASED).exited);
});

usage('completion', 'prints a script for the shell', async ({ start }) => {
  expect((await ended(start())).stdout).toMatch(/complete|compdef/);
});

usage(
  `simulate --games 3 --seed 5 --game fodinha --nodes 3 --dealing dealer --json
    --faults loss,duplication,delay,corruption,crash,unsynced,lost-journal,pause,partition,quit`,
  'gives its totals',
  async ({ start }) => {
    const [today, released] = await Promise.all([ended(start()), ended(start({}, RELEASED))]);
    expect(today.events).toMatchObject([{ games: 3, failed: 0, failures: [] }]);
    expectFieldsKept(today.events, released.events);
  },
);

usage('simulate --games 1 --nodes 2 --faults none --story --trace', 'tells events and frames', async ({ start }) => {
  expect((await ended(start())).stdout).toMatch(/hello.*game_over/s);
});

usage(
  'arena --bots BOTS --game fodinha --rule lives=2 --players 3 --games 12 --seed 4 --turn-timeout 60 --threads 1 --json',
  "gives the release's example bots the same result",
  async ({ start }) => {
    const bots = join(RELEASE, 'examples', 'bots');
    const BOTS = `exec:python3 "${join(bots, 'simple.py')}",${join(bots, 'cautious.mjs')}`;
    const [today, released] = await Promise.all([ended(start({ BOTS })), ended(start({ BOTS }, RELEASED))]);
    const [result] = released.events;
    const untimed = result.bots.map((bot) => ({ ...bot, faults: 0, decision_ms: expect.any(Number) }));
    expect(today.events).toMatchObject([{ ...result, games: 12, players: 3, bots: untimed }]);
  },
);

usage(
  'arena --game truco-ufmg --bots BOTS --games 2 --threads 1 --json',
  'knows the released bots',
  async ({ start }) => {
    for (const BOTS of ['always-raise,always-run', 'search,heuristic']) {
      expect((await ended(start({ BOTS }))).events[0].bots.map(({ name }) => name).join()).toBe(BOTS);
    }
  },
);

usage(
  `lab --players 3 ${CLASSIC} --bot random --pace 600000 --seed 1 --grace 30 --timing silenceMs=5000
    --port PORT --host 127.0.0.1 --share 127.0.0.1`,
  'serves a page with controls, and one without on the next port',
  async ({ start, port }) => {
    const lab = start();
    for (const [next, mayControl] of [true, false].entries()) {
      const link = await linkOf(lab, next);
      expect(link).toContain(`:${port + next}/#`);
      expect(await new Page(link).got('scene', ({ scene }) => scene.members.length === 3)).toMatchObject({
        mayControl,
      });
    }
    expect(await lab.kill('SIGINT')).toBe(0);
  },
);

usage('node --seat 0 --seat 1 --json --lab 127.0.0.1', 'lets a lab in', async ({ table, start }) => {
  start();
  const page = new Page(await linkOf(new Anel(['lab', '--attach'], { ...RELEASED, cwd: table.dir })));
  await page.got('scene', ({ scene }) => scene.members.length === 2);
});

usage('lab --attach --config config.json', 'joins running nodes', async ({ table, start }) => {
  table.node([0, 1], ['--lab'], RELEASED);
  const { scene } = await new Page(await linkOf(start())).got('scene', ({ scene }) => scene.members.length === 2);
  expect(scene.owned).toBe(false);
});

function botWarsExample() {
  const bot = new Anel([0], { command: [process.execPath, join(RELEASE, 'examples', 'botwars', 'bot.mjs')] });
  return bot.until('its address', () => /ws:\S+/.exec(bot.stdout)?.[0]);
}

usage(
  `botwars URL --games 1 --bot random --rule target=15 --dealing dealer --seed 1 --pace 0 --turn-timeout 60 --json`,
  "plays the release's example bot, which makes no fault",
  async ({ start }) => {
    const URL = await botWarsExample();
    const [today, released] = await Promise.all([ended(start({ URL })), ended(start({ URL }, RELEASED))]);
    expect(today.all('result')).toMatchObject([{ games: 1, bots: [{ name: URL, faults: 0 }, { name: 'random' }] }]);
    expectFieldsKept(today.events, released.events);
  },
);

usage('botwars URL RIVAL --games 1 --json', 'tells the faults of a bot that is down', async ({ start, port }) => {
  const bots = { URL: await botWarsExample(), RIVAL: `127.0.0.1:${port}` };
  const [today, released] = await Promise.all([ended(start(bots), 1), ended(start(bots, RELEASED), 1)]);
  expect(today.events).toMatchObject(released.events);
});

usage('botwars URL --web PORT --web-host localhost', 'shows the series', async ({ start, port }) => {
  const link = await linkOf(start({ URL: await botWarsExample() }));
  expect(link).toContain(`http://localhost:${port}/#`);
  expect(await new Page(link).got('hello')).toMatchObject({ holder: 'none' });
});

usage(
  'node --seat 0 --botwars URL --pace 0 --json',
  "seats the release's BotWars example",
  async ({ table, start }) => {
    const node = start({ URL: await botWarsExample() });
    await expectOneEnding([node, table.bot(1, [], RELEASED)], 2);
    expect(node.stderr).toBe('');
  },
  2,
  { game: 'truco-argentino', rules: { target: 15 } },
);

/** Plays as a miniTruco client that echoes no keepalive, and returns the last line. */
async function playMiniTruco(server: Anel, port: number, door: string) {
  await server.until('its port', () => `${server.stdout}${server.stderr}`.match(`127.0.0.1:${port}`)?.[0]);
  const client = await enter(port, 'Ana', door);
  client.echoes = false;
  if (door.startsWith('PRI')) {
    const partner = await enter(port, 'Bia', client.room);
    client.send('Q');
    partner.play().catch(() => {});
  }
  return client.play();
}

usage('minitruco --port PORT --host 127.0.0.1 --pace 0 --no-keepalive', 'serves a game', async ({ start, port }) => {
  expect(await playMiniTruco(start(), port, 'PRI M')).toMatch(/^G [12] /);
});

usage(
  'node --seat 0 --minitruco PORT --no-keepalive --json',
  'seats a miniTruco client',
  async ({ table, start, port }) => {
    table.bot([1, 2, 3], [], RELEASED);
    expect(await playMiniTruco(start(), port, 'PUB M')).toMatch(/^G [12] /);
  },
  4,
  { game: 'truco-mineiro', rules: { counterRaise: false } },
);

test("today's help has every released command and flag, and the lines above use them all", async () => {
  const help = async (version: Version, ...command: string[]) => (await run([...command, '--help'], version)).stdout;
  const flagsIn = (text: string) => text.match(/(?<=^ {2}(?:-\w, | {4}))--[\w-]+/gm) ?? [];
  const commandsIn = (text: string) => text.split('Options:')[0].match(/(?<=^ {2}anel )\w+/gm) ?? [];
  const commands = commandsIn(await help(RELEASED));
  expect(commands).toHaveLength(14);
  expect(commandsIn(await help(TODAY))).toEqual(expect.arrayContaining(commands));
  for (const command of commands.filter((name) => name !== 'completion')) {
    const [released, today] = await Promise.all([help(RELEASED, command), help(TODAY, command)]);
    expect(flagsIn(released)).toContain('--help');
    expect(flagsIn(today), command).toEqual(expect.arrayContaining(flagsIn(released)));
    const used = lines.filter((line) => line.split(' ')[0] === command).join(' ');
    const words = ['--help', '--version', ...used.replaceAll('--no-', '--').split(/\s+/)];
    expect(words, command).toEqual(expect.arrayContaining(flagsIn(released)));
  }
  expect((await run(['--version'], TODAY)).stdout).toMatch(/^\d+\.\d+\.\d+\n$/);
});
