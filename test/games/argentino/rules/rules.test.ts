import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../../src/core/random.js';
import { Referee } from '../../../../src/core/table/referee.js';
import { DECK, florOf, POSSIBLE_COUNTS, power, tantosOf } from '../../../../src/games/argentino/rules/deck.js';
import {
  type ArgentinoMove,
  type ArgentinoRules,
  type Call,
  trucoArgentino as game,
} from '../../../../src/games/argentino/rules/index.js';

const IDS = [10, 4, 7, 2, 9, 1];
const [A, B, C, D] = [10, 4, 7, 2];
const TWO = ['7e 6e 4o', '5c 3c 12b'];
const FOUR = [...TWO, '1e 2b 10o', '7o 6o 4b'];
const FLORS = ['7e 6e 4e', '5c 3c 12c'];

/** A first hand with these cards, in which A is mano. */
function table(hands: string[], rules: Partial<ArgentinoRules> = {}, score: [number, number] = [0, 0]) {
  const seats = IDS.slice(0, hands.length);
  const cards = hands.flatMap((hand) => hand.split(' '));
  const setup = { seats, dealer: seats.at(-1) ?? A, rules: game.rules.parse(rules) };
  const referee = new Referee(game, setup, seededRandom(1), () => cards);
  referee.state = { ...referee.state, score };
  referee.settle();
  const word = (move: ArgentinoMove) => {
    if (move.type === 'play') return cards[move.slot];
    return move.type === 'call' ? move.call : move.tantos;
  };
  const mover = () => referee.view(A).waiting[0] ?? -1;
  return Object.assign(referee, {
    /** Each word is a card, a call or a count, from the first seat that is asked. */
    say(...words: (string | number)[]) {
      for (const said of words) {
        const move = game.moves(referee.state, mover()).find((legal) => word(legal) === said);
        if (!move) throw new Error(`seat ${mover()} may not say ${said}`);
        referee.move(mover(), move);
        referee.settle();
      }
      return this;
    },
    offered: () => referee.moves(mover()).map(word),
    score: () => [A, B].map((seat) => referee.view(A).score[seat]),
  });
}

describe('cards', () => {
  it('ranks the forty cards', () => {
    const falling = '1e 1b 7e 7o 3b 2o 1c 12e 11o 10b 7c 6e 5o 4c'.split(' ');
    expect(falling.map(power)).toEqual(falling.map((_, at) => 13 - at));
    expect([power('1o'), power('7b'), power('3e')]).toEqual([power('1c'), power('7c'), power('3o')]);
    expect(new Set(DECK).size).toBe(40);
  });

  it.each([
    ['7e 6e 4o', 33, null],
    ['10e 12e 7o', 20, null],
    ['11c 5c 7o', 25, null],
    ['7e 6o 12b', 7, null],
    ['10e 11o 12b', 0, null],
    ['7e 6e 5e', 33, 38],
    ['10o 2o 12o', 22, 22],
  ])('counts %s as %i tantos and a flor of %s', (hand, tantos, flor) => {
    expect([tantosOf(hand.split(' ')), florOf(hand.split(' '))]).toEqual([tantos, flor]);
  });

  it('lets a seat claim exactly the counts that some hand has', () => {
    const hands = DECK.flatMap((a, i) => DECK.slice(0, i).flatMap((b, j) => DECK.slice(0, j).map((c) => [a, b, c])));
    expect(new Set(hands.map(tantosOf))).toEqual(new Set(POSSIBLE_COUNTS.envido));
    expect(new Set(hands.map(florOf))).toEqual(new Set([null, ...POSSIBLE_COUNTS.flor]));
  });
});

describe('tricks', () => {
  // A is the mano's trick, B the other seat's and T a parda.
  const cases = { A: 'AA AT TA ABA BAA ABT TTA TTT', B: 'BB BT TB BAB ABB BAT TTB' };
  it.each(Object.entries(cases).flatMap(([side, all]) => all.split(' ').map((tricks) => [tricks, side])))(
    'gives %s to %s, the mano leading after a parda',
    (tricks, side) => {
      const pairs = [...tricks.padEnd(3, 'T')].map((taker, at) => {
        const [high, equal, low] = [`${10 + at}o`, `${10 + at}c`, `${4 + at}b`];
        return taker === 'B' ? [low, high] : [high, taker === 'A' ? low : equal];
      });
      const played = table([0, 1].map((seat) => pairs.map((pair) => pair[seat]).join(' ')));
      for (const [at, pair] of pairs.slice(0, tricks.length).entries()) {
        expect(played.score()).toEqual([0, 0]);
        played.say(...(tricks[at - 1] === 'B' ? pair.toReversed() : pair));
      }
      expect(played.score()).toEqual(side === 'A' ? [1, 0] : [0, 1]);
      expect(played.view(A)).toMatchObject({ dealer: A, mano: B, waiting: [B] });
    },
  );

  it('is no parda when partners share the highest card', () => {
    const played = table(['4o 5o 6o', '3o 5c 6c', '4c 5e 6e', '3c 5b 6b']).say('4o', '3o', '4c', '3c');
    expect(played.events.at(-1)).toEqual({ event: 'round_won', seat: B });
  });
});

