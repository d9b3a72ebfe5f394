import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/core/random.js';
import { obey } from '../../../src/tools/classroom/station/prompt.js';
import { DEFAULT_DIALECT, DIALECTS } from '../../../src/tools/classroom/text/dialect.js';
import { type Output, type StationSettings, TextStation } from '../../../src/tools/classroom/text/station.js';
import { tell } from '../../../src/tools/classroom/text/words.js';

const SETTINGS = {
  dialect: DEFAULT_DIALECT,
  holdMs: 1000,
  maker: false,
  errorShare: 0,
  timeoutMs: 10_000,
  leastMs: undefined,
};

/** Stations on a wire that takes no time. The first is the maker. */
function ring(names: string[], settings: Partial<StationSettings> = {}) {
  const stations = new Map<string, TextStation>();
  const net = {
    now: 0,
    lines: [] as string[],
    wire: [] as string[],
    tamper: (text: string): string | undefined => text,
    join,
    type,
    run,
    told,
  };
  function act(name: string, outputs: Output[]) {
    for (const output of outputs) {
      if ('event' in output) {
        expect(tell(output).pt).not.toBe(tell(output).en);
        net.lines.push(`${name}: ${tell(output).en}`);
        continue;
      }
      net.wire.push(`${name} ${output.send}`);
      const text = net.tamper(String(output.send));
      const successor =
        stations.get(name)?.directory?.successor.nick ?? names[(names.indexOf(name) + 1) % names.length];
      for (const to of text === undefined ? [] : output.to === 'broadcast' ? stations.keys() : [successor]) {
        queue.push(() => act(to, stations.get(to)?.receive(Buffer.from(text ?? ''), `ip-${name}`, net.now) ?? []));
      }
    }
  }
  const queue: (() => void)[] = [];
  function join(nick: string) {
    const own = { ...SETTINGS, nick, maker: nick === names[0], ip: `ip-${nick}`, ...settings };
    stations.set(nick, new TextStation(own, seededRandom(nick), net.now));
  }
  function type(name: string, line: string) {
    const reply = obey(line, stations.get(name) as TextStation, 'TODOS', net.now);
    if (Array.isArray(reply)) act(name, reply);
    return reply;
  }
  function run(ms: number) {
    for (const end = net.now + ms; ; ) {
      while (queue.length > 0) queue.shift()?.();
      net.now = Math.min(end, ...[...stations.values()].map(({ deadline }) => deadline));
      if (net.now >= end) return;
      for (const [name, station] of stations) act(name, station.tick(net.now));
    }
  }
  function told(pattern: RegExp) {
    return net.lines.filter((line) => pattern.test(line));
  }
  names.forEach(join);
  return net;
}

const THREE = ['Ana', 'Bia', 'Caio'];

test('a quoted name with no text is refused, and not split at its space', () => {
  expect(ring(THREE).type('Bia', 'send "José Zé"')).toHaveProperty('refusal');
});

test('a text waits for the token, goes round once, and the token follows it', () => {
  const net = ring(THREE);
  net.type('Bia', 'send Ana ola');
  net.run(1500);
  expect(net.wire).toEqual([
    'Ana 9000',
    'Bia 7777:naoexiste;Bia;Ana;1329012842;ola',
    'Caio 7777:naoexiste;Bia;Ana;1329012842;ola',
    'Ana 7777:ACK;Bia;Ana;1329012842;ola',
    'Bia 9000',
  ]);
  expect(net.told(/says|came back/)).toEqual([
    'Ana: Bia says: “ola”. Marked it good.',
    'Bia: “ola” came back good: Ana has it.',
  ]);
});

test('a damaged text goes once more, intact, and one that is damaged twice is given up', () => {
  const net = ring(THREE);
  net.type('Bia', 'danificar Caio ola');
  net.run(7000);
  expect(net.wire.filter((line) => line.startsWith('Caio 7777'))).toEqual([
    'Caio 7777:NACK;Bia;Caio;1329012842;ol#',
    'Caio 7777:ACK;Bia;Caio;1329012842;ola',
  ]);
  net.tamper = (text) => text.replace(/oi$/, 'ai');
  net.type('Bia', 'send Caio oi');
  net.run(20_000);
  expect(net.told(/Bia: “oi” reached/)).toEqual([
    'Bia: “oi” reached Caio damaged. It goes once more at the next token. Quirk: the text was changed on its way.',
    'Bia: “oi” reached Caio damaged. That was the second try: given up. Quirk: the text was changed on its way.',
  ]);
});

