import { test } from 'vitest';
import { GAME_CHECKS, type GameCheck, SCENARIOS } from '../../src/tools/classroom/check/chapters.js';
import { checkGame } from '../../src/tools/classroom/check/game.js';
import { EDITED_REFERENCE, outcomes, REFERENCE } from './programs.js';

function mark(chapter: number, edit: string[] = [], from = 1, games = SCENARIOS) {
  const command = [...(edit.length > 0 ? EDITED_REFERENCE : REFERENCE), '{config}', '{seat}', ...edit];
  const options = { chapter, seed: 1, patienceMs: 2000, startMs: 15_000 };
  return outcomes(
    checkGame(
      { command },
      options,
      new AbortController().signal,
      games.filter((game) => game.chapter >= from),
    ),
  );
}

test.concurrent('the reference station passes every check, and every case arises', async ({ expect }) => {
  const { failed, untried, evidence } = await mark(5);
  expect([failed, untried], evidence).toEqual([[], []]);
});

test.concurrent('a station that answers each message just in time does not hold the marker for long', async ({
  expect,
}) => {
  const command = [
    ...EDITED_REFERENCE,
    '{config}',
    '{seat}',
    '        self.note(message)\n        mine',
    '        time.sleep(0.1); self.note(message)\n        mine',
  ];
  const options = { chapter: 2, seed: 1, patienceMs: 400, startMs: 15_000 };
  const games = SCENARIOS.filter(({ chapter }) => chapter === 2);
  const { evidence } = await outcomes(checkGame({ command }, options, new AbortController().signal, games));
  expect(evidence).toContain('answers that are too slow');
});

