import stringWidth from 'string-width';
import { describe, expect, it } from 'vitest';
import { cellName } from '../../../src/games/pandemic/screen/words.js';
import { ARMING_MS } from '../../../src/ui/screen/guard.js';
import { onBoard } from '../../../src/ui/terminal/fullscreen/layout.js';
import { gameWords, news, offers, SEATS, story, TABLES, turnWhere } from '../story.js';
import { sit, words } from './sit.js';

const TRUCO = { game: 'truco-paulista', players: 4 };
const BOARD = { game: 'pandemic-chess', players: 2 };

describe.each(TABLES)('$game for $players, at 80 x 24', (table) => {
  it('shows every seat, the question and each choice', () => {
    const { feed, hear, frame } = sit({ language: 'pt' });
    const seen = new Set();
    for (const report of story(table)) {
      hear(report);
      const kind = report.event.event === 'turn' && feed.turn?.prompt.question.replace(/^\S+/, '');
      if (!kind || seen.has(kind) || seen.add(kind).size > 4) continue;
      const { prompt, view } = feed.turn;
      const shown = frame();
      const lines = shown.split('\n');
      expect([lines.length, Math.max(...lines.map((line) => stringWidth(line))) <= 80]).toEqual([24, true]);
      const calls = prompt.read
        ? []
        : prompt.choices.filter(({ slot }) => slot === undefined).map(({ label }) => label);
      const facts = view.seats.flatMap((seat) => gameWords(view, feed.voice).seatFacts(seat).slice(0, 1));
      for (const text of [prompt.question, ...prompt.details, ...calls, ...facts]) expect(words(shown)).toContain(text);
      for (const seat of view.seats) expect(lines.slice(1, 13).join()).toContain(SEATS[seat].name);
      if (!('hand' in view)) continue;
      const ranks = gameWords(view, feed.voice)
        .hand(0)
        .flatMap(({ face }) => face?.rank ?? []);
      expect([...lines[13].matchAll(/[│║](\d+|[AJQK])/g)].map(([, rank]) => rank)).toEqual(ranks);
    }
    expect(seen.size).toBeGreaterThan(0);
  });

  it('has room for each lesson of the guide, with its cards, and for all of the rules', () => {
    const { feed, hear, frame, press } = sit({ language: 'pt' });
    hear(turnWhere(table).report);
    press('?');
    for (const { title, text, cards = [] } of feed.words.guide()) {
      const shown = words(frame());
      for (const part of [title, text, ...cards.map(({ face }) => face.rank)]) expect(shown).toContain(part);
      press('right');
    }
    for (const rule of gameWords(feed.view, feed.voice).rules()) expect(words(frame())).toContain(rule);
  });
});

it("shows the partner's cards, and no opponent's, at a mão de 11", () => {
  const { hear, frame, feed } = sit();
  const { report, turn } = turnWhere(TRUCO, ({ view }) => view.question?.about === 'special_hand');
  hear(report);
  const shown = frame();
  expect(shown).toContain('Mão de 11: play it?');
  expect(shown.match(/them ▮▮▮/g)).toHaveLength(2);
  for (const { face } of gameWords(turn.view, feed.voice).hand(2)) expect(shown).toContain(face.short);
});

it('keeps a long name from pushing the table out of shape', () => {
  const { hear, frame } = sit();
  const { start, report } = turnWhere(TRUCO);
  const seats = SEATS.map(({ id }) => ({ id, name: `${id}${'名'.repeat(100)}` }));
  for (const one of [news({ ...start.event, settings: { ...start.event.settings, seats } }), report]) hear(one);
  const lines = frame().split('\n');
  expect([lines.length, Math.max(...lines.map((line) => stringWidth(line))) <= 80]).toEqual([24, true]);
  for (const id of [0, 1, 2, 3]) expect(lines.slice(1, 12).join()).toContain(`${id}名`);
});

it('takes no key for a turn that is not yet on screen, or has only just appeared', () => {
  const { ui, hear, controls } = sit();
  const { report, turn } = turnWhere(TRUCO, ({ view }) => view.phase === 'play' && view.stake === 1);
  hear(report);
  ui.press('t', 10_000);
  ui.painted(10_000);
  ui.press('t', 10_000 + ARMING_MS - 1);
  expect(controls.move).not.toHaveBeenCalled();
  ui.press('t', 10_000 + ARMING_MS);
  ui.press('t', 20_000);
  expect(controls.move.mock.calls).toEqual([[turn.turn, { type: 'raise', to: 3 }]]);
});

it('plays a card face down, by arrows', () => {
  const { hear, press, controls } = sit();
  const { report, turn } = turnWhere(TRUCO, ({ moves }) => moves.filter((move) => move.faceDown).length === 2);
  hear(report);
  press('right', 'f', 'return');
  const strongest = gameWords(turn.view, sit().feed.voice).hand(0)[1];
  expect(controls.move.mock.calls).toEqual([[turn.turn, { type: 'play', slot: strongest.slot, faceDown: true }]]);
});