test('the share of errors damages first tries only, and never a text for everybody', () => {
  const net = ring(THREE, { errorShare: 1 });
  net.type('Bia', 'send todos oi');
  net.type('Bia', 'send Ana ola');
  net.type('Bia', 'send "Zé Maria" ola');
  net.run(20_000);
  expect(net.told(/tells everybody/)).toEqual(['Caio: Bia tells everybody: “oi”.', 'Ana: Bia tells everybody: “oi”.']);
  expect(net.told(/^Bia: (Sent|.*unread)/)).toEqual([
    'Bia: Sent “oi” to TODOS.',
    'Bia: Sent “ola” to Ana, damaged on purpose.',
    'Bia: Sent “ola” to Ana again.',
    'Bia: Sent “ola” to Zé Maria, damaged on purpose.',
    'Bia: “ola” came back unread: there is no Zé Maria on the ring.',
  ]);
});

test('an eleventh text, a long one and a name with a separator are refused', () => {
  const net = ring(THREE);
  const why = (line: string) => (net.type('Bia', line) as { refusal: { en: string } }).refusal.en;
  expect(why(`send Ana ${'é'.repeat(600)}`)).toContain('too long');
  expect(why('send A;B oi')).toContain('separates');
  expect(why('send Ana')).toContain('not a command');
  for (let count = 0; count < 10; count++) net.type('Bia', 'send Ana oi');
  expect(why('send Ana oi')).toContain('full');
});

test('a text that a station cuts at a separator is named as such', () => {
  const net = ring(THREE);
  net.tamper = (text) => text.replace(';b', '');
  net.type('Bia', 'send Ana a;b');
  net.run(2000);
  expect(net.told(/Quirk/)[0]).toContain('cut the text at a separator');
});

test('a lost frame costs a time-out, and leaves one token', () => {
  const net = ring(THREE);
  net.tamper = (text) => (text === '9000' ? text : undefined);
  net.type('Bia', 'send Ana ola');
  net.run(60_000);
  expect(net.told(/never came back/)).toHaveLength(2);
  net.wire.length = 0;
  net.run(30_000);
  expect(net.wire).toHaveLength(30);
});

test.each([100, 900, 1500, 2100, 2900])('the maker removes a token that is added %i ms into a lap', (ms) => {
  for (const name of THREE) {
    const net = ring(THREE);
    net.run(6000 + ms);
    net.type(name, 'token add');
    net.run(9000);
    expect(net.told(/removed it|new one/)).toEqual([expect.stringMatching(/^Ana: .*removed it/)]);
    net.wire.length = 0;
    net.run(9000);
    expect(net.wire).toHaveLength(9);
  }
});

test('the maker replaces a token that is taken away, and takes no sound token for a second', () => {
  const net = ring(THREE);
  net.run(3500);
  net.type('Caio', 'token retirar');
  net.run(60_000);
  expect(net.told(/away|new one|removed/)).toEqual([
    'Caio: Took the token away.',
    'Ana: No token came in time: made a new one.',
  ]);
});

test('a token that is added in place of a lost one is not taken for a second', () => {
  const net = ring(THREE);
  net.tamper = () => undefined;
  net.run(7000);
  net.tamper = (text) => text;
  net.type('Ana', 'token add');
  net.run(30_000);
  expect(net.told(/removed|new one/)).toEqual([]);
});

test('a frame whose sender has gone does not circle for ever', () => {
  const net = ring(THREE);
  net.tamper = (text) => text.replace(';Bia;Davi', ';Eva;Davi');
  net.type('Bia', 'send Davi ola');
  net.run(2000);
  expect(net.told(/round and round/)).toHaveLength(1);
});

test('discovery makes an alphabetical ring, and a newcomer that becomes the maker adds no token', () => {
  const net = ring(['Caio', 'bia'], { dialect: DIALECTS[2] });
  net.run(5500);
  net.join('Ana');
  net.run(30_000);
  expect(net.wire.slice(0, 2)).toEqual(['Caio 10:Caio:ip-Caio', 'bia 10:bia:ip-bia']);
  expect(net.told(/token\.$/).filter((line) => /Made|made|removed/.test(line))).toEqual(['bia: Made the first token.']);
  expect(net.told(/^Caio: Ring/).at(-1)).toBe(
    'Caio: Ring: Ana → bia → Caio. The successor is Ana, and the maker is Ana.',
  );
  expect(new Set(net.wire.slice(-3))).toEqual(new Set(['Ana 1000', 'bia 1000', 'Caio 1000']));
});

test('an announcement with further fields and a wrong address is followed to where it came from', () => {
  const station = new TextStation(
    { ...SETTINGS, dialect: DIALECTS[2], nick: 'Ana', ip: '10.0.0.1' },
    seededRandom(1),
    0,
  );
  const [heard] = station.receive(Buffer.from('20:Bia:127.0.1.1:6000'), '10.0.0.2', 0);
  expect(heard).toMatchObject({ event: 'announced', quirks: ['extra_fields', 'wrong_ip'] });
  expect(station.directory?.successor).toEqual({ nick: 'Bia', ip: '10.0.0.2' });
  expect(station.receive(Buffer.from('10:Ana:10.0.0.3'), '10.0.0.3', 0)).toMatchObject([{ reason: 'name_taken' }]);
});
