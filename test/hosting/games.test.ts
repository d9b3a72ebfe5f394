import { expect, test } from 'vitest';
import { playGames } from '../../src/hosting/index.js';

test('each game gets the next number and seed, until no other is wanted', async () => {
  const played: unknown[] = [];
  const play = async (game) => played.push(game);
  const { signal } = new AbortController();
  expect(await playGames({ signal, seed: 7, play, again: (count) => count < 2 })).toBe(2);
  expect(played).toEqual([
    { number: 1, seed: 7 },
    { number: 2, seed: 8 },
  ]);
});

test('an interrupt that comes while the next game is being offered wins over a yes', async () => {
  const interrupted = new AbortController();
  const again = async () => {
    interrupted.abort();
    return true;
  };
  const last = await playGames({ signal: interrupted.signal, play: async (game) => game, again });
  expect(last).toEqual({ number: 1, seed: undefined });
});
