/** Lies about the ring, the time and the others, told by the simulator's dishonest peer. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import { verifyRecords } from '../../../src/core/peer/index.js';
import { Ring } from '../../../src/core/ring/ring.js';
import { GAMES } from '../../../src/games/catalog.js';
import { asFirstRelease, crash, finish, stage, tamper, told, untilTold } from '../../tools/simulator/stage.js';

afterEach(() => vi.restoreAllMocks());

const SHORT = { dealing: 'fair', rules: { lives: 1, oneCard: 'ordinary' }, paceMs: 50, graceMs: 2000, watch: true };
const TRUCO = { ...SHORT, game: 'truco-baralho-limpo', rules: { target: 3 } };

/** Ana plays the trick, on Caio if there is one. */
function cheated(trick, { fromEntry = 1, nodes = 4, ...options } = {}) {
  return stage({ ...SHORT, ...options, nodes, plot: { seat: 0, victim: Math.min(2, nodes - 1), trick, fromEntry } });
}

const honest = (world) => world.hosts.filter(({ seat }) => seat !== 0 && !world.dead.has(seat));
const struck = (world) => world.story.some(({ kind }) => kind === 'cheat');

function expectVerdict(world, verdict) {
  finish(world);
  for (const { seat, records } of honest(world)) {
    expect(told(world, seat, 'cheating')).toMatchObject([verdict]);
    expect(told(world, seat, 'game_over')).toEqual([]);
    expect(verifyRecords(GAMES, records)).toMatchObject({ ok: false, ...verdict });
  }
}

describe('a lie that can be proved names the liar, at the table and in every journal', () => {
  test.for([
    ['false-ring', 'false_ring'],
    ['equivocation', 'equivocation'],
    ['false-result', 'false_announcement'],
  ])('%s, with or without an older node at the table', ([trick, code]) => {
    expectVerdict(cheated(trick), { seat: 0, cause: { code } });
    expectVerdict(asFirstRelease(cheated(trick), [0]), { seat: 0, cause: { code } });
  });

  test('a marked card, which was never dealt', () => {
    const world = cheated('marked-card', { nodes: 2 });
    expectVerdict(world, { seat: 0, cause: { code: 'rigged_shuffle' } });
    expect(told(world, 1, 'update_hp')).not.toEqual([]);
  });

  test("a dispute of an old deal, whose audit lacks a dead player's secret", () => {
    const world = cheated('false-dispute', { ...TRUCO, fromEntry: 16 });
    expectVerdict(world, { seat: 0, reason: expect.stringMatching(/^disputed deal 1/) });
    expect(world.dead).toEqual(new Set([2]));
  });

  test('a dispute in a game with no deal', () => {
    const world = cheated('false-dispute', { game: 'pandemic-chess', rules: {}, nodes: 2 });
    expectVerdict(world, { seat: 0, cause: { code: 'idle_dispute' } });
  });

  test('a flor that is sung falsely, in a hand that is never shown', () => {
    tamper(Ring.prototype, 'append', function (append, message) {
      if (this.self !== 0 || !message.move) append(message);
      else if (message.move.call === 'sin flor') append({ ...message, move: { type: 'call', call: 'flor' } });
      else append({ type: 'quit' });
    });
    const world = stage({ ...SHORT, game: 'truco-argentino', rules: { flor: true }, nodes: 2 });
    expectVerdict(world, { seat: 0, cause: { code: 'false_claim' } });
  });

  test('a false flor, in a deal whose audit lacks the secret of a player who has died', () => {
    const world = stage({ ...SHORT, game: 'truco-argentino', rules: { flor: true } });
    tamper(Ring.prototype, 'append', function (append, message) {
      if (this.self === 3 && message.type === 'move' && world.dead.size > 0) append({ type: 'quit' });
      else if (this.self !== 0 || message.move?.call !== 'sin flor' || world.dead.size > 0) append(message);
      else {
        append({ ...message, move: { type: 'call', call: 'flor' } });
        world.agenda.after(0, () => crash(world, 1));
      }
    });
    finish(world);
    expect(told(world, 2, 'cheating')).toMatchObject([{ seat: 0, cause: { code: 'false_claim', deal: 1 } }]);
  });

  test('a ring entry that quotes promises which were never made', () => {
    const world = cheated('censorship', { fromEntry: Infinity });
    world.cheat.tamper = (content) => [
      content.kind === 'ring'
        ? { ...content, promises: content.promises.map((one) => ({ ...one, vote: true })) }
        : content,
    ];
    expectVerdict(world, { seat: 0, cause: { code: 'false_ring' } });
  });

  test('a flood that would fill the journals', () => {
    tamper(Ring.prototype, 'append', function (append, message) {
      append(this.self === 0 ? { type: 'chat', to: null, text: '', padding: 'x'.repeat(7900) } : message);
    });
    const world = stage({ ...SHORT, nodes: 2 });
    finish(world);
    expect(told(world, 1, 'cheating')).toMatchObject([{ seat: 0, cause: { code: 'flooding' } }]);
  });
});

