import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Anel, makeTable, run, SHORT, THREE_CARDS } from './harness.js';

function linesOf(output: string) {
  const lines = output.matchAll(/^(\d\d:\d\d:\d\d\.\d{3}) +(?:#(\d+))? +(\w+) +(\w+) *(.*)$/gm);
  return [...lines].map(([, time, number, seat, type, text]) => ({ time, number, seat, type, text }));
}

/** Less what only one node can know: the times, and its own notices. */
const story = (output: string) =>
  linesOf(output)
    .filter(({ type }) => !['hop', 'waiting', 'watching', 'relinking', 'absent', 'returned'].includes(type))
    .map(({ number, seat, type, text }) => `${number} ${seat} ${type} ${type === 'ack_play' ? '' : text}`);

test("a ring's processes tell one story, follow a card round, and replay tells the same", async () => {
  const table = await makeTable(3, { ...SHORT, dealing: 'fair' });
  const ring = await run(['ring', ...table.flags, '--bots', '--messages-hops', 'play']);
  expect(ring.status).toBe(0);
  const lines = linesOf(ring.stdout);
  expect(lines).toHaveLength(ring.stdout.trimEnd().split('\n').length);
  const hops = [
    'Bia → Caio: puts play on the token',
    'Caio → Ana: copies play from Bia, and passes it on',
    'Ana → Bia: copies play from Bia, and passes it on',
    'play is back, and is taken off',
  ];
  const hopsIn = (output: string) =>
    linesOf(output).flatMap(({ type, text }) => (type === 'hop' && !text.includes('again') ? text : []));
  expect(hopsIn(ring.stdout)).toEqual(hops);
  expect(lines.find(({ type }) => type === 'ack_play')?.text).toMatch(/^back in \d+ ms/);

  const replay = await run(['replay', table.journals(0)[0], table.stateDir, '--messages-hops', 'play']);
  expect(story(ring.stdout).sort()).toEqual(story(replay.stdout).sort());
  expect(hopsIn(replay.stdout)).toEqual(hops);
  expect(story(replay.stdout).at(-1)).toContain('game_over');
});

test('a lost token and a killed node are in the log as they happen, and in the report with their repairs', async () => {
  const table = await makeTable(3, THREE_CARDS);
  const bot = (seat: number, ...more: string[]) =>
    new Anel(['node', ...table.flags, '--seat', seat, '--bot', '--pace', 0, '--watch', ...more]);
  // Nobody answers for Ana at first, so the game stands still while the ring is broken.
  const ana = table.node(0, ['--watch', '--messages']);
  const [bia, caio] = [
    bot(1, '--quiet'),
    bot(2, '--token-fault', 'destroy@6', '--messages-type', 'bid', '--messages-seat', 'Bia'),
  ];
  await ana.said(/a new token; was Ana → Bia → Caio, now Ana → Bia → Caio/);
  await ana.heard('turn');
  await bia.kill('SIGKILL');
  await ana.said(/was Ana → Bia → Caio, now Ana → Caio\n.*Bia dropped off the ring/s);
  const back = bot(1, '--quiet');
  await ana.said(/Bia came back/);
  ana.playOn();
  expect(await Promise.all([ana, back, caio].map(({ exited }) => exited))).toEqual([0, 0, 0]);
  expect(new Set(linesOf(caio.stdout).map(({ seat, type }) => `${seat} ${type}`))).toEqual(new Set(['Bia bid']));

  for (const [at, journals] of [[table.stateDir], table.journals(2)].entries()) {
    const [out, figures] = [join(table.dir, `${at}.html`), join(table.dir, `${at}`)];
    expect((await run(['report', ...journals, '--out', out, '--figures', figures])).status).toBe(0);
    const faults = readFileSync(join(figures, 'faults.csv'), 'utf8')
      .trimEnd()
      .split('\r\n')
      .slice(1)
      .map((row) => JSON.parse(`[${row}]`));
    const lost = faults.find(([, what]) => what === 'The token stopped coming round.');
    const killed = faults.find(([, what]) => what === 'The ring lost Bia.');
    expect(killed[2]).toMatch(/: Ana → Caio\. Bia came back after [\d.]+ s, in ring/);
    for (const [, , , notice, relink, total] of [lost, killed]) {
      expect(notice).toBeGreaterThan(0);
      expect(notice + relink).toBe(total);
    }
    expect(readFileSync(out, 'utf8')).toContain(ana.all('game_over')[0].digest);
  }

  const [journal] = table.journals(0);
  const before = readFileSync(journal);
  const slips = [
    ['report', table.stateDir, '--out', journal],
    ['node', ...table.flags, '--seat', 0, '--bot', '--pcap', journal],
  ];
  for (const slip of await Promise.all(slips.map((args) => run(args))))
    expect([slip.status, slip.stderr]).toEqual([2, expect.stringContaining(journal)]);
  expect(readFileSync(journal).equals(before)).toBe(true);
});
