/** Memory of a miniTruco server before, during and after 50 games at once. Its clients run in the same process. */
import { setTimeout as sleep } from 'node:timers/promises';
import { openRooms } from '../src/gateways/minitruco/gateway.js';
import { playRooms } from '../test/gateways/minitruco/client.js';

const ROOMS = 50;
const WAVES = 3;
/** Long enough for V8 to notice that the process is idle, and give pages back. */
const REST_MS = 10_000;

function measure(when: string): number {
  if (!globalThis.gc) throw new Error('Run this with: npm run bench:rooms');
  // Buffers are counted as freed only once the next collection has waited for their sweeping.
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
  const mib = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MiB`.padStart(10);
  console.log(
    `${when.padEnd(32)} live ${mib(heapUsed + arrayBuffers)}   of which buffers ${mib(arrayBuffers)}   resident ${mib(rss)}`,
  );
  return heapUsed + arrayBuffers;
}

async function wave(port: number, rooms: number, whenAllDealt?: () => void): Promise<void> {
  const { clients, endings } = await playRooms(port, rooms, whenAllDealt);
  const aborted = endings.filter((line) => !line.startsWith('G '));
  if (aborted.length > 0) throw new Error(`${aborted.length} of ${rooms} games did not finish`);
  for (const client of clients) client.socket.end();
  await Promise.all(clients.map((client) => client.closed));
  while (process.getActiveResourcesInfo().includes('UDPWrap')) await sleep(100);
}

const server = await openRooms({ port: 0, pace: 0 });
// One game in each mode first, so that loaded and compiled code does not count as growth.
await wave(server.port, 4);
await sleep(REST_MS);
const before = measure('before');
for (let number = 1; number <= WAVES; number++) {
  const started = process.cpuUsage();
  await wave(server.port, ROOMS, () => measure(`wave ${number}, ${ROOMS} rooms dealt`));
  const { user, system } = process.cpuUsage(started);
  const seconds = (user + system) / 1e6;
  await sleep(REST_MS);
  const after = measure(`wave ${number}, after`);
  console.log(
    `  ${ROOMS} games in ${seconds.toFixed(0)} s of CPU; live memory is ${(after / before).toFixed(2)} times "before"`,
  );
}
console.log(`peak resident ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MiB`);
await server.close();
