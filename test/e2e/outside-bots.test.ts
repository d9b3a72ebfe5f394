import { expect, test } from 'vitest';
import { Anel, expectOneEnding, makeTable } from './harness.js';

test('search and a module play a game on the ring, and their processes end', async () => {
  const table = await makeTable(2);
  const nodes = ['search', 'examples/bots/cautious.mjs'].map((bot, seat) =>
    table.node(seat, ['--bot', bot, '--pace', 0]),
  );
  await expectOneEnding(nodes, 2);
  expect(nodes.map(({ stderr }) => stderr)).toEqual(['', '']);
});

test('a node whose bot cannot be started says so, and takes no seat', async () => {
  const node = (await makeTable(2)).node(0, ['--bot', 'missing.js']);
  expect(await node.exited).toBe(2);
  expect(node).toMatchObject({ events: [], stderr: expect.stringMatching(/missing\.js: there is no such file/) });
});

/** Says when it is asked and when it gets a Ctrl-C. It never answers, and ignores the end of its input. */
const STUBBORN = `process.on('SIGINT', () => console.error('interrupted')); process.stdin.once('data', () => console.error('asked')); setTimeout(() => {}, 200000)`;

test.each([
  ['node', 'SIGINT'],
  ['node', 'SIGKILL'],
  ['arena', 'SIGINT'],
] as const)(
  "a program is spared what the terminal sends to %s's group (%s), and does not outlive it",
  async (name, signal) => {
    const bot = `exec:"${process.execPath}" -e "${STUBBORN}"`;
    const args =
      name === 'node'
        ? [...(await makeTable(2)).flags, '--seat=0', '--seat=1', '--quiet', `--bot=${bot}`]
        : [`--bots=${bot},random`, '--threads=1'];
    const anel = new Anel([name, ...args], { detached: true });
    await anel.said(/asked/);
    process.kill(-Number(anel.child.pid), signal);
    // The program shares our standard error, so that closes only once it is gone too.
    await anel.exited;
    expect(anel.stderr).toMatch(/^(asked\n)+$/);
  },
);
