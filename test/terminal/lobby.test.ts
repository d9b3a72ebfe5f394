/** The lobby in a real pseudo-terminal. It needs tmux. */

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { makeTable } from '../e2e/harness.js';
import { BOT, hostedTable, QUICK } from '../e2e/hosted.js';
import { openTerminal } from './harness.js';

const show = (screen: string) => process.env.SHOTS && console.log(screen);

it('shows the code and a QR code, takes the choices of the host, and comes back with the score', async () => {
  const table = await hostedTable();
  const ana = openTerminal([...table.hostFlags, ...QUICK, '--rule=maxCards=1', '--pace=0'].join(' '));
  await ana.see(/anel join \d{4}-\d{4}.*█/);
  const [code = ''] = /\d{4}-\d{4}/.exec(ana.screen()) ?? [];
  await ana.see(/block multicast/);
  show(ana.screen());
  const bia = openTerminal(
    `join --at ${table.at} --bind 127.0.0.1 --name Bia --state-dir ${table.dir} --plain --lang pt --turn-timeout 0.01`,
  );
  await bia.see(/Código:/);
  bia.tmux(
    'send-keys',
    code.replace(/^\d/, (digit) => String((Number(digit) + 1) % 10)),
    'Enter',
  );
  await bia.see(/Código errado[\s\S]*Código:/);
  bia.tmux('send-keys', code, 'Enter');
  await ana.see(/2 ✓ Bia/);
  await bia.see(/Regras da casa: vidas = 1, cartas = 1[\s\S]*Esperando Ana começar/);
  bia.tmux('send-keys', '/falar olá', 'Enter', '/jogo truco-mineiro', 'Enter');
  await bia.see(/Só o anfitrião/);
  ana.tmux('send-keys', '+', 'Down', '[', 'h', 'Right');
  await ana.see(/lives +2/);
  show(ana.screen());
  // One key too many stops at the lowest number.
  ana.tmux('send-keys', 'Left', 'Left', 'h');
  await ana.see(/House rules: lives = 1,[\s\S]*1 ✓ Bia[\s\S]*3 ✓ Bot 1[\s\S]*Bia: “olá”/);
  show(ana.screen());
  await ana.see(/How many tricks/, 'r');
  await ana.see(/Game 1, fodinha: .*[\s\S]* of 1/, 'Space', '0', '1');
  await bia.see(/Placar: /);
  show(ana.screen());
  show(bia.screen());

  await ana.see(/Leave the table\?/, 'q');
  await ana.see(/Score: .*\n.*The table goes on.*anel join \d{4}-\d{4}\ny*status 0 icanon echo/, 'y');
  expect(ana.isRestored()).toBe(true);
  await bia.see(/█/);
  expect(bia.screen('-J', '-S', '-40')).toMatch(/o anfitrião agora é Bia[\s\S]*No celular: http/);
});

it("starts a config's table without a seat that has not come, and plays on once the other bots have gone", async () => {
  const table = await makeTable(3, { rules: { lives: 1, maxCards: 1 } });
  const ana = openTerminal(`node ${table.flags.join(' ')} --seat Ana --pace 0`);
  await ana.see(/Waiting for Bia and Caio to join/);
  await ana.see(/More than half of the seats/, 'b');
  const bia = table.node(1, BOT);
  await ana.see(/Waiting for Caio to join/, 'x');
  show(ana.screen());
  await ana.see(/How many tricks/, 'b');
  await ana.see(/Game 1, fodinha/, 'Space', '0', '1');
  expect([await bia.exited, bia.all('start')[0]?.settings.seats.length, bia.all('game_over').length]).toEqual([
    0, 3, 1,
  ]);
  await ana.see(/Bia .*left/);
  show(ana.screen());
  await ana.see(/How many tricks/, 'w');
});

it('keeps a message that is being typed when the game starts, and Ctrl-C drops only the message', async () => {
  const table = await hostedTable();
  const ana = openTerminal([...table.hostFlags, 'truco-paulista', '--players=2', '--dealing=dealer'].join(' '));
  await ana.see(/anel join \d{4}-\d{4}/);
  const [code = ''] = /\d{4}-\d{4}/.exec(ana.screen()) ?? [];
  ana.tmux('send-keys', 'm', 'oops', 'C-c', 'm', 'agora');
  await ana.see(/: agora▏/);
  const bia = table.join('Bia', code, ...BOT);
  await ana.see(/Us 0 × 0 Them[\s\S]*: agora▏/);
  ana.tmux('send-keys', ' t 1', 'Enter');
  expect(await bia.heard('chat')).toMatchObject({ text: 'agora t 1' });
});

it('leaves the saved config as the table stood when its host quits before any game', async () => {
  const table = await hostedTable();
  const file = join(table.dir, 'saved.json');
  const ana = openTerminal([...table.hostFlags, `--save=${file}`].join(' '));
  await ana.see(/anel join \d{4}-\d{4}/);
  const [code = ''] = /\d{4}-\d{4}/.exec(ana.screen()) ?? [];
  for (const name of ['Bia', 'Caio']) table.join(name, code, ...BOT);
  const saved = () =>
    readFileSync(file, 'utf8')
      .match(/Ana|Bia|Caio/g)
      ?.sort();
  await vi.waitFor(() => expect(saved()).toEqual(['Ana', 'Bia', 'Caio']), { timeout: 60_000 });
  await ana.see(/Leave the table\?/, 'q');
  await ana.see(/status 0/, 'y');
  expect(saved()).toEqual(['Ana', 'Bia', 'Caio']);
});
