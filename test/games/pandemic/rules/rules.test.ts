import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../../src/core/random.js';
import { Referee } from '../../../../src/core/table/referee.js';
import { indexOf, WALLS } from '../../../../src/games/pandemic/rules/board.js';
import { pandemicChess as game, type PandemicState, whyRefused } from '../../../../src/games/pandemic/rules/index.js';

const DOCTORS = 7;
const INFECTED = 3;
const setup = (map: 1 | 2 = 2) => ({ seats: [DOCTORS, INFECTED], dealer: INFECTED, rules: { map } });
const at = (x: number, y: number) => ({ x, y });
const doctor = (x: number, y: number, carries = {}) => ({ x, y, masks: 6, handcuffs: 0, tea: false, ...carries });
const chest = (x: number, y: number, open = false) => ({ x, y, open });
const view = (state: PandemicState, seat = DOCTORS) => game.view(state, seat, new Map());

/** An open board in mid-game, with one piece a side in far corners unless told otherwise. */
function position(changes: Partial<PandemicState>): PandemicState {
  const pieces = { doctors: [doctor(0, 16)], infected: [at(16, 0)] };
  return { ...game.start(setup()), phase: 'move', walls: [], movesMade: 2, ...pieces, ...changes };
}

function move(state: PandemicState, [x, y, toX, toY]: [number, number, number, number], ...values: number[]) {
  const seat = state.seats[state.turn];
  const made = { type: 'move', from: at(x, y), to: at(toX, toY) } as const;
  expect(game.moves(state, seat)).toContainEqual(made);
  const moved = game.apply(state, { kind: 'move', seat, move: made });
  return values.length > 0 ? game.apply(moved.state, { kind: 'drawn', values }) : moved;
}

describe('moving', () => {
  const state = position({
    walls: [at(1, 4)],
    doctors: [doctor(0, 4), doctor(0, 5)],
    chests: [chest(0, 3, true)],
    infected: [at(0, 6)],
  });

  it.each([
    ['off the board', at(0, 4), at(-1, 4)],
    ['cell taken', at(0, 4), at(1, 4)],
    ['cell taken', at(0, 4), at(0, 3)],
    ['cell taken', at(0, 4), at(0, 5)],
    ['cell taken', at(0, 5), at(0, 6)],
    ['too far', at(0, 5), at(2, 5)],
    ['too far', at(0, 5), at(1, 6)],
    ['not your piece', at(0, 6), at(1, 6)],
    ['not your piece', at(9, 9), at(9, 8)],
    [null, at(0, 5), at(1, 5)],
  ])('says %s of %o to %o', (refusal, from, to) => {
    expect(whyRefused(view(state), { from, to })).toBe(refusal);
  });

  it('offers only the free steps, and nothing out of turn', () => {
    expect(game.moves(state, DOCTORS)).toEqual([{ type: 'move', from: at(0, 5), to: at(1, 5) }]);
    expect(game.moves(state, INFECTED)).toEqual([]);
    expect(whyRefused(view(state, INFECTED), { from: at(0, 6), to: at(1, 6) })).toBe('not your turn');
  });

  it('passes for a side that cannot move', () => {
    const { state, events } = move(position({ walls: [at(15, 0), at(16, 1)] }), [0, 16, 0, 15]);
    expect(events).toContainEqual({ event: 'turn_passed', seat: INFECTED });
    expect(game.need(state)).toEqual({ kind: 'move', seats: [DOCTORS] });
  });
});