it('waits for Enter where a 1 may be the start of 12', () => {
  const { hear, press, controls } = sit();
  hear(turnWhere({ game: 'fodinha-classic', players: 4 }).report);
  press('1', '2', 'return');
  expect(controls.move.mock.calls).toEqual([[1, { type: 'bid', bid: 12 }]]);
});

it('plays nothing while a message is typed', () => {
  const { hear, press, controls } = sit();
  hear(turnWhere(TRUCO, offers('raise')).report);
  press('m', ...'Ok 1tq', 'backspace', 'tab', 'return');
  expect([controls.whisper.mock.calls, controls.move.mock.calls]).toEqual([[['Ok 1t', 2]], []]);
});

it('hides the cards and whispers of two people at one keyboard, except from the one who is to move', () => {
  const { hear, press, frame, controls } = sit({ people: 2 });
  const hidden = () => !/[♦♠♥♣]/.test(frame().split('\n').slice(12, 17).join()) && !frame().includes('secret');
  hear(turnWhere({ ...TRUCO, seat: 1 }, offers('play')).report, 1);
  hear(news({ event: 'chat', seat: 3, to: 1, text: 'secret', private: true }), 1);
  press('1');
  expect([hidden(), controls.move.mock.calls]).toEqual([true, []]);
  expect(frame()).toContain('Bia: press Enter');
  press('return');
  expect(hidden()).toBe(false);
  press('1');
  expect([hidden(), controls.move.mock.calls.length]).toEqual([true, 1]);
});

it('does not let a notice hide that the ring broke', () => {
  const { hear, press, frame } = sit();
  const statusLine = () => frame().split('\n').slice(21, 23).join();
  hear(turnWhere(TRUCO).report);
  press('h');
  expect(statusLine()).toContain('no hint');
  hear(news({ event: 'relinking' }));
  expect(statusLine()).toContain('The ring broke');
});

describe('the board', () => {
  const steps = (dx: number) => (turn) => {
    const [piece] = turn.view[turn.view.side].toSorted((a, b) => a.x - b.x || a.y - b.y).slice(1);
    return turn.moves.find(({ from, to }) => cellName(from) === cellName(piece) && to.x === from.x + dx);
  };

  it.each([
    [0, ['l', 'return', 'j']],
    [1, ['d', 'r', 'a']],
    [1, ['right', 'return', 'left']],
  ])('moves a piece of seat %i with %j', (seat, keys) => {
    const { hear, press, controls } = sit({ people: 2 });
    const { report, turn } = turnWhere({ ...BOARD, seat }, steps(-1));
    hear(report, seat);
    press(...(seat === 0 ? 'drw' : 'ljk'), ...keys);
    expect(controls.move.mock.calls).toEqual([[turn.turn, steps(-1)(turn)]]);
  });

  it.each([
    [80, 24],
    [171, 50],
  ])('takes a click where it drew the cell, at %i x %i', (columns, rows) => {
    const { ui, hear, frame, controls } = sit();
    const { report, turn } = turnWhere(BOARD, steps(-1));
    hear(report);
    const lines = frame(columns, rows).split('\n');
    const top = lines.findIndex((line) => line.includes(' a  b  c '));
    ui.painted(0);
    const click = ({ x, y }) =>
      ui.click(onBoard({ column: lines[top].indexOf('a') + 3 * x, row: top + 1 + y }, { columns, rows }), ARMING_MS);
    const move = steps(-1)(turn);
    click(turn.view.infected[0]);
    expect(frame(columns, rows)).toContain('No piece of yours stands there.');
    for (const cell of [move.from, { x: 0, y: 0 }]) click(cell);
    expect(frame(columns, rows)).toContain('A piece takes one step, never diagonally.');
    for (const cell of [{ x: 17, y: 3 }, move.to]) click(cell);
    expect(controls.move.mock.calls).toEqual([[turn.turn, move]]);
  });

  it('wants the mouse only while it is in play and in sight', () => {
    const { ui, hear, press } = sit();
    const after = (act: () => void) => {
      act();
      return ui.takesClicks;
    };
    expect(after(() => hear(turnWhere(TRUCO).report))).toBe(false);
    expect(after(() => hear(turnWhere(BOARD).report))).toBe(true);
    expect([after(() => press('?')), after(() => press('escape'))]).toEqual([false, true]);
    expect(after(() => hear(news({ event: 'game_over', winners: [], digest: '00' })))).toBe(false);
  });

  it('does not leave the game when a slip onto Q is followed by S', () => {
    const { ui, hear, press } = sit();
    hear(turnWhere({ ...BOARD, seat: 1 }).report);
    press('q', 's');
    expect(ui.actions.leave).not.toHaveBeenCalled();
    press('q', 'y');
    expect(ui.actions.leave).toHaveBeenCalledOnce();
  });

  it('says why a step is refused, and keeps the turn', () => {
    const { hear, press, frame, controls } = sit();
    hear(turnWhere(BOARD, ({ view }) => view.doctors.some(({ x }) => x === 0)).report);
    press('return', 'left');
    expect(frame()).toMatch(/Your turn.*\n.*That is off the board/);
    expect(controls.move).not.toHaveBeenCalled();
  });
});
