/** `npx tsx test/released/remake-journals.ts` has the release play the games in fixtures/journals/ again. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { freePorts } from '../e2e/ports.js';
import { FAMILIES_UNDER_BOTH_DEALINGS, STORED_JOURNALS, UNFINISHED } from './games.js';
import { RELEASED, setup } from './release.js';

const config = join(tmpdir(), `anel-config-${process.pid}.json`);

async function start(folder: string, { seats, ...table }: typeof UNFINISHED, flags: string[]) {
  const names = ['Ana', 'Bia', 'Caio', 'Davi'];
  const players = (await freePorts(seats)).map((port, id) => ({ name: names[id], addr: '127.0.0.1', port }));
  writeFileSync(config, JSON.stringify({ ...table, players }));
  const [node, main] = RELEASED.command;
  const where = [`--config=${config}`, `--state-dir=${join(STORED_JOURNALS, folder)}`];
  return spawn(node, [main, 'node', ...where, ...players.map(({ name }) => `--seat=${name}`), ...flags]);
}

function keepOnly(folder: string, wanted: RegExp) {
  const dir = join(STORED_JOURNALS, folder);
  for (const file of readdirSync(dir)) if (!wanted.test(file)) rmSync(join(dir, file));
}

setup();
rmSync(STORED_JOURNALS, { recursive: true, force: true });

for (const kind of FAMILIES_UNDER_BOTH_DEALINGS) {
  const folder = `${kind.game}-${kind.dealing}`;
  await once(await start(folder, kind, ['--bot', '--pace=0', '--seed=1', '--watch', '--quiet']), 'close');
  keepOnly(folder, /^seat-0-game/);
}

// With no seed, so that only the stored secrets can give the hands back.
const waiting = await start('unfinished', UNFINISHED, ['--json']);
let hands = 0;
for await (const line of createInterface(waiting.stdout)) {
  if (JSON.parse(line).event === 'hand' && ++hands === UNFINISHED.seats) waiting.kill('SIGKILL');
}
keepOnly('unfinished', /-game-/);
rmSync(config);
