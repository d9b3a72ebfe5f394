/** The config files that the release opened. */

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { makeTable, run, tempDir } from '../e2e/harness.js';
import { RELEASE, RELEASED, ROOT, TODAY } from './release.js';

const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

const plain = (a: number, b: number) => `{
  "game": "fodinha-classic", "rules": { "lives": 3, "zeroBid": true },
  "players": [
    { "name": "João", "addr": "127.0.0.1", "port": ${a} },
    { "name": "Conceição", "addr": "localhost:${b}", "dealer": true }
  ]
}`;
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

const SAVED: Record<string, (a: number, b: number) => string | Buffer> = {
  'with a byte order mark and CRLF': (a, b) => `\ufeff${plain(a, b).replaceAll('\n', '\r\n')}`,
  'in UTF-16': (a, b) => utf16(plain(a, b)),
  'in big-endian UTF-16': (a, b) => utf16(plain(a, b)).swap16(),
  'in Windows-1252': (a, b) => Buffer.from(plain(a, b), 'latin1'),
  'pasted from a chat': (a, b) =>
    `\`\`\`json\n${plain(a, b)
      .replace(/"(.*?)"/g, '“$1”')
      .replaceAll(' ', '\u00a0')}\n\`\`\`\n`,
  'typed loosely': (a, b) => `# our table
    { 'Game': ' Truco_Mineiro ', /* short */ "RULES": { "games-to-win": "2", "Count_By_Ones": "sim", "giveUp": "off" },
      "dealing": null, "grace": "0,5", "timings": { "silence_ms": "2000" }, // slow
      "players": [ { "id": "7", "name": "João", "addr": "127.0.0.1", "port": "${a}", "dealer": "no" },
                   { "id": 3, "name": "", "addr": "127.0.0.1:${b}", "dealer": 1, }, ], }`,
};

test.for(Object.keys(SAVED))('a config %s gives both versions one table', async (how) => {
  const table = await makeTable(2);
  writeFileSync(table.config, SAVED[how](table.ports[0], table.ports[1]));
  const nodes = [
    table.node([], ['--seat', 'João'], RELEASED),
    table.node([], ['--seat', how === 'typed loosely' ? 3 : 'Conceição'], TODAY),
  ];
  const [released, today] = await Promise.all(nodes.map((node) => node.heard('start')));
  expect(today.settings).toMatchObject(released.settings);
});

/** For each game in the release's schema, a config with every key at its least, and one at its most. */
function extremes() {
  const schema = readJson(RELEASE, 'config.schema.json');
  const at = (end: number, properties: object) =>
    Object.fromEntries(
      Object.entries(properties).map(([key, { enum: options, type, minimum, maximum }]) => [
        key,
        (options ?? (type === 'boolean' ? [false, true] : [minimum, maximum])).at(end),
      ]),
    );
  const players = [
    { id: 65_534, name: 'a'.repeat(24), addr: '::1', port: 65_535, dealer: 0 },
    { id: 0, addr: '127.0.0.1:1', dealer: true },
  ];
  const machine = [
    { dealing: 'dealer', secret: 'x', grace: 0.001, timings: { resendMs: 1, heartbeatMs: 1, silenceMs: 20 } },
    { dealing: 'fair', secret: 'x'.repeat(1024), grace: 86_400, timings: { silenceMs: 600_000 } },
  ];
  return schema.allOf.flatMap((branch) =>
    [0, -1].map((end) => ({
      $schema: './config.schema.json',
      game: branch.if.properties.game.const,
      rules: at(end, branch.then.properties.rules.properties),
      players,
      ...machine.at(end),
    })),
  );
}

test("the release's own configs, and those at its limits, open and fit today's schema", async () => {
  const [fitted, fits] = [RELEASE, ROOT].map((root) =>
    new Ajv({ strict: false }).compile(readJson(root, 'config.schema.json')),
  );
  const file = join(tempDir(), 'config.json');
  await run(['init', '--config', file, 'ana=127.0.0.1', 'bia=[::1]:20002'], RELEASED);
  const own = [readJson(file), readJson(RELEASE, 'config.json'), readJson(RELEASE, 'docker', 'config.json')];
  for (const config of [...own, ...extremes()]) {
    expect([fitted(config), fits(config), fits.errors]).toEqual([true, true, null]);
    writeFileSync(file, JSON.stringify(config));
    expect(await run(['doctor', '--offline', '--config', file], TODAY)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining(`${config.game} for ${config.players.length}`),
    });
  }
});
