import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { writeMessage } from '../../src/tools/classroom/game/message.js';
import { DIALECTS } from '../../src/tools/classroom/text/dialect.js';
import { writeFrame } from '../../src/tools/classroom/text/packet.js';
import { tempDir } from '../e2e/harness.js';
import { exampleHand } from '../tools/classroom/hand.js';

const SCRIPT = fileURLToPath(new URL('../../wireshark/anel.lua', import.meta.url));

/** These fields of each datagram, as tshark reads it with the dissector. */
function dissect(datagrams: (Buffer | string)[], fields: string[], preferences: string[] = []) {
  const [dump, file] = ['dump.txt', 'made.pcapng'].map((name) => join(tempDir(), name));
  writeFileSync(
    dump,
    datagrams.map((bytes) => `000000${Buffer.from(bytes).toString('hex').replace(/../g, ' $&')}\n`).join(''),
  );
  execFileSync('text2pcap', ['-q', '-u', '6000,6000', dump, file], { stdio: 'pipe' });
  const flags = [
    '-n',
    '-r',
    file,
    '-X',
    `lua_script:${SCRIPT}`,
    '-T',
    'fields',
    ...preferences.flatMap((one) => ['-o', one]),
  ];
  const text = execFileSync('tshark', [...flags, ...['_ws.lua.error', ...fields].flatMap((name) => ['-e', name])], {
    encoding: 'utf8',
    stdio: 'pipe',
  });
  const rows = text
    .split('\n')
    .slice(0, -1)
    .map((line) => line.split('\t'));
  expect(rows.map(([error]) => error).join('')).toBe('');
  return rows.map((row) => row.slice(1));
}

test('tshark reads the token and a frame of every dialect, and leaves other datagrams alone', () => {
  const draft = { status: 'good', from: 'João', to: 'Bia', text: 'a;b:ç' } as const;
  const datagrams = DIALECTS.flatMap((dialect) => [dialect.token, writeFrame(dialect, draft)]);
  const rows = dissect([...datagrams, '90001', '7777:oi'], ['anel_text.kind', 'anel_text.dialect', '_ws.col.Info']);
  expect(rows.map(([kind]) => kind)).toEqual([...DIALECTS.flatMap(() => ['token', 'frame']), '', '']);
  expect(rows.filter(([kind]) => kind === 'frame').map((row) => row.slice(1))).toEqual(
    DIALECTS.map(({ name, statuses }) => [name, `João > Bia ${statuses.good}: a;b:ç`]),
  );
});

test('it marks a bad CRC and padding, and reads announcements and a dialect from its preferences', () => {
  const datagrams = [
    '7777:naoexiste;Ana;Bia;1329012842;ol#',
    '7777:ACK;Ana;Bia;0;\0\0',
    '10:Ana:10.0.0.1',
    '20:Bia:10.0.0.2:6000',
    'T',
    'F|Bia|Ana|new|oi',
  ];
  const preferences = ['anel_text.token:T', 'anel_text.frame:F|{to}|{from}|{status}|{text}'];
  expect(dissect(datagrams, ['_ws.col.Info', '_ws.expert.message'], preferences)).toEqual([
    ['Ana > Bia naoexiste: ol# [bad CRC]', 'The CRC is not that of the text'],
    ['Ana > Bia ACK: ', 'Padded with NULs'],
    ['discover from Ana at 10.0.0.1', ''],
    ['hello from Bia at 10.0.0.2', ''],
    ['token', ''],
    ['Ana > Bia new: oi', ''],
  ]);
});

test('it reads every message of a hand of the game ring, in any layout, and marks a resend', () => {
  const messages = exampleHand().map(({ back }) => back);
  const spaced = JSON.stringify(Object.fromEntries(Object.entries(messages[5]).reverse()), null, 1);
  const fields = ['seq', 'owner', 'origin', 'dest', 'type', 'play'].map((name) => `anel_game.${name}`);
  const rows = dissect([...messages.map(writeMessage), spaced, writeMessage(messages[5])], [...fields, '_ws.col.Info']);
  expect(rows.map((row) => row.slice(0, -1))).toEqual(
    [...messages, messages[5], messages[5]].map(({ seq, owner, origin, dest, type, play }) =>
      [seq, owner, origin, dest ?? '', type, JSON.stringify(play)].map(String),
    ),
  );
  expect(rows.at(-1)?.at(-1)).toBe('#6 bid from 0 to 1 {"bids":[1,null,null],"bid":2} [confirmed] [sent again]');
});
