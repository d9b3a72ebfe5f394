/** The far side of thread.ts: loads the bot, says so, and then answers each question. A throw ends the thread. */

import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import { seededRandom } from '../../core/random.js';
import type { Decide } from '../seat/index.js';
import type { Question, ThreadSource } from './thread.js';

async function load(source: ThreadSource): Promise<Decide> {
  if (source.kind === 'built-in') return (await import(source.builtIn)).findBot(source.name);
  if (!existsSync(source.path)) throw new Error('there is no such file. Give its path from the current folder.');
  const { default: bot } = await import(pathToFileURL(source.path).href);
  if (typeof bot === 'function') return (view, moves, random) => bot(view, moves, random);
  throw new Error('its default export is not a function. Write: export default (view, moves, random) => moves[0];');
}

const decide = await load(workerData);
parentPort?.on('message', async ({ view, moves, seed, whispers }: Question) => {
  parentPort?.postMessage(await decide(view, moves, seededRandom(seed), whispers));
});
parentPort?.postMessage('ready');