test.concurrent('a wrong winner is shown with the trick that it was wrong about', async ({ expect }) => {
  const { evidence } = await mark(3, ['{"seat": winner}', '{"seat": 7}'], 3);
  expect(evidence).toMatch(/play\.seat\. The trick, by seat, was \[.*"0 Ana"/s);
});

const SHUFFLE = 'random.sample(DECK, len(DECK))';
const NO_DRAW = ['takers[0] if len(takers) == 1 else None', 'takers[0]'];

test.concurrent('a game is played again until the station has dealt a draw', async ({ expect }) => {
  const games = SCENARIOS.filter(({ until }) => until?.includes('draw'));
  const once = games.map((game) => ({ ...game, until: [] }));
  let lucky = 0;
  for (let seed = 0; seed < 12; seed++) {
    const edits = [...NO_DRAW, SHUFFLE, `random.Random(${seed}).sample(DECK, len(DECK))`];
    if ((await mark(3, edits, 3, once)).failed.length === 0) lucky++;
    expect((await mark(3, edits, 3, games)).failed, `seed ${seed}`).toEqual(['tricks']);
  }
  expect(lucky).toBeGreaterThan(0);
});

test.concurrent('a station whose deals allow no draw is not said to have passed "tricks"', async ({ expect }) => {
  // Unshuffled, one seat has the four kings and the other the queens.
  const game = { chapter: 3, seats: 2, seat: 1, dealer: 1, lives: 1, maxCards: 4, until: ['draw' as const] };
  const { failed, untried } = await mark(3, [...NO_DRAW, SHUFFLE, 'list(DECK)'], 3, [game]);
  expect(failed).toEqual([]);
  expect(untried).toContain('tricks');
  expect(untried).not.toContain('score');
});

const MINE = 'mine = message["dest"] == self.seat';
const ROUTE = 'if s in self.playing or s == message["owner"])';

test.concurrent.for<[number, string, string, string, GameCheck]>([
  [1, 'only relays', MINE, 'mine = False', 'cards'],
  [2, 'cannot deal', MINE, `${MINE} and message["type"] != "update_hp"`, 'baton'],
  [3, 'skips nobody', ROUTE, 'if True)', 'skip'],
  [4, 'ignores repeats', 'message["seq"] < self.seq:', 'message["seq"] <= self.seq:', 'repeat'],
])(
  'a station at chapter %i, which %s, passes that chapter and fails the next',
  async ([chapter, , old, edit, next], { expect }) => {
    const [reached, beyond] = [await mark(chapter, [old, edit]), await mark(chapter + 1, [old, edit], chapter + 1)];
    expect(reached.failed, reached.evidence).toEqual([]);
    expect(beyond.failed, beyond.evidence).toEqual([next]);
  },
);

test.concurrent.for<[string, GameCheck, string, string]>([
  ['relays twice', 'relay', '        return mine and', '        self.send(message)\n        return mine and'],
  ['signs what it relays', 'relay', MINE, `${MINE}; message["origin"] = self.seat`],
  ['sends backwards', 'relay', 'self.addresses[to])', 'self.addresses[self.seat - 1])'],
  ['ends with a NUL', 'relay', 'json.dumps(message).encode()', 'json.dumps(message).encode() + bytes(1)'],
  ['forgets origin', 'cards', 'message["origin"], message["confirm"] = self.seat, True', 'message["confirm"] = True'],
  ['bids zero', 'bid', 'play["bid"] = max(1,', 'play["bid"] = min(0,'],
  ['keeps a played card', 'card', 'self.hand.remove(play["card"])', 'pass'],
  ['takes the baton and sits on it', 'decline', 'return mine and message["type"] == "update_hp"', 'return False'],
  ['deals a card twice', 'deal', '[deck.pop() for _ in range(size)]', 'deck[:size]'],
  ['bids last', 'bids', 'for seat in self.seats_from(self.seat):', 'for seat in self.seats_from(self.seat + 1):'],
  ['knows no draw', 'tricks', 'takers[0] if len(takers) == 1 else None', 'takers[0]'],
  ['lets nobody else lead', 'tricks', '                leader = winner\n', ''],
  ['rewards extra tricks', 'score', 'abs(bids[seat] - won[seat])', 'max(0, bids[seat] - won[seat])'],
  [
    'never turns the hands round',
    'score',
    'if self.score["growing"] else size == 1',
    'if self.score["growing"] else False',
  ],
  ['lets its hands grow for ever', 'score', 'growing = size < most if', 'growing = True if'],
  ['grows its hands past the deck', 'score', 'min(self.max_cards, len(DECK) // len(survivors))', 'self.max_cards'],
  ['shares the deck among the eliminated too', 'score', '// len(survivors))', '// len(self.seats))'],
  ['cannot keep to one card', 'score', '1 if most == 1 else size + 1', 'size + 1'],
  ['names no winner when all are out', 'score', 'balance[seat] == max(balance.values())]', 'balance[seat] > 0]'],
  ['gives up the baton unconfirmed', 'offer', 'if back["confirm"]:', 'if True:'],
  ['trusts any answer', 'stand-in', ' and back["play"].get(key) in legal', ''],
  ['skips an owner that is out', 'owner', ROUTE, 'if s in self.playing)'],
  ['falls silent when out', 'out', MINE, `${MINE}\n        if self.seat not in self.playing: return False`],
  ['answers a repeat anew', 'repeat', 'if message["seq"] == self.seq:', 'if False:'],
  ['takes an old message for new', 'stale', ' or message["seq"] < self.seq:', ':'],
  ['dies on junk', 'stale', 'except (OSError, ValueError):', 'except OSError:'],
  ['never resends', 'resend', 'RESEND_SECONDS = 0.5', 'RESEND_SECONDS = 500'],
  ['takes any copy for its message', 'copy', 'back["seq"] == self.seq and back["owner"]', 'back["owner"]'],
  ['waits for an offer that is lost', 'handover', 'if back["seq"] > self.seq:', 'if False:'],
])('a station that %s fails "%s"', async ([, check, old, edit], { expect }) => {
  const { chapter } = GAME_CHECKS[check];
  const { failed, evidence } = await mark(chapter, [old, edit], chapter);
  expect(failed, evidence).toEqual([check]);
});
