import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeTable, run, tempDir } from './harness.js';

const BRAZIL = { env: { LC_ALL: 'pt_BR.UTF-8' } };

test('a config error follows the locale, unless --lang says otherwise', async () => {
  const config = join(tempDir(), 'c.json');
  writeFileSync(config, '{ "playrs": [] }');
  const [pt, en] = await Promise.all([
    run(['doctor', '--config', config], BRAZIL),
    run(['node', '--config', config, '--lang', 'en'], BRAZIL),
  ]);
  expect([pt.status, en.status]).toEqual([2, 2]);
  expect(pt.stderr).toMatch(/linha 1, coluna 3: "playrs" não é uma chave .* Você quis dizer "players"\?/);
  expect(en.stderr).toMatch(/line 1, column 3: "playrs" is not a key .* Did you mean "players"\?/);
});

test('init and verify take --lang', async () => {
  const cwd = tempDir();
  const [init, verify] = await Promise.all([
    run(['init', 'ana=127.0.0.1', '--lang', 'pt'], { cwd }),
    run(['verify', 'none.jsonl', '--lang', 'pt'], { cwd }),
  ]);
  expect(init.stderr).toContain('uma mesa tem de 2 a 8 jogadores, e não 1');
  expect(verify.stderr).toContain('O arquivo none.jsonl não existe');
});

test('nodes that disagree tell a person in Portuguese, and a program in English with a code', async () => {
  const table = await makeTable(2);
  const [ana, bia] = [table.bot(0, [], BRAZIL), table.bot(1, ['--rule', 'lives=3'])];
  expect(await Promise.all([ana.exited, bia.exited])).toEqual([2, 2]);
  expect(ana.stderr).toContain('Bia: rules.lives: 1 aqui, 3 lá');
  expect(ana.all('disagreement')[0]).toMatchObject({
    differences: ['rules.lives: 1 here, 3 there'],
    causes: [{ code: 'setting_differs', key: 'rules.lives', here: 1, there: 3 }],
  });
});
