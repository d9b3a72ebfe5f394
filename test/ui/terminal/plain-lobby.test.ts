import { PassThrough, Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { translated } from '../../../src/hosting/table/company.js';
import { REFUSALS } from '../../../src/ui/lobby/index.js';
import { PlainLobby } from '../../../src/ui/terminal/lobby/plain.js';
import { Party } from '../../core/lobby/party.js';

/** Ana's plain lobby, at a simulated table that Bia has joined. `type` returns what a line made it print. */
function hosting(language) {
  const party = new Party();
  const ana = party.host('Ana', 'fodinha');
  const bia = party.join('Bia', ana);
  ana.eager = false;
  party.wait(1000);
  let printed = '';
  const input = new PassThrough();
  const output = new Writable({
    write(chunk, _, done) {
      printed += chunk;
      done();
    },
  });
  const screen = new PlainLobby({ input, output }, language).open((wish) => REFUSALS[ana.wish(wish)]);
  onTestFinished(screen.close);
  const show = () => screen.show({ ...ana.view, rules: translated(ana.view), inGame: false, notices: [] });
  show();
  async function type(line) {
    printed = '';
    input.write(`${line}\n`);
    await setImmediate();
    party.wait(200);
    show();
    return printed;
  }
  return { party, type, bia, rule: (name) => bia.view.rules.find(({ key }) => key === name).value };
}

test('a rule is set by its name and its value in either language, and told in the reader’s', async () => {
  const { type, rule } = hosting('pt');
  expect(await type('/regras')).toMatch(/^vidas = 5: Vidas com que/);
  expect(await type('/regra vidas=3')).toBe('Regras da casa: vidas = 3.\n');
  expect(await type('/rule ties suit')).toBe('Regras da casa: empates = naipe.\n');
  expect(await type('/regra Uma-Carta = so a sua')).toBe('Regras da casa: uma-carta = só a sua.\n');
  expect(await type('/regra regra-do-pe=nao')).toBe('Regras da casa: regra-do-pé = não.\n');
  expect(['lives', 'ties', 'oneCard', 'lastBidderRule'].map(rule)).toEqual([3, 'suit', 'ordinary', false]);
});

test('a rule that is mistyped changes nothing, and the answer lists what there is', async () => {
  const { type, rule } = hosting('en');
  for (const value of ['-3', '1 2', '0', 'many', '']) {
    expect(await type(`/rule lives=${value}`)).toMatch(/no such value for it\.\nlives: 1, 2, …, 98, 99\.\n$/);
  }
  expect(await type('/rule ties=none')).toMatch(/\nties: cancel, draw, suit\.\n$/);
  expect(await type('/rule hearts=3')).toMatch(/\nHouse rules: lives, maxCards, /);
  expect(['lives', 'ties'].map(rule)).toEqual([5, 'cancel']);
});

test('the host picks the game, adds a bot, moves a seat and starts, all by typed lines', async () => {
  const { party, type } = hosting('en');
  expect(await type('/game chess')).toMatch(/^fodinha: .*\n[\s\S]*pandemic-chess: /);
  for (const line of ['/game Truco Paulista', '/bot', '/seat 1 bia']) await type(line);
  expect(await type('/table')).toMatch(/^1 Bia: ready.*\n2 Ana: .*host.*\n3 Bot 1: .*\n4 Bot 2: /);
  expect(await type('/deal')).toMatch(/^y and n: ready or not/);
  expect(party.games).toEqual([]);
  await type('y');
  party.until('a game', () => party.games[0]);
  const { game, seats } = party.games[0].match;
  expect([game, ...seats.map(({ name }) => name)]).toEqual(['truco-paulista', 'Bia', 'Ana', 'Bot 1', 'Bot 2']);
});