describe('a lie that cannot be proved gains nothing', () => {
  test.for([
    'last-epoch',
    'censorship',
    'clinging',
    'shunning',
    'broken-link',
    'held-token',
    'false-delivery',
    'impersonation',
  ])('%s: the honest nodes reach one result, with nobody among them named or forfeited', (trick) => {
    const world = cheated(trick, { ...TRUCO, graceMs: 8000, fromEntry: 6 });
    finish(world);
    expect(struck(world)).toBe(true);
    for (const { seat, records } of honest(world)) {
      expect(told(world, seat, 'game_over')).toHaveLength(1);
      expect(told(world, seat, 'eliminated').filter((out) => out.seat !== 0)).toEqual([]);
      expect(Math.max(...records.map(({ epoch = [0] }) => epoch[0]))).toBeLessThan(1000);
    }
  });

  test('a proposer gets no promise for a ring without a node that the others can hear', () => {
    const proposed = [];
    const listen = ({ trace }) => trace?.frame.kind === 'propose' && proposed.push(trace.frame.body.members.join());
    const world = cheated('shunning', { ...TRUCO, graceMs: 8000, listen });
    finish(world);
    expect(proposed).toContain('0,1,3');
    expect(world.safety.log.filter(({ kind, body }) => kind === 'ring' && !body.includes(2))).toEqual([]);
  });

  test("one node's clock forfeits nobody", () => {
    const world = cheated('censorship', { ...TRUCO, fromEntry: Infinity, graceMs: 20_000 });
    untilTold(world, 1, 'hand');
    crash(world, 2, 10_000);
    finish(world);
    expect(world.safety.log.filter(({ body }) => body.type === 'forfeit').map(({ from }) => from)).toEqual([0]);
    expect(told(world, 2, 'game_over')).toHaveLength(1);
    expect(told(world, 1, 'eliminated')).toEqual([]);
  });

  test('a cheat that vanishes before the audit has no share in the win of its team', () => {
    const winners = [1, 2, 3, 4].map((seed) => {
      const world = cheated('rig-and-run', { ...TRUCO, seed });
      finish(world);
      return told(world, 1, 'game_over')[0].winners;
    });
    expect(winners).toContainEqual([2]);
    expect(winners.flat()).not.toContain(0);
  });
});

describe('where honest and dishonest cannot be told apart, nobody wins and nobody is accused alone', () => {
  test('one of two withholds its disclosure, or so the other says', () => {
    tamper(Ring.prototype, 'append', function (append, message) {
      if (this.self === 1 || message.type !== 'disclose') append(message);
    });
    const world = stage({ ...SHORT, nodes: 2 });
    expectVerdict(world, { seat: null, suspects: [0, 1], cause: { code: 'word_against_word' } });
  });

  test('a dispute of a card whose key a dead player had sealed', () => {
    const world = stage({ ...SHORT, rules: { lives: 1, oneCard: 'forehead' } });
    tamper(Ring.prototype, 'append', function (append, message) {
      if (this.self !== 0 || message.type !== 'move') return append(message);
      world.agenda.after(0, () => crash(world, 2));
      append({ type: 'dispute', deal: 1 });
    });
    expectVerdict(world, { seat: null, suspects: [0, 2], cause: { code: 'spoiled_deal' } });
  });
});

describe('an older node at a fair table', () => {
  test('every seat is told what is missing and because of whom, the older one in the chat', () => {
    const world = asFirstRelease(stage(SHORT), [0, 2]);
    finish(world);
    const missing = ['authenticated_frames', 'promised_rings', 'majority_forfeits'];
    for (const { seat } of world.hosts)
      expect(told(world, seat, 'weakened')).toMatchObject([{ seats: [0, 2], missing }]);
    const text = expect.stringMatching(/^\[anel\] Your anel is old/);
    expect(told(world, 0, 'chat')).toMatchObject([0, 2].map((to) => ({ seat: 1, to, text })));
  });

  test('nothing is told where there is none, or under dealer dealing, which has none of those protections', () => {
    for (const world of [stage(SHORT), asFirstRelease(stage({ ...SHORT, dealing: 'dealer' }), [0])]) {
      finish(world);
      expect([...told(world, 1, 'weakened'), ...told(world, 1, 'chat')]).toEqual([]);
    }
  });
});
