import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { TRANSITIONS } from '../../src/core/ring/state.js';
import { KINDS } from '../../src/core/ring/wire/frames.js';
import { examples } from './examples.js';

const PAGES = ['docs/protocol.md', 'docs/dealing.md', 'docs/guarded-ring.md'];
const protocol = readFileSync(PAGES[0], 'utf8');

test('every example of the protocol is what the code makes (renew them with `npx vitest run test/docs -u`)', async () => {
  const made = examples();
  const used = [];
  for (const page of PAGES) {
    const fresh = readFileSync(page, 'utf8').replace(
      /(<!-- example: (\S+) -->\n```\w+\n)[^`]*/g,
      (_, opening, name) => {
        used.push(name);
        return `${opening}${made[name]}\n`;
      },
    );
    await expect(fresh).toMatchFileSnapshot(resolve(page));
  }
  expect(used.toSorted()).toEqual(Object.keys(made).sort());
  expect(used).toEqual(expect.arrayContaining(KINDS));
});

test('the manual numbers the frames as the code does', () => {
  const listed = [...protocol.matchAll(/^\| (\d+) \| \[`(\w+)`\]/gm)].map(([, number, kind]) => [Number(number), kind]);
  expect(listed).toEqual(KINDS.map((kind, at) => [at + 1, kind]));
});

test('the state diagram has every transition of the code, apart from the ways out, and no other', () => {
  const drawn = [...protocol.matchAll(/^ +(\w+) --> (\w+):/gm)].map(([, from, to]) => `${from} ${to}`);
  const waysOut = ['watching', 'leaving', 'accusing'];
  const coded = Object.entries(TRANSITIONS).flatMap(([from, next]) =>
    next.filter((to) => !waysOut.includes(to)).map((to) => `${from} ${to}`),
  );
  expect(drawn.toSorted()).toEqual(coded.toSorted());
  for (const state of Object.keys(TRANSITIONS)) expect(protocol).toContain(`| \`${state}\` |`);
});

test('every row of the table of cheats names a test that exists', () => {
  const table = readFileSync('docs/security.md', 'utf8').match(/^\| a player tries to .*\n.*\n((\|.*\n)+)/m)[1];
  const tests = ['test/core/peer', 'test/core/dealing']
    .flatMap((folder) => readdirSync(folder).map((file) => readFileSync(`${folder}/${file}`, 'utf8')))
    .join();
  const rows = table.trim().split('\n');
  expect(rows.length).toBeGreaterThan(20);
  for (const row of rows) expect(tests.includes(row.match(/<!-- (.+) -->/)[1]), row).toBe(true);
});
