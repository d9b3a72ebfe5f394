/** `npm run bench` runs all but the ten-minute `busy`; `npm run bench -- move deal` runs those named. */
import { availableParallelism, cpus } from 'node:os';
import { busy, eight, long, memory } from './endurance.js';
import { audit, deal, move, sizes } from './speed.js';
import { cards, idle, loss } from './traffic.js';

const USUAL = { cards, move, deal, audit, sizes, idle, memory, long, eight, loss };
const ALL = new Map(Object.entries({ ...USUAL, busy }));
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(USUAL);

const unknown = names.find((name) => !ALL.has(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". Choose from ${[...ALL.keys()].join(', ')}.`);
  process.exit(2);
}
console.log(`Node ${process.version}, ${availableParallelism()} cores of ${cpus()[0]?.model}`);
for (const name of names) await ALL.get(name)?.();
