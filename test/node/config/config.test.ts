import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { DEFAULT_TIMINGS } from '../../../src/core/ring/time/timers.js';
import { GAMES } from '../../../src/games/catalog.js';
import { ConfigError, findSeat, loadConfig, makeConfig, parseConfig } from '../../../src/node/config/index.js';
import { jsonSchema } from '../../../src/node/config/schema.js';

vi.mock('node:os', async (original) => ({
  ...(await original()),
  networkInterfaces: () => ({ eth0: [{ family: 'IPv4', address: '192.168.4.9', netmask: '255.255.254.0' }] }),
}));

const PLAIN = `{
  "game": "fodinha",
  "rules": { "lives": 3, "zeroBid": false },
  "players": [
    { "id": 1, "name": "João", "addr": "lab-1", "port": 20001 },
    { "id": 5, "name": "D’Ávila", "addr": "10.0.0.2", "port": 20002, "dealer": 1 }
  ]
}
`;
const parse = (text, overrides) => parseConfig(GAMES, Buffer.from(text), 'c.json', overrides);
const edited = (from, to) => PLAIN.replace(from, () => to);
const withKeys = (keys) => edited('"game"', `${keys}, "game"`);
const withAddr = (addr) => edited('"addr": "lab-1", "port": 20001', `"addr": ${JSON.stringify(addr)}`);

function refusal(act) {
  try {
    act();
  } catch (error) {
    if (error instanceof ConfigError) return error.message;
    throw error;
  }
  return expect.unreachable('it was accepted');
}

