/** Dishonest peers: real ones, whose words are changed before they are signed. */
import { afterEach, describe, expect, test, vi } from 'vitest';
import * as blinding from '../../../src/core/dealing/blinding.js';
import { cardPoint, lock } from '../../../src/core/dealing/blinding.js';
import { FairDeal } from '../../../src/core/dealing/fair.js';
import { parsePublicKeys, verify } from '../../../src/core/dealing/index.js';
import { decode, encode, invert, product, split } from '../../../src/core/dealing/primitives.js';
import { TrustedDeal } from '../../../src/core/dealing/trusted.js';
import { verifyRecords } from '../../../src/core/peer/index.js';
import { keyringOf, selfOf } from '../../../src/core/peer/secrets.js';
import { EntrySigner } from '../../../src/core/ring/index.js';
import { Ring } from '../../../src/core/ring/ring.js';
import { TokenPassing } from '../../../src/core/ring/token/token-passing.js';
import { GAMES } from '../../../src/games/catalog.js';
import { crash, finish, stage, told, untilTold } from '../../tools/simulator/stage.js';

afterEach(() => vi.restoreAllMocks());

/** `lie` returns the message to send instead, null to say nothing, or undefined to be honest. */
function dishonest(node, lie) {
  const { append } = Ring.prototype;
  vi.spyOn(Ring.prototype, 'append').mockImplementation(function (message) {
    const changed = this.self === node ? lie(structuredClone(message), this) : undefined;
    if (changed !== null) append.call(this, changed ?? message);
  });
}

const fairTable = (options) =>
  stage({ game: 'truco-baralho-limpo', dealing: 'fair', rules: { target: 3 }, paceMs: 0, ...options });
const fodinha = (options) =>
  stage({ dealing: 'fair', rules: { lives: 2, oneCard: 'ordinary' }, paceMs: 0, ...options });

function expectNamed(world, cheat, reason) {
  const outcomes = finish(world);
  for (const { seat } of world.hosts.filter((host) => host.seat !== cheat)) {
    expect(told(world, seat, 'cheating')).toMatchObject([{ seat: cheat, reason: expect.stringMatching(reason) }]);
    expect(told(world, seat, 'game_over')).toEqual([]);
    expect(outcomes[seat]).toBe('cheating');
  }
  expect(verifyRecords(GAMES, world.host((cheat + 1) % 4).records)).toMatchObject({ ok: false, seat: cheat });
}

/** Changes the points of the first such pass. */
function rigPass(node, type, rig) {
  let done = false;
  dishonest(node, (message) => {
    if (done || message.type !== type) return undefined;
    done = true;
    return { ...message, part: [encode(...rig(split(decode(message.part[0]), 32)))] };
  });
}