describe('truco', () => {
  it.each([
    [
      ['truco', 'no quiero'],
      [1, 0],
    ],
    [
      ['truco', 'retruco', 'no quiero'],
      [0, 2],
    ],
    [
      ['truco', 'retruco', 'vale 4', 'no quiero'],
      [3, 0],
    ],
    [['irse al mazo'], [0, 1]],
    [
      ['truco', 'quiero', 'irse al mazo'],
      [0, 2],
    ],
    [
      ['truco', 'quiero', '7e', 'retruco', 'quiero', 'irse al mazo'],
      [3, 0],
    ],
    [
      ['truco', 'retruco', 'vale 4', 'quiero', '7e', '5c', '4o', '12b', '3c', '6e'],
      [0, 4],
    ],
  ])('scores %j as %j', (words, score) => {
    expect(
      table(TWO)
        .say(...words)
        .score(),
    ).toEqual(score);
  });

  it('lets only the side that received the last call raise, and nobody past vale 4', () => {
    expect(table(TWO).say('truco', 'quiero').offered()).toEqual(['7e', '6e', '4o', 'irse al mazo']);
    expect(table(TWO).say('truco', 'quiero', '7e').offered()).toEqual(['retruco', '5c', '3c', '12b', 'irse al mazo']);
    expect(table(TWO).say('truco', 'retruco', 'vale 4').offered()).toEqual(['quiero', 'no quiero']);
  });

  it('takes a whole team to refuse, and one seat to accept', () => {
    const played = table(FOUR).say('truco');
    expect(played.need()).toEqual({ kind: 'move', seats: [B, D] });
    expect(played.say('no quiero').need()).toEqual({ kind: 'move', seats: [D] });
    expect(played.say('quiero').view(A)).toMatchObject({ truco: { stake: 2 }, waiting: [A] });
    expect(table(FOUR).say('truco', 'no quiero', 'no quiero').score()).toEqual([1, 0]);
  });
});

describe('envido', () => {
  const CALLS: Record<string, Call> = { E: 'envido', R: 'real envido', F: 'falta envido' };
  const FALTA = 30 - 12;
  const CHAINS: [string, number, number][] = [
    ['E', 2, 1],
    ['EE', 4, 2],
    ['R', 3, 1],
    ['ER', 5, 2],
    ['EER', 7, 4],
    ['F', FALTA, 1],
    ['EF', FALTA, 2],
    ['EEF', FALTA, 4],
    ['RF', FALTA, 3],
    ['ERF', FALTA, 5],
    ['EERF', FALTA, 7],
  ];

  it.each(CHAINS)('pays %s %i if accepted and %i if not, and allows only listed raises', (chain, quiero, noQuiero) => {
    const called = () => table(TWO, {}, [5, 12]).say(...[...chain].map((letter) => CALLS[letter] ?? letter));
    const raises = Object.entries(CALLS).filter(([letter]) => CHAINS.some(([other]) => other === chain + letter));
    expect(called().offered()).toEqual([...raises.map(([, call]) => call), 'quiero', 'no quiero']);
    expect(called().say('quiero', 33, 'son buenas').score()).toEqual([5 + quiero, 12]);
    expect(called().say('no quiero').score()).toEqual(chain.length % 2 ? [5 + noQuiero, 12] : [5, 12 + noQuiero]);
  });

  it.each([
    ['after an earlier one', ['envido', 'no quiero']],
    ['after an accepted truco', ['truco', 'quiero']],
    ['after a raised truco', ['truco', 'retruco']],
    ['to a seat that has played', ['7e', 'truco']],
    ['in the second trick', ['7e', '5c']],
  ])('is not offered %s', (_, words) => {
    const offered = table(TWO)
      .say(...words)
      .offered();
    expect(offered).not.toHaveLength(0);
    expect(offered).not.toContain('envido');
  });

  it('may answer a first truco, which stays pending', () => {
    const played = table(TWO).say('truco', 'envido', 'quiero', 33, 'son buenas');
    expect(played.offered()).toEqual(['retruco', 'quiero', 'no quiero']);
    expect(played.say('no quiero').score()).toEqual([3, 0]);
  });

  it('gives a tie to the seat nearest the mano, and offers each seat only the truth', () => {
    const played = table(FOUR).say('envido', 'quiero');
    expect(played.offered()).toEqual([33]);
    expect(game.moves(played.state, A)).toHaveLength(22);
    expect(played.say(33, 'son buenas', 'son buenas').offered()).toEqual(['son buenas']);
    expect(played.say('son buenas').score()).toEqual([2, 0]);
  });

  it("opens only the winner's cards, when the hand ends", () => {
    const played = table(TWO.toReversed()).say('envido', 'quiero', 28, 33, '5c');
    expect(played.view(A).hands[B]?.map(({ card }) => card)).toEqual([null, null, null]);
    played.move(B, { type: 'call', call: 'irse al mazo' });
    expect(played.need()).toEqual({ kind: 'open', slots: [3, 4, 5] });
    played.settle();
    expect(played.events).toContainEqual({ event: 'proof', seat: B, cards: ['7e', '6e', '4o'] });
    expect(played.score()).toEqual([1, 2]);
  });

  it('ends the game at once, after the proof', () => {
    const played = table(TWO, { target: 15 }, [13, 14]).say('truco', 'envido', 'quiero', 33, 'son buenas');
    expect(played.need()).toEqual({ kind: 'over', winners: [A] });
    expect(played.events.slice(-3)).toEqual([
      { event: 'proof', seat: A, cards: ['7e', '6e', '4o'] },
      { event: 'end_play', winners: [], points: 0, by: 'bet' },
      { event: 'update_hp', score: { [A]: 15, [B]: 14 } },
    ]);
  });

  it('names a seat whose cards disprove its count', () => {
    const lie = {
      kind: 'cheat',
      seat: B,
      reason: 'declared 33 while holding 5c 3c 12b',
      words: { en: 'declared 33 while holding 5c 3c 12b', pt: 'cantou 33 tendo 5c 3c 12b' },
    };
    const hands = ['7e 5e 4o', '5c 3c 12b'];
    expect(table(hands).say('envido', 'quiero', 32, 33, 'irse al mazo').need()).toEqual(lie);
    expect(table(hands).say('falta envido', 'quiero', 32, 33).need()).toEqual(lie);
  });
});