describe('a config', () => {
  it('gives its seats in order, with every default filled in', () => {
    expect(parse(PLAIN)).toEqual({
      game: 'fodinha',
      rules: expect.objectContaining({ lives: 3, zeroBid: false, penalty: 'difference' }),
      dealing: 'fair',
      dealer: 5,
      players: [
        { id: 1, name: 'João', addr: 'lab-1', port: 20001 },
        { id: 5, name: 'D’Ávila', addr: '10.0.0.2', port: 20002 },
      ],
      graceSeconds: 60,
      timings: {},
    });
  });

  it('needs only addresses, with or without a file', () => {
    const config = parse('{"players":[{"addr":"a:1"},{"addr":"a","port":2}]}');
    expect(config).toMatchObject({ game: 'fodinha', dealer: 0, players: [{ id: 0 }, { id: 1, name: 'Player 1' }] });
    expect(makeConfig(GAMES, [{ addr: 'a:1' }, { addr: 'a', port: 2, name: undefined }])).toEqual(config);
  });

  it('is refused when its game is not for that many players', () => {
    const players = [1, 2, 3].map((port) => ({ addr: 'a', port }));
    expect(refusal(() => makeConfig(GAMES, players, { game: 'truco-paulista' }))).toMatch(
      /there are 3\. .*play fodinha/,
    );
  });

  it.each([
    ['a byte order mark and CRLF', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
    ['CR line ends after a comment', `// sala 3\n${PLAIN}`.replaceAll('\n', '\r')],
    ['UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
    ['UTF-16 big-endian with no mark', Buffer.from(PLAIN, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from(PLAIN.replace('’', '\x92'), 'latin1')],
    ['decomposed accents', PLAIN.normalize('NFD')],
    ['comments and trailing commas', edited('1 }\n  ]', '1, }, /* it\'s "Bia" */ # too\n  ], // end')],
    ['curly and single quotes', edited('"game": "fodinha"', "“game”: 'fodinha'")],
    ['no-break and zero-width spaces', edited(' "game": ', '\u00a0"game":\u200b')],
    ['a Markdown fence', `\`\`\`json\n${PLAIN}\`\`\`\n`],
    ['other letter case', edited('zeroBid": false', 'ZERO_BID": False').replace('fodinha', 'Fodinha')],
    ['stray spaces', edited('"addr": "lab-1"', '" addr ": " LAB-1\t"')],
    ['numbers as text', PLAIN.replace(/: (\d+)/g, ': " $1"')],
    ['booleans as words', edited('false', '"não"').replace('"dealer": 1', '"dealer": "yes"')],
    ['blank optional keys', withKeys('"grace": null, "dealing": "", "timings": null')],
    ['a key repeated with the same meaning', withKeys('"Game": "fodinha "')],
    ['a $schema', withKeys('"$schema": "./config.schema.json"')],
    ['the same port in both places', edited('lab-1', 'lab-1:20001')],
  ])('reads the same with %s', (_kind, saved) => {
    expect(parse(saved)).toEqual(parse(PLAIN));
  });

  it.each([
    [edited('"fodinha",', '"fodinha"'), /^c.json, line 2, column 20: a comma is missing/],
    [edited('  ]\n', ''), /line 7, column 1: a "\[" is never closed/],
    [edited('"10.0.0.2"', '10.0.0.2'), /line 6, .*double quotes/],
    [PLAIN + PLAIN, /line 9, column 1: text follows the end/],
    ['// nothing', /^c.json: the file is empty.*anel init/],
    ['[]', /a config is one object/],
    ['PK\x03\x04\0\0', /not a plain text file/],
    ['{}', /"players" is missing/],
    ['{"players":[{"addr":"a:1"}]}', /"players" is a list of 1\. It must be a list of 2 to 8/],
    ['{"players":["a:1","b:1"]}', /column 13: entry 1 cannot be "a:1".*an object/],
    [edited('lives', 'livs'), /line 3, column 14: "livs" is not a key.*Did you mean "lives"/],
    [edited('"addr"', '"host"'), /line 5, .*Did you mean "addr"/],
    [withKeys('"__proto__": {}'), /"__proto__" is not a key/],
    [edited('fodinha', 'fodina'), /line 2, column 11: .*Did you mean "fodinha"/],
    [edited('fodinha', 'truco'), /Did you mean "truco-paulista"/],
    [edited('"lives": 3', '"lives": 3, "Lives": 4'), /column 26: "lives" is given twice.*column 14/],
    [withKeys('"rules": {}'), /line 3, column 3: "rules" is given twice/],
    [edited('"lives": 3', '"lives": 2.5'), /"lives" cannot be 2.5\. It must be a whole number from 1 to/],
    [edited('20001', '200001'), /line 5, column 57: "port" cannot be 200001.*1 to 65535/],
    [edited('20001', '20.000'), /20.000, which reads two ways/],
    [edited('20001', '"0x50"'), /"port" cannot be "0x50"/],
    [edited('"id": 1', '"id": 65535'), /from 0 to 65534/],
    [edited('"id": 5', '"id": 1'), /line 6, .*two players have the id 1/],
    [edited('D’Ávila', 'JOÃO'), /two players are named/],
    [edited('João', '5'), /name is another's id/],
    [edited('João', 'x'.repeat(25)), /1 to 24 characters/],
    [edited('João', 'a\\u001b[2Jb'), /"a\\u\{1b\}\[2Jb" has a control/],
    [edited('João', 'a\u202eb'), /"a\\u\{202e\}b" has a control/],
    [edited('João', '\u200b'), /invisible/],
    [edited('João', 'Jo\ufffdo'), /damaged letter/],
    [edited('20001', '20001, "dealer": true'), /line 6, .*João and D’Ávila are both marked/],
    [edited('lab-1', 'lab-1:9'), /"port" says 20001 but "addr" says 9/],
    [withAddr('localhost:20002').replace('10.0.0.2', '127.0.0.1'), /line 6, .*the same address/],
    [withKeys('"grace": 0'), /"grace" cannot be 0\. It must be a number above 0/],
    ['['.repeat(500_000), /column 17: brackets are nested/],
    ['[},'.repeat(300_000), /line 1, column 2/],
    [`[${'1,'.repeat(500_000)}]`, /over 2000 values/],
    [`"${'\\"'.repeat(500_000)}`, /no closing quote/],
    ['“'.padEnd(500_000, 'a'), /not JSON/],
    [PLAIN.padEnd(2 ** 20 + 1), /larger than 1 MiB/],
  ])('is refused with its place, fault and cure (case %#)', (text, message) => {
    expect(refusal(() => parse(text))).toMatch(message);
  });

  it('is either read or refused, whatever is typed into it, and its secret is never shown', () => {
    const text = withKeys('"secret": "hunter2"');
    const typed = fc.oneof(fc.constantFrom(...'{}[]",:\\/\n\'“#', '', '""', '{}', '[]', 'null'), fc.string());
    const property = fc.property(fc.nat(text.length), fc.nat(6), typed, (at, dropped, added) => {
      try {
        parse(text.slice(0, at) + added + text.slice(at + dropped));
      } catch (error) {
        expect(error).toBeInstanceOf(ConfigError);
        expect(error.message + error.texts.pt).not.toContain('hunter2');
        expect(error.texts.pt).not.toMatch(/undefined|\[object|, line \d|It must be/);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('an address', () => {
  it.each([
    ['Lab_1.Example.:7', 'lab_1.example.'],
    ['joão.local:7', 'xn--joo-nla.local'],
    ['[::1]:7', '::1'],
    ['[FD00:0:0:0:0:0:0:01]:7', 'fd00::1'],
    ['[fe80::1%eth0]:7', 'fe80::1%eth0'],
    ['[::ffff:10.0.0.9]:7', '10.0.0.9'],
    ['192.168.4.255 : 7', '192.168.4.255'],
  ])('%s is read as its one spelling', (written, addr) => {
    expect(parse(withAddr(written)).players[0]).toMatchObject({ addr, port: 7 });
  });

  it.each([
    ['lab-1', 'has no port'],
    ['fd00::1:7', 'has no port'],
    ['lab-1:0', 'out of range'],
    ['0.0.0.0:7', 'unspecified'],
    ['[0::0]:7', 'unspecified'],
    ['255.255.255.255:7', 'broadcast'],
    ['192.168.5.255:7', 'broadcast'],
    ['[::ffff:e000:1]:7', 'multicast'],
    ['[FF02::1]:7', 'multicast'],
    ['192.168.0.010:7', 'leading zeros'],
    ['192.168.1:7', 'four numbers'],
    ['0xffffffff:7', 'not an address'],
    ['lab 1:7', 'not an address'],
    ['10.0.0.1/24', 'netmask'],
  ])('%s is refused: %s', (written, fault) => {
    expect(refusal(() => parse(withAddr(written)))).toContain(fault);
  });
});

describe('the secret', () => {
  it('comes from the environment first, and keeps the digits of a number', () => {
    const text = withKeys('"secret": 1.10');
    expect([undefined, '', 'other'].map((secret) => parse(text, { secret }).secret)).toEqual(['1.10', '1.10', 'other']);
  });

  it.each([
    '"secret": hunter2',
    '"secret": "a"hunter2"',
    '"secret": ["hunter2"]',
    '"secret": {"hunter2": 1}',
    '"secret": "hunter2", "secret": "hunter2!"',
    '"password": "hunter2"',
    `"secret": "${'hunter2'.repeat(200)}"`,
    '"secret": 12#hunter2\n',
    '"secret": " "',
    '"secret": null',
  ])('is refused without being shown (case %#)', (keys) => {
    expect(refusal(() => parse(withKeys(keys)))).not.toContain('hunter2');
  });
});

describe('flags', () => {
  it("win over the file, rule by rule, and the file's other rules go with a change of game", () => {
    const flags = { game: 'Fodinha Classic', rules: ['lives=9', 'Lives=7', 'max-cards=2'], dealing: 'dealer' };
    expect(parse(edited('false', 'true'), { ...flags, grace: '0,5' })).toMatchObject({
      game: 'fodinha-classic',
      rules: { lives: 7, maxCards: 2, zeroBid: true, ties: 'draw' },
      dealing: 'dealer',
      graceSeconds: 0.5,
    });
  });

  it.each([
    [{ game: 'poker' }, /^--game: "game" cannot be "poker"/],
    [{ game: 'truco-paulista' }, /^c.json, line 3, column 14: "lives" is not a key.*apply under --game too/],
    [{ game: '' }, /^--game: the value is missing/],
    [{ rules: ['lives'] }, /^--rule: .*KEY=VALUE/],
    [{ rules: ['lives=many'] }, /^--rule: "lives" cannot be "many"/],
    [{ grace: Number.NaN }, /^--grace: "grace" cannot be NaN/],
    [{ timings: ['silence=9'] }, /^--timing: .*Did you mean "silenceMs"/],
    [{ timings: ['heartbeatMs=501'] }, /at least 2 times heartbeatMs.*Raise silenceMs to 1002/],
    [{ timings: ['silenceMs=100', 'resendMs=26'] }, /at least 4 times resendMs/],
  ])('are named when they are at fault: %j', (flags, message) => {
    expect(refusal(() => parse(PLAIN, flags))).toMatch(message);
  });

  it("scale the ring's default timings with silenceMs", () => {
    const timings = (...pairs) => parse(PLAIN, { timings: pairs }).timings;
    expect(timings(`silenceMs=${DEFAULT_TIMINGS.silenceMs}`)).toEqual(DEFAULT_TIMINGS);
    expect(timings('silenceMs=200')).toEqual({ resendMs: 10, heartbeatMs: 80, silenceMs: 200 });
    expect(timings('silenceMs=200', 'resendMs=5')).toEqual({ resendMs: 5, heartbeatMs: 80, silenceMs: 200 });
  });
});

describe('--seat', () => {
  it('takes an id or a name, whatever its case and accents, and lists the seats otherwise', () => {
    const config = parse(PLAIN);
    expect([5, '1', ' joao', 'D’ÁVILA'].map((seat) => findSeat(config, seat))).toEqual([5, 1, 1, 5]);
    expect(refusal(() => findSeat(config, '0'))).toContain('1 (João), 5 (D’Ávila)');
  });
});

describe('the files', () => {
  it('that are missing, folders or huge are refused by name', () => {
    const folder = mkdtempSync(join(tmpdir(), 'anel-config-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, 'config.json');
    expect(refusal(() => loadConfig(GAMES, path))).toContain(`${path}: there is no such file`);
    expect(refusal(() => loadConfig(GAMES, folder))).toContain('this is a folder');
    writeFileSync(path, PLAIN);
    truncateSync(path, 2 ** 21);
    expect(refusal(() => loadConfig(GAMES, path))).toContain('larger than 1 MiB');
  });

  it.each(GAMES.filter(({ seatCounts }) => seatCounts.includes(4)))('that ship seat four for $name', ({ name }) => {
    const { game, players } = loadConfig(GAMES, 'config.json', { game: name });
    expect([game, ...players.map((player) => player.name)]).toEqual([name, 'Ana', 'Bia', 'Caio', 'Davi']);
  });

  it('include a current config.schema.json (renew it with `npx vitest run test/node/config -u`)', async () => {
    await expect(`${JSON.stringify(jsonSchema(GAMES), null, 2)}\n`).toMatchFileSnapshot('../../../config.schema.json');
  });

  it('include a manual whose example is a valid config', () => {
    const [, example] = /```json\n([^`]*)```/.exec(readFileSync('docs/config.md', 'utf8'));
    expect(parse(example).players).toHaveLength(4);
  });
});
