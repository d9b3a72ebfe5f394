import { expect, it } from 'vitest';
import { botPlayer, withStandIns } from '../../../src/bots/seat/index.js';
import { seededRandom } from '../../../src/core/random.js';
import { withAdvice } from '../../../src/games/shared/advice.js';
import { fakeControls, news, turnWhere } from '../../ui/story.js';

const PERSON = 2;
const ACCEPT = { type: 'accept' };

/** A bot in seat 0 that always picks `choose`, just asked along with the seats in `waiting`. */
function asked(waiting: number[], game = 'truco-paulista', choose = (moves) => moves[0]) {
  const controls = fakeControls();
  const bot = botPlayer({ decide: (_, moves) => choose(moves), random: seededRandom(1), paceMs: 0, onFault() {} });
  const player = withAdvice(bot, PERSON)(controls);
  const { report, turn } = turnWhere({ game, players: 4 }, ({ view }) => `${view.waiting.toSorted()}` === `${waiting}`);
  player.hear(report);
  return { controls, turn, hear: (event) => player.hear(news(event)) };
}

it('whispers its answer to a raise, and leaves it to the person', () => {
  const { controls } = asked([0, PERSON]);
  expect(controls.whisper.mock.calls).toEqual([['#advice accept', PERSON]]);
  expect(controls.move).not.toHaveBeenCalled();
});

it('runs when the person runs, whatever it advised', () => {
  const { controls, turn, hear } = asked([0, PERSON]);
  hear({ event: 'run', seat: PERSON });
  expect(controls.move.mock.calls).toEqual([[turn.turn, { type: 'run' }]]);
});

it('echoes a "no quiero"', () => {
  const { controls, turn, hear } = asked([0, PERSON], 'truco-argentino');
  hear({ event: 'call', seat: PERSON, call: 'no quiero' });
  expect(controls.move.mock.calls).toEqual([[turn.turn, { type: 'call', call: 'no quiero' }]]);
});

it('answers when its person, and nobody else, says "you decide"', () => {
  const { controls, turn, hear } = asked([0, PERSON]);
  const signal = { event: 'chat', to: 0, text: '#decide', private: true };
  hear({ ...signal, seat: 1 });
  expect(controls.move).not.toHaveBeenCalled();
  hear({ ...signal, seat: PERSON });
  expect(controls.move.mock.calls).toEqual([[turn.turn, ACCEPT]]);
});

it.each([
  ['leaves', { event: 'eliminated', seat: PERSON, reason: 'left' }],
  ['is a bot that advises back', { event: 'chat', seat: PERSON, to: 0, text: '#advice run', private: true }],
])('gives the answer that it held back if the person %s', (_, event) => {
  const { controls, turn, hear } = asked([0, PERSON]);
  hear(event);
  expect(controls.move.mock.calls).toEqual([[turn.turn, ACCEPT]]);
});

it('runs with the person from each of two seats that it stands in for', () => {
  const { controls, turn, hear } = asked([0, PERSON]);
  hear({ ...turn, turn: turn.turn + 1, seat: 4 });
  hear({ event: 'run', seat: PERSON });
  expect(controls.move.mock.calls).toEqual([turn.turn, turn.turn + 1].map((number) => [number, { type: 'run' }]));
});

it('plays its own turns unasked', () => {
  const { controls, turn } = asked([0]);
  expect(controls.move.mock.calls).toEqual([[turn.turn, turn.moves[0]]]);
  expect(controls.whisper).not.toHaveBeenCalled();
});

it('raises back when its person says "Raise!"', () => {
  const { controls, turn, hear } = asked([0, PERSON]);
  hear({ event: 'chat', seat: PERSON, to: 0, text: '#raise', private: true });
  expect(controls.move.mock.calls).toEqual([[turn.turn, turn.moves.find(({ type }) => type === 'raise')]]);
});

it("advises from a seat that it stands in for on the person's own node, and waits for them there too", () => {
  const [controls, heard] = [fakeControls(), []];
  const person = () => ({ hear: ({ event }) => heard.push(event), close: async () => {} });
  const bot = botPlayer({ decide: (_, moves) => moves[0], random: seededRandom(1), paceMs: 0, onFault() {} });
  const { report } = turnWhere({ game: 'truco-paulista', players: 4 }, ({ view }) => view.waiting.includes(PERSON));
  withStandIns(person, PERSON, withAdvice(bot, PERSON))(controls).hear(report);
  expect(heard).toEqual([{ event: 'chat', seat: 0, to: PERSON, text: '#advice accept', private: true }]);
  expect(controls.move).not.toHaveBeenCalled();
});
