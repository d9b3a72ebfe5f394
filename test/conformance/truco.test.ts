// Replays games recorded from miniTruco's engine through the shipped rules.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { seededRandom } from '../../src/core/random.js';
import { Referee } from '../../src/core/table/referee.js';
import { TRUCO_GAMES } from '../../src/games/truco/rules/index.js';

const SEATS = [1, 2, 3, 4];
const action = z.discriminatedUnion('do', [
  z.object({ seat: z.int(), do: z.literal('play'), card: z.string(), face_down: z.boolean().optional() }),
  z.object({ seat: z.int(), do: z.literal('raise'), to: z.int() }),
  z.object({ seat: z.int(), do: z.enum(['accept', 'run', 'play_hand', 'fold_hand']) }),
]);
const hand = z.object({
  opener: z.int(),
  vira: z.string().nullable(),
  cards: z.record(z.string(), z.array(z.string()).length(3)),
  actions: z.array(action),
  tricks: z.array(z.object({ team: z.int(), next_leader: z.int() })),
  score: z.tuple([z.int(), z.int()]),
});
const record = z.object({ mode: z.string(), hands: z.array(hand).min(1), winner: z.int() });

const folder = resolve(process.env.TRUCO_GAMES ?? '../shared/truco-games');
const games = (existsSync(folder) ? readdirSync(folder) : [])
  .filter((file) => file.endsWith('.jsonl'))
  .flatMap((file) =>
    readFileSync(join(folder, file), 'utf8')
      .split('\n')
      .map((line, at) => ({ line, where: `${file}:${at + 1}` })),
  )
  .filter(({ line }) => line.trim() !== '');

const teamOf = (seat) => (seat === null ? 0 : 2 - (seat % 2));

function toMove(action, view) {
  const answers = { accept: 'raise', run: 'raise', play_hand: 'special_hand', fold_hand: 'special_hand' };
  expect(view.question?.about).toBe(answers[action.do]);
  if (action.do === 'raise') return { type: 'raise', to: action.to };
  if (action.do !== 'play') return { type: ['accept', 'play_hand'].includes(action.do) ? 'accept' : 'run' };
  const slot = view.hand.find(({ card }) => card === action.card)?.slot;
  return { type: 'play', slot, ...(action.face_down && { faceDown: true }) };
}

/** Plays one recorded hand up to the next deal, and returns its tricks as the records write them. */
function replayHand(referee, hand) {
  const tricks = [];
  const advance = () => {
    while (referee.need().kind !== 'deal' && referee.step()) {
      const view = referee.view(1);
      if (view.tricks.length > tricks.length) {
        tricks.push({ team: teamOf(view.tricks.at(-1).winner), next_leader: view.playOrder[0] });
      }
    }
  };
  expect(referee.need().kind).toBe('deal');
  referee.settle();
  expect(referee.view(1)).toMatchObject({ turn: hand.opener, vira: hand.vira });
  for (const action of hand.actions) {
    referee.move(action.seat, toMove(action, referee.view(action.seat)));
    advance();
  }
  return tricks;
}

test('there are recorded games to replay', () => {
  expect(games.length, `no game in ${folder}: set TRUCO_GAMES to a folder of .jsonl records`).toBeGreaterThan(0);
});

test.each(games)('$where plays as recorded', ({ line }) => {
  const { mode, hands, winner } = record.parse(JSON.parse(line));
  const game = TRUCO_GAMES.find(({ name }) => name === `truco-${mode}`);
  expect(game, `unknown mode ${mode}`).toBeDefined();
  const decks = hands.map(({ cards, vira }) => [...SEATS.flatMap((seat) => cards[seat]), ...(vira ? [vira] : [])]);
  const setup = { seats: SEATS, dealer: 4, rules: game.rules.parse({ counterRaise: false }) };
  const referee = new Referee(game, setup, seededRandom(0), (deck) => {
    const cards = decks.shift();
    expect(deck).toEqual(expect.arrayContaining(cards));
    return cards;
  });

  for (const [at, hand] of hands.entries()) {
    expect(replayHand(referee, hand), `tricks of hand ${at + 1}`).toEqual(hand.tricks);
    const [one, two] = hand.score;
    expect(referee.events.at(-1), `score of hand ${at + 1}`).toEqual({
      event: 'update_hp',
      score: { 1: one, 2: two, 3: one, 4: two },
    });
  }
  expect(referee.need()).toEqual({ kind: 'over', winners: SEATS.filter((seat) => teamOf(seat) === winner) });
});