describe('each cheat is caught and named', () => {
  test('a dealer that stacks the deck', () => {
    rigPass(0, 'shuffle', (points) => points.toReversed());
    expectNamed(fairTable(), 0, /rigged the shuffle of deal 1/);
  });

  test('a last shuffler that plants a card in its own hand, which works until the audit', () => {
    // It puts the bare card in its slot, and opens that with the key that cancels the three published ones.
    const world = fodinha({ rules: { lives: 1, oneCard: 'ordinary' }, watch: true });
    const slot = 3;
    const { show } = FairDeal.prototype;
    vi.spyOn(FairDeal.prototype, 'show').mockImplementation(function (readers) {
      if (this.order.self?.node === 3) Object.defineProperty(this, 'spoiled', { value: false });
      return show.call(this, readers);
    });
    dishonest(3, (message) => {
      if (message.type === 'lock') {
        return { ...message, part: [encode(...split(decode(message.part[0]), 32).with(slot, cardPoint('3p')))] };
      }
      if (!message.open) return undefined;
      const published = world.safety.log.filter(({ from, body }) => from !== 3 && body.type === 'keys');
      const keys = published.map(({ body }) => split(decode(body.part[0]), 32)[slot - 1]);
      return { ...message, open: [encode(invert(product(keys)))] };
    });
    expectNamed(world, 3, /rigged the shuffle of deal 1/);
    expect(told(world, 0, 'play')).toContainEqual(expect.objectContaining({ seat: 3, card: '3p' }));
  });

  test('a shuffler that doubles a card in plain sight', () => {
    rigPass(2, 'mix', (points) => points.with(1, points[0]));
    expectNamed(fairTable(), 2, /false mix/);
  });

  test('a shuffler that doubles a card under two locks', () => {
    const world = fairTable();
    dishonest(0, (message, ring) => {
      if (message.type !== 'lock') return undefined;
      const mixed = world.safety.log.findLast(({ body }) => body.type === 'mix').body.part[0];
      const dealt = split(decode(mixed), 32).slice(0, 13);
      const { root } = selfOf(0, world.host(0).secrets, ring.game);
      return { ...message, part: [encode(...lock(dealt.with(1, dealt[0]), root, 1))] };
    });
    expectNamed(world, 0, /rigged the shuffle/);
  });

  test('a shuffler that passes on something that is no point', () => {
    rigPass(1, 'mix', (points) => points.with(0, Buffer.alloc(32, 0xff)));
    expectNamed(fairTable(), 1, /rigged the shuffle/);
  });

  test("a player that spoils another's card with a false key", () => {
    rigPass(2, 'keys', (keys) => keys.with(0, keys[1]));
    expectNamed(fairTable(), 2, /false key/);
  });

  test.each(['dealer', 'fair'])('a player that plays a slot it does not hold, under %s dealing', (dealing) => {
    dishonest(1, (message) =>
      message.move?.type === 'play'
        ? { ...message, move: { type: 'play', slot: (message.move.slot + 1) % 4 } }
        : undefined,
    );
    expectNamed(fodinha({ dealing }), 1, /rules do not allow/);
  });

  test('a player that opens its slot as another card, under dealer dealing', () => {
    dishonest(
      1,
      (message) => message.open && { ...message, open: message.open.with(0, message.open[0] === '3p' ? '3c' : '3p') },
    );
    expectNamed(fodinha({ dealing: 'dealer' }), 1, /opened a false card/);
  });

  test('a player that opens its slot with a made-up key', () => {
    dishonest(1, (message) => message.open && { ...message, open: [encode(invert(decode(message.open[0])))] });
    expectNamed(fodinha(), 1, /false key/);
  });

  test.each([
    ['round_won', (says) => ({ ...says, seat: says.seat === 0 ? 1 : 0 })],
    ['update_hp', (says) => ({ ...says, lives: { ...says.lives, 0: 9 } })],
  ])('a dealer that announces a false %s', (type, change) => {
    dishonest(0, (message) => (message.says?.type === type ? { ...message, says: change(message.says) } : undefined));
    expectNamed(fodinha(), 0, `announced a false ${type}`);
  });

  test("a player that bids in its neighbour's name", () => {
    dishonest(1, (message) => (message.move?.type === 'bid' ? { ...message, seat: 2 } : undefined));
    expectNamed(fodinha(), 1, /a seat that it does not play/);
  });

  test.each([
    ['makes up', (entry) => ({ ...entry, from: 0, body: { ...entry.body, seat: 0 } }), 2],
    [
      'alters',
      (entry) => ({ ...entry, body: { ...entry.body, move: { type: 'bid', bid: entry.body.move.bid ^ 1 } } }),
      1,
    ],
  ])("a relay that %s a neighbour's bid on the token", (_, forge, author) => {
    const { release } = TokenPassing.prototype;
    vi.spyOn(TokenPassing.prototype, 'release').mockImplementation(function (...args) {
      const { entries } = this.log;
      const last = entries.at(-1);
      if (this.view.self === 2 && last?.from === author && last.body.move?.type === 'bid' && !last.forged) {
        entries[entries.length - 1] = { ...forge(last), forged: true };
      }
      return release.apply(this, args);
    });
    const world = fodinha();
    expectNamed(world, 2, /forged entry/);
    expect(told(world, 3, 'bid').filter(({ seat }) => seat === 0 || seat === author)).toEqual([]);
  });

  test('a player that withholds its disclosure', () => {
    dishonest(2, (message) => (message.type === 'disclose' ? null : undefined));
    expectNamed(fairTable({ graceMs: 1000 }), 2, /would not disclose/);
  });

  test('a player that disputes a sound deal', () => {
    dishonest(1, (message) => (message.type === 'move' ? { type: 'dispute', deal: 1 } : undefined));
    expectNamed(fairTable(), 1, /disputed deal 1, which was sound/);
  });

  test('a player that reveals another number than it committed to', () => {
    dishonest(1, (message) =>
      message.type === 'reveal' ? { ...message, part: [encode(Buffer.alloc(32))] } : undefined,
    );
    const world = stage({ game: 'pandemic-chess', nodes: 2, dealing: 'fair' });
    finish(world);
    expect(told(world, 0, 'cheating')).toMatchObject([{ seat: 1, reason: 'sent a false reveal' }]);
  });
});

