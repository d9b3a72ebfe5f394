import { expect, test } from 'vitest';
import { parseBotSource } from '../../../src/bots/outside/index.js';

test.each([
  ['random', { kind: 'built-in', name: 'random' }],
  ['bots\\mine.mjs', { kind: 'module', path: 'bots\\mine.mjs' }],
  ['exec:node  bot.js', { kind: 'program', command: ['node', 'bot.js'] }],
  [
    `exec:"C:\\My Python\\py.exe" --name='a b' $HOME`,
    { kind: 'program', command: ['C:\\My Python\\py.exe', '--name=a b', '$HOME'] },
  ],
  ['heuristik', undefined],
  ['bot.py', undefined],
  ['exec: ', undefined],
])('the bot %s is read as %j', (text, source) => {
  expect(parseBotSource(text)).toEqual(source);
});