describe('chests and the tea', () => {
  it('draws the contents of every chest beside a doctor in one need', () => {
    const state = position({ doctors: [doctor(5, 7)], chests: [chest(4, 5), chest(6, 5), chest(9, 9)] });
    expect(game.need(move(state, [5, 7, 5, 6]).state)).toEqual({ kind: 'draw', bounds: [1, 7, 3, 7, 3] });
    const after = move(state, [5, 7, 5, 6], 0, 4, 1, 6, 2).state;
    expect(after.doctors).toEqual([doctor(5, 6, { masks: 16, handcuffs: 3 })]);
    expect(after.chests.map(({ open }) => open)).toEqual([true, true, false]);
  });

  it('gives a chest between two doctors to the first only', () => {
    const state = position({ doctors: [doctor(5, 7), doctor(5, 4)], chests: [chest(5, 5)] });
    expect(move(state, [5, 7, 5, 6], 0, 2, 0).state.doctors.map(({ masks }) => masks)).toEqual([8, 6]);
  });

  it('hides the tea with the 48th move', () => {
    const before = move(position({ movesMade: 46, chests: [chest(5, 5), chest(9, 9, true)] }), [0, 16, 0, 15]).state;
    expect(view(before)).toMatchObject({ movesToTea: 1, tea: { place: 'nowhere' } });
    const after = move(before, [16, 0, 16, 1]).state;
    expect(view(after)).toMatchObject({ movesToTea: 0, tea: { place: 'chest' }, chests: before.chests });
  });

  it('finds the tea one time in the number of closed chests', () => {
    const chests = [chest(9, 9), chest(5, 5), chest(1, 1), chest(12, 12, true)];
    const state = position({ movesMade: 50, tea: { place: 'chest' }, doctors: [doctor(5, 7)], chests });
    expect(game.need(move(state, [5, 7, 5, 6]).state)).toEqual({ kind: 'draw', bounds: [3, 7, 3] });
    const found = [0, 1, 2].map((value) => move(state, [5, 7, 5, 6], value, 0, 0).state.doctors[0]?.tea);
    expect(found).toEqual([true, false, false]);
  });

  it('closes the chests again, empty, if all were open', () => {
    const state = position({ movesMade: 47, turn: 'infected', doctors: [doctor(5, 7)], chests: [chest(5, 5, true)] });
    const closed = move(state, [16, 0, 16, 1]).state;
    expect(closed.chests).toEqual([chest(5, 5)]);
    expect(move(closed, [5, 7, 5, 6]).state.doctors).toEqual([doctor(5, 6, { tea: true })]);
  });

  it('lets a doctor take loose tea beside it', () => {
    const { state } = move(position({ tea: { place: 'ground', at: at(1, 14) } }), [0, 16, 0, 15]);
    expect(state).toMatchObject({ tea: { place: 'carried' }, doctors: [{ tea: true }] });
  });
});

describe('contact', () => {
  it('spends handcuffs row by row, before the infected hit', () => {
    const state = position({ doctors: [doctor(5, 6, { handcuffs: 2 })], infected: [at(4, 6), at(6, 4), at(4, 5)] });
    expect(move(state, [5, 6, 5, 5]).state).toMatchObject({
      infected: [at(4, 6)],
      doctors: [{ handcuffs: 0, masks: 5 }],
    });
  });

  it.each([
    ['two cells in a line', at(5, 7), [], true],
    ['three cells', at(5, 8), [], false],
    ['a line through a wall', at(5, 7), [at(5, 6)], false],
    ['a line past a wall', at(5, 7), [at(4, 6), at(6, 6)], true],
    ['a diagonal through a wall', at(7, 7), [at(6, 6)], false],
    ['a diagonal past walls', at(7, 7), [at(6, 7), at(7, 6), at(5, 6)], true],
    ["a knight's move with a wall ahead", at(6, 7), [at(5, 6)], false],
    ["a knight's move with a wall on the diagonal", at(6, 7), [at(6, 6)], false],
    ["a flat knight's move through a wall", at(3, 4), [at(4, 5)], false],
    ["a knight's move past walls", at(6, 7), [at(6, 5), at(5, 7)], true],
    ['a corner between two walls', at(6, 6), [at(5, 6), at(6, 5)], true],
  ])('decides a hit across %s', (_, { x, y }, walls, hit) => {
    const state = position({ walls, infected: [at(5, 5)], doctors: [doctor(x, y), doctor(0, 16)] });
    expect(move(state, [0, 16, 0, 15]).state.doctors[0]?.masks).toBe(hit ? 5 : 6);
    expect(view(state).threatened.map(indexOf).includes(indexOf({ x, y }))).toBe(hit);
  });

  it('lets a last mask stop a hit, which neither chests nor pieces block', () => {
    const doctors = [doctor(5, 7, { masks: 1 }), doctor(6, 5), doctor(7, 5), doctor(0, 16)];
    const { state } = move(position({ doctors, infected: [at(5, 5)], chests: [chest(5, 6, true)] }), [0, 16, 0, 15]);
    expect(state.doctors.map(({ masks }) => masks)).toEqual([0, 5, 5, 6]);
  });

  it('chains infections in one step, and drops the tea', () => {
    const doctors = [doctor(11, 5), doctor(9, 5, { masks: 0, tea: true, handcuffs: 2 }), doctor(7, 5, { masks: 0 })];
    const { state } = move(position({ doctors, infected: [at(4, 5)], turn: 'infected' }), [4, 5, 5, 5]);
    expect(state.infected).toEqual([at(5, 5), at(7, 5), at(9, 5)]);
    expect(state.doctors).toEqual([doctor(11, 5, { masks: 5 })]);
    expect(state.tea).toEqual({ place: 'ground', at: at(9, 5) });
  });
});