describe('under dealer dealing, a cheat stops the game and is not always named', () => {
  const stopped = (world) => {
    finish(world);
    return told(world, 3, 'cheating').map(({ seat, cause }) => [seat, cause.code]);
  };

  test('a dealer that spoils a parcel', () => {
    dishonest(0, (message) =>
      message.type === 'shuffle' ? { ...message, part: message.part.with(2, message.part[3]) } : undefined,
    );
    expect(stopped(fodinha({ dealing: 'dealer' }))).toEqual([[null, 'spoiled_deal']]);
  });

  test('a dealer that deals one card to all', () => {
    vi.spyOn(blinding, 'reorder').mockImplementation((deck) => [...Array(4).fill(deck[0]), ...deck.slice(4)]);
    vi.spyOn(TrustedDeal.prototype, 'spoiled', 'get').mockReturnValue(false);
    expect(stopped(fodinha({ dealing: 'dealer' }))).toEqual([[0, 'card_dealt_twice']]);
  });

  test.each([
    [1, [null, 'spoiled_deal']],
    [2, [1, 'idle_dispute']],
  ])('a player that disputes deal %i during the first', (deal, verdict) => {
    dishonest(1, (message) => (message.type === 'move' ? { type: 'dispute', deal } : undefined));
    expect(stopped(fodinha({ dealing: 'dealer' }))).toEqual([verdict]);
  });

  test('a dealer that gives a false digest, as it would if a relay had altered an entry', () => {
    dishonest(0, (message) => (message.type === 'announce' ? { ...message, log: '0' } : undefined));
    expect(stopped(fodinha({ dealing: 'dealer' }))).toEqual([[null, 'logs_differ']]);
  });
});

test('an entry that was signed for one game is not genuine in another', () => {
  const keyring = keyringOf(fodinha().host(0).secrets);
  const signer = {
    sign: (text) => keyring.sign(text),
    verify: (_, text, sig) => verify(text, sig, parsePublicKeys(keyring.publicKeys).signing),
  };
  const [one, other] = ['one', 'other'].map((game) => new EntrySigner(game, signer));
  const entry = one.signed(one.start, { epoch: [1, 0], from: 0, seq: 1, kind: 'data', body: 'hi' });
  expect([one, other].map((game) => game.isGenuine(game.start, entry))).toEqual([true, false]);
});

test('one liar cannot have an honest node named as withholding', () => {
  let accused = false;
  dishonest(0, (message) => {
    if (message.type !== 'disclose' || accused) return undefined;
    accused = true;
    return { type: 'overdue', seat: 3 };
  });
  expect(finish(fairTable())).toEqual(['over', 'over', 'over', 'over']);
  expect(accused).toBe(true);
});

test('the deals of an absentee are reported as unaudited, and nobody is accused', () => {
  const world = fairTable({ graceMs: 2000, rules: { target: 6 }, paceMs: 50 });
  untilTold(world, 0, 'play');
  crash(world, 1);
  expect(finish(world)).toEqual(['over', 'dead', 'over', 'over']);
  expect(told(world, 0, 'audit')).toMatchObject([{ audited: told(world, 0, 'shuffle').length - 1, unaudited: [1] }]);
});

test('a winner that dodges the audit does not win', () => {
  const honest = fairTable();
  finish(honest);
  const [dodger, partner] = told(honest, 0, 'game_over')[0].winners;
  const world = fairTable({ graceMs: 2000 });
  dishonest(dodger, (message) => {
    if (message.type !== 'disclose') return undefined;
    world.agenda.after(0, () => crash(world, dodger));
    return null;
  });
  finish(world);
  expect(told(world, partner, 'game_over')).toMatchObject([{ winners: [partner] }]);
});
