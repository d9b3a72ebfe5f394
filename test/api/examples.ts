/** What each example must do, whether it runs in the checkout or against an installed package. */

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Anel, expectOneEnding, makeTable } from '../e2e/harness.js';
import { freePorts } from '../e2e/ports.js';

const lastLine = ({ stdout }: Anel) => JSON.parse(stdout.trim().split('\n').at(-1) ?? '');

export function testExamples(folder: () => string, anel?: () => string[]) {
  const example = (name: string, args: (string | number)[], stateHome = '') =>
    new Anel(args, {
      command: [process.execPath, join(folder(), name)],
      env: { XDG_STATE_HOME: stateHome, LOCALAPPDATA: stateHome },
    });

  test('three chats show the same lines in the same order, and end with their input', async () => {
    const nodes = (await freePorts(3)).map((port) => `127.0.0.1:${port}`);
    const chats = nodes.map((_node, self) => example('chat.mjs', [self, ...nodes]));
    for (const [self, chat] of chats.entries()) chat.type(`olá\u001b from ${self}\nbye from ${self}`);
    const lines = ({ stdout }: Anel) => stdout.split('\n').filter((line) => line.startsWith('<'));
    for (const chat of chats) await chat.until('six lines', () => lines(chat)[5]);
    for (const chat of chats) chat.child.stdin.end();
    for (const [self, chat] of chats.entries()) {
      expect(await chat.exited).toBe(0);
      expect(chat.stdout).toContain('* linked: 0, 1, 2');
      expect(lines(chat)).toEqual(lines(chats[0]));
      const own = lines(chat).filter((line) => line.startsWith(`<${self}>`));
      expect(own).toEqual([`<${self}> olá  from ${self}`, `<${self}> bye from ${self}`]);
    }
  });

  test("the example bot plays a game against anel node's, with no illegal move", async () => {
    const table = await makeTable(2, { rules: { lives: 2, maxCards: 3 } });
    const bot = example('bot.mjs', [table.config, 'Ana'], table.dir);
    const ending = await expectOneEnding([table.bot(1, [], { command: anel?.() })], 1);
    expect([await bot.exited, bot.stderr]).toEqual([0, '']);
    expect(lastLine(bot)).toEqual({ outcome: 'over', ...ending });
  });

  test('the example game is dealt fairly, played to its end and audited', async () => {
    const table = await makeTable(3, { dealing: 'fair', rules: { hands: 3 } });
    const games = [[0], [1, 2]].map((seats) => example('game.mjs', [table.config, ...seats], table.dir));
    for (const game of games) {
      expect([await game.exited, game.stderr]).toEqual([0, '']);
      expect(game.stdout.match(/"showdown"/g)).toHaveLength(3);
      expect(game.stdout).toContain('{"event":"audit","audited":3,"unaudited":[]}');
      expect(lastLine(game)).toEqual({ ...lastLine(games[0]), outcome: 'over' });
    }
  });
}
