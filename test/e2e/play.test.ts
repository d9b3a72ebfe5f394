import { readdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Anel, run, tempDir } from './harness.js';

const QUICK = ['--pace', 0, '--bot', 'heuristic', '--dealing', 'dealer', '--seed', 1];

it('plays a whole game from a pipe, with a bot partner, and leaves no file behind', async () => {
  const temporary = tempDir();
  const anel = new Anel(['play', 'truco-paulista', '--lang', 'pt', '--rule', 'target=4', ...QUICK], {
    env: { TMPDIR: temporary },
  });
  anel.child.stdin.end('1\ncorrer\n'.repeat(100));
  expect(await anel.exited).toBe(0);
  expect(anel.stdout).toMatch(/Você correu\.\nCaio correu\.[\s\S]*Fim de jogo: .* venceram!\n$/);
  expect([anel.stderr, readdirSync(temporary)]).toEqual(['', []]);
});

it('refuses a table that the game does not have', async () => {
  const { status, stderr } = await run(['play', 'fodinha', '--two', 'partners']);
  expect([status, stderr]).toEqual([2, 'anel: Nobody has a partner in fodinha for 4. Use --two opponents.\n']);
});
