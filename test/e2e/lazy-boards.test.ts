import { expect, it } from 'vitest';
import { expectOneEnding, MAIN, makeTable, run } from './harness.js';

const asModule = (code: string) => `data:text/javascript,${encodeURIComponent(code)}`;
const HOOK = `export function resolve(name, context, next) {
  if (/^(react|ink)\\b/.test(name)) throw new Error('loaded ' + name);
  return next(name, context);
}`;
/** A Node in which importing React or Ink fails. */
const NO_REACT = [
  process.execPath,
  '--import',
  asModule(`import { register } from 'node:module'; register(${JSON.stringify(asModule(HOOK))});`),
];
const CATALOG = new URL('../../dist/games/catalog.js', import.meta.url).href;

it("a bot's node plays and tells a whole game without loading React", async () => {
  const table = await makeTable(2);
  const command = [...NO_REACT, MAIN];
  const telling = run(['node', ...table.flags, '--seat', 0, '--bot', 'search', '--pace', 0], { command });
  await expectOneEnding([table.bot(1, [], { command })]);
  expect(await telling).toMatchObject({ status: 0, stdout: expect.stringContaining('Game over') });
});

it('the catalog loads React only when a board is asked for', async () => {
  const script = `const { CATALOG } = await import(${JSON.stringify(CATALOG)});
    for (const game of CATALOG) await game.terminal().catch((error) => console.log(error.message));`;
  const { stdout, status } = await run(['--input-type=module', '-e', script], { command: NO_REACT });
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^(loaded (react|ink)\S*\n){4,}$/)]);
});