describe('the end', () => {
  it.each([
    ['genocide', { doctors: [doctor(8, 14, { masks: 0, tea: true })], infected: [at(10, 15)] }, [INFECTED]],
    ['lockdown', { doctors: [doctor(8, 14, { handcuffs: 1 })], infected: [at(9, 15)] }, [DOCTORS]],
    ['cure', { doctors: [doctor(8, 14, { tea: true })] }, [DOCTORS]],
    ['stall', { doctors: [doctor(8, 14)], quietMoves: 399 }, []],
  ])('comes by %s', (by, changes, winners) => {
    const { state } = move(position(changes), [8, 14, 8, 15]);
    expect(state.outcome?.by).toBe(by);
    expect(game.need(state)).toEqual({ kind: 'over', winners });
  });

  it('starts the count to a draw again at a pick-up, but not at a lost mask', () => {
    const tea = { place: 'ground', at: at(1, 14) } as const;
    expect(move(position({ quietMoves: 399, tea }), [0, 16, 0, 15]).state.quietMoves).toBe(0);
    expect(move(position({ quietMoves: 9, infected: [at(0, 13)] }), [0, 16, 0, 15]).state.quietMoves).toBe(10);
  });
});

describe('whole games', () => {
  it.each([
    [1, 19],
    [2, 20],
  ] as const)('has map %i with %i walls, and sets each side in its rows', (map, walls) => {
    expect(new Set(WALLS[map].map(indexOf)).size).toBe(walls);
    for (let seed = 0; seed < 30; seed++) {
      const referee = new Referee(game, setup(map), seededRandom(seed));
      expect(referee.settle()).toEqual({ kind: 'move', seats: [DOCTORS] });
      const { chests, infected, doctors } = referee.state;
      expect(chests.filter(({ y }) => y <= 12)).toHaveLength(10);
      expect(infected.filter(({ y }) => y <= 5)).toHaveLength(5);
      expect(doctors.filter(({ y, masks }) => y >= 11 && masks >= 6)).toHaveLength(8);
      for (const { x, y, open } of chests) {
        expect(open).toBe(doctors.some((piece) => Math.abs(piece.x - x) <= 1 && Math.abs(piece.y - y) <= 1));
      }
    }
  });

  it('ends random games with one thing a cell and one tea at most', { timeout: 30_000 }, () => {
    const property = fc.property(fc.nat(), fc.constantFrom<1 | 2>(1, 2), (seed, map) => {
      const referee = new Referee(game, setup(map), seededRandom(seed));
      referee.playOut(({ walls, doctors, infected, chests, tea, movesMade }, moves, random) => {
        const cells = [...walls, ...doctors, ...infected, ...chests].map(indexOf);
        expect(new Set(cells).size).toBe(cells.length);
        expect(doctors.filter((piece) => piece.tea).length).toBe(tea.place === 'carried' ? 1 : 0);
        expect(tea.place === 'nowhere').toBe(movesMade < 48);
        return random.pick(moves);
      });
      const removed = referee.events.filter(({ event }) => event === 'quarantined').length;
      expect(referee.state.doctors.length + referee.state.infected.length + removed).toBe(13);
    });
    fc.assert(property, { seed: 1, numRuns: 3 });
  });

  it('gives the game to the seat that stays, whenever the other leaves', () => {
    const property = fc.property(fc.nat(), fc.nat(12), fc.boolean(), (seed, steps, first) => {
      const random = seededRandom(seed);
      const referee = new Referee(game, setup(), random);
      for (let step = 0; step < steps; step++) {
        const seat = referee.state.seats[referee.state.turn];
        if (!referee.step()) referee.move(seat, random.pick(referee.moves(seat)));
      }
      const [leaver, stayer] = first ? [DOCTORS, INFECTED] : [INFECTED, DOCTORS];
      referee.leave(leaver, 'absent');
      expect(referee.need()).toEqual({ kind: 'over', winners: [stayer] });
      expect(referee.events).toContainEqual({ event: 'eliminated', seat: leaver, reason: 'absent' });
      expect(game.playedBy(referee.state, leaver)).toBeNull();
      expect(JSON.parse(JSON.stringify(referee.view(stayer)))).toStrictEqual(referee.view(stayer));
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