describe('flor', () => {
  it('asks every seat, whoever holds one, and leaves the envido open if nobody does', () => {
    for (const hands of [TWO, FLORS]) expect(table(hands, { flor: true }).view(B).waiting).toEqual([A]);
    const played = table(TWO, { flor: true });
    expect(played.offered()).toEqual(['sin flor']);
    expect(played.say('sin flor', 'sin flor').offered()).toContain('envido');
  });

  it('pays 3 unopposed, and cancels the envido', () => {
    const played = table(['7e 6e 4o', '5c 3c 12c'], { flor: true }).say('sin flor', 'flor');
    expect(played.score()).toEqual([0, 3]);
    expect(played.offered()).toEqual(['truco', '7e', '6e', '4o', 'irse al mazo']);
  });

  it.each([
    [['no quiero'], [3, 0]],
    [
      ['quiero', 37, 'son buenas'],
      [4, 0],
    ],
    [
      ['contraflor', 'no quiero'],
      [0, 4],
    ],
    [
      ['contraflor', 'quiero', 37, 'son buenas'],
      [6, 0],
    ],
    [
      ['contraflor', 'contraflor al resto', 'no quiero'],
      [6, 0],
    ],
    [
      ['contraflor al resto', 'no quiero'],
      [0, 6],
    ],
  ])('scores flor against flor and %j as %j', (words, score) => {
    expect(
      table(FLORS, { flor: true })
        .say('flor', 'flor', ...words)
        .score(),
    ).toEqual(score);
  });

  it('gives the game for contraflor al resto, even to the side that trails', () => {
    const played = table(FLORS, { flor: true }, [2, 20]);
    played.say('flor', 'flor', 'contraflor al resto', 'quiero', 37, 'son buenas');
    expect(played.need()).toEqual({ kind: 'over', winners: [A] });
  });

  it('names a seat that sang a flor it lacks, or played out one that it denied', () => {
    const sang = table(TWO, { flor: true }).say('flor', 'sin flor', 'irse al mazo');
    expect(sang.need()).toMatchObject({ kind: 'cheat', seat: A });
    const denied = table(['7e 6e 4o', '5c 3c 12c'], { flor: true });
    denied.say('sin flor', 'sin flor', '7e', '5c', '4o', '12c', '3c', '6e');
    expect(denied.need()).toMatchObject({ kind: 'cheat', seat: B });
  });
});

describe('leaving', () => {
  const buenas = ['son buenas', 'son buenas', 'son buenas'];
  it.each([
    ['the hand at its stake', ['truco', 'quiero'], [0, 2]],
    ['an open envido too', ['envido', 'envido'], [0, 3]],
    ['an envido that can no longer be proved', ['real envido', 'quiero', 33, ...buenas], [0, 4]],
    ['nothing of an envido that was refused', ['envido', 'no quiero', 'no quiero'], [1, 1]],
  ])('costs %s', (_, words, score) => {
    const played = table(FOUR).say(...words);
    played.leave(A);
    played.settle();
    expect(played.score()).toEqual(score);
    expect(played.events).toContainEqual({ event: 'stand_in', seat: A, by: C });
    expect(game.playedBy(played.state, A)).toBe(C);
  });

  it('does not escape a flor that was just sung', () => {
    const played = table(['7e 6e 4e', ...FOUR.slice(1)], { flor: true }).say('flor');
    played.leave(B);
    expect(played.score()).toEqual([4, 0]);
  });

  it('loses the game for a team with no node, however far ahead', () => {
    const played = table(FOUR, {}, [29, 0]);
    played.leave(A);
    played.leave(C);
    expect(played.need()).toEqual({ kind: 'over', winners: [B, D] });
  });
});
