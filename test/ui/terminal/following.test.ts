/** What a newcomer needs of the full screen: to see what happened, and to make no move by accident. */

import stringWidth from 'string-width';
import { describe, expect, it, vi } from 'vitest';
import { stated } from '../../../src/core/reasons.js';
import { findBot } from '../../../src/games/catalog.js';
import { ARMING_MS, DOUBLE_PRESS_MS } from '../../../src/ui/screen/guard.js';
import { cardScene } from '../../../src/ui/screen/index.js';
import { RESULT_GLANCE_MS } from '../../../src/ui/terminal/fullscreen/interaction.js';
import { FACE_DOWN_KEY } from '../../../src/ui/words/game-words.js';
import { makeVoice } from '../../../src/ui/words/voice.js';
import { earlyExit, gameWords, news, offers, SEATS, story, TABLES, turnWhere } from '../story.js';
import { sit, words } from './sit.js';

const FODINHA = { game: 'fodinha', players: 4 };
const TRUCO = { game: 'truco-paulista', players: 4 };
const ARGENTINO = { game: 'truco-argentino', players: 2 };

/** Hears a story up to the first report after which `found` holds. */
function hearUntil(table, found, options = {}) {
  for (let seed = 1; seed < 50; seed++) {
    const seated = sit(options);
    for (const report of story({ ...table, seed })) {
      seated.hear(report);
      if (found(seated.feed, report.event)) return seated;
    }
  }
  throw new Error('it never came');
}

describe('at 80 x 24', () => {
  it.each(TABLES.filter(({ game }) => game !== 'pandemic-chess'))(
    'the last summary of $game for $players is shown whole, with the result',
    (table) => {
      const { feed, frame } = hearUntil(table, ({ ending }) => ending, { language: 'pt' });
      const { title, columns, rows, notes } = feed.summary;
      const lines = frame().split('\n');
      expect(cardScene(feed.view, feed.words, feed.voice).seats.filter(({ dealer }) => dealer)).toEqual([]);
      expect([lines.length, Math.max(...lines.map((line) => stringWidth(line))) <= 80]).toEqual([24, true]);
      const parts = [title, columns.join(' '), ...rows.map(({ name, cells }) => [name, ...cells].join(' ')), ...notes];
      for (const part of [...parts, feed.ending]) expect(words(lines.join(' '))).toContain(words(part).trim());
    },
  );

  it('the winning card and those that cancel are marked, and the marks explained', () => {
    const marks = ({ words, view }) => [...(words?.trickMarks(view.trick).values() ?? [])].sort().join();
    const { frame } = hearUntil(FODINHA, (feed) => marks(feed) === 'cancelled,cancelled,winning', { language: 'pt' });
    expect([frame().match(/✗╮/g).length, frame().match(/▲╗/g).length]).toEqual([2, 1]);
    expect(frame()).toContain('▲ ganhando  ✗ melou');
  });

  it('the winner of an envido is marked with its tantos', () => {
    const badge = ({ words }) => [0, 1].map((seat) => words?.badge(seat)).find((text) => /envido \d+/.test(text ?? ''));
    const { feed, frame } = hearUntil(ARGENTINO, (one) => badge(one) && one.calls.size === 0 && !one.summary);
    expect(frame().split('\n').slice(1, 12).join()).toContain(badge(feed));
  });

  it.each(['en', 'pt'])(
    "both partners' advice is in sight beside a raised envido, with the answers (%s)",
    (language) => {
      const { hear, frame } = sit({ language });
      const { start, report, turn } = turnWhere({ ...ARGENTINO, players: 6 }, ({ view }) => view.asks === 'bet');
      const view = {
        ...turn.view,
        bet: { ...turn.view.bet, chain: ['envido', 'envido', 'real envido', 'falta envido'] },
      };
      hear(start);
      hear({ ...report, event: { ...turn, view } });
      for (const [seat, call] of [
        [2, 'quiero'],
        [4, 'no quiero'],
      ])
        hear({ event: { event: 'chat', seat, to: 0, text: `#advice ${call}`, private: true }, view: () => view });
      const lines = frame().split('\n');
      const asked = lines.slice(lines.findLastIndex((line) => line.includes('¡falta envido!'))).join(' ');
      expect(lines).toHaveLength(24);
      expect(asked).toMatch(
        /! \(\D+envido, envido, real envido\).*Caio: “[^”]*quiero.”.*Eva: “[^”]*no quiero.”.*n no quiero/,
      );
    },
  );

  it('news and a long warning leave the question in sight, and the history has the warning whole', () => {
    const { ui, feed, hear, frame, press } = sit();
    hear(turnWhere(TRUCO).report);
    const advice = `${'Open the port. '.repeat(40)}Then try again.`;
    ui.warn(advice);
    hear(news({ event: 'returned', seat: 1 }));
    expect(frame().split('\n')).toHaveLength(24);
    for (const part of [feed.turn.prompt.question, feed.lines.at(-1).text, 'Open the port.'])
      expect(frame()).toContain(part);
    press('tab');
    expect(words(frame())).toContain(advice);
  });

  it.each(['en', 'pt'])('a weakened table and a void game are told whole, in every game, in %s', (language) => {
    for (const table of [FODINHA, ARGENTINO, { game: 'pandemic-chess', players: 2 }]) {
      const { feed, hear, frame } = sit({ language });
      hear(news({ event: 'weakened', seats: [1], missing: [] }));
      hear(turnWhere(table, ({ view }) => table !== ARGENTINO || view.asks === 'bet').report);
      expect(words(frame())).toContain(`· ${feed.lines[0].text}`);
      hear(news({ event: 'cheating', seat: null, suspects: [0, 1], ...stated({ code: 'word_against_word' }) }));
      expect(feed.ending).toMatch(/nobody wins.*suspects are Ana and Bia|ninguém vence.*suspeitos são Ana e Bia/);
      expect(words(frame()).split(feed.ending)).toHaveLength(2);
    }
  });

  it('a summary stands under no older score than its own', () => {
    const { frame } = hearUntil(TRUCO, ({ summary }) => summary);
    expect(frame()).not.toContain('0 × 0');
  });

  it('no line of the guide begins with the space at which the last was broken', () => {
    const { hear, frame, press } = sit();
    hear(turnWhere(FODINHA).report);
    press('?');
    expect(frame()).toMatch(/exactly │\n│ that many/);
    expect(frame()).not.toMatch(/^│ {2}\S/m);
  });

  it('a hint is marked on the board, and chooses its piece', () => {
    const { feed, hear, frame, press } = sit({ actions: { advise: findBot('heuristic') } });
    hear(turnWhere({ game: 'pandemic-chess', players: 2 }).report);
    press('h');
    const { from, to } = feed.hinted.move;
    expect(
      frame()
        .split('\n')
        [2 + to.y].slice(3 + 3 * to.x, 6 + 3 * to.x),
    ).toMatch(/\([←↑↓→]\)/);
    expect(
      frame()
        .split('\n')
        [2 + from.y].slice(3 + 3 * from.x, 6 + 3 * from.x),
    ).toBe('[D]');
  });

  it('a player who is out is told so, and may skip to the result', () => {
    const { feed, frame, press } = sit();
    const reports = earlyExit();
    for (const report of reports) feed.hear(report);
    while (!feed.watching) feed.skip();
    expect(words(frame())).toMatch(/You are out, and watching.*Enter skip to the result/);
    press('return');
    expect(frame()).toContain('Game over');
  });

  it('the guide is offered until it is opened', () => {
    const { hear, frame, press } = sit();
    hear(turnWhere(FODINHA).report);
    expect(frame()).toContain('New here? Press ?');
    press('?', 'escape');
    expect(frame()).not.toContain('New here?');
  });
});

describe('by accident', () => {
  it('a paste makes no move, and goes into a message as one line', () => {
    const { ui, hear, frame, press, controls } = sit();
    hear(turnWhere(FODINHA).report);
    ui.paste('1');
    expect(frame()).toContain('Pasted text makes no move');
    press('m');
    ui.paste('one\r\ntwo');
    press('return');
    expect([controls.move.mock.calls, controls.say.mock.calls]).toEqual([[], [['one two']]]);
  });

  it.each([['m', 'x'], ['?', '?'], ['tab'], ['q']])('a double Enter that closes %s plays no card', (...keys) => {
    const { ui, hear, press, controls } = sit();
    hear(turnWhere(TRUCO, offers('play')).report);
    press(...keys);
    for (const now of [10_000, 10_000 + DOUBLE_PRESS_MS - 1]) {
      ui.painted(now - ARMING_MS);
      ui.press('return', now);
    }
    expect([ui.overlay, controls.move.mock.calls]).toEqual([undefined, []]);
  });

  it('nobody leaves by typing through the question, by Q while waiting, or by Ctrl-C in a message', () => {
    const { ui, hear, press } = sit();
    press('q', 'n');
    hear(turnWhere(TRUCO).report);
    press('m', 'ctrl-c');
    for (const key of 'qy') ui.press(key, 10_000);
    expect(ui.actions.leave).not.toHaveBeenCalled();
    press('y');
    expect(ui.actions.leave).toHaveBeenCalledOnce();
  });

  it('a key meant for the last card does not dismiss the result', () => {
    const goOn = vi.fn();
    const { ui } = hearUntil(TRUCO, ({ ending }) => ending, { actions: { goOn } });
    ui.painted(0);
    ui.press('1', RESULT_GLANCE_MS);
    expect(goOn).not.toHaveBeenCalled();
    ui.press('1', RESULT_GLANCE_MS + ARMING_MS);
    expect(goOn).toHaveBeenCalledOnce();
  });

  it('no key that answers a bet, or turns a card over, in one game or language raises in another', () => {
    const [answers, raises] = [new Set([FACE_DOWN_KEY]), new Set()];
    const voices = ['en', 'pt'].map((language) => makeVoice(language, SEATS, true));
    for (const table of [TRUCO, { ...TRUCO, game: 'truco-ufmg' }, { ...ARGENTINO, rules: { flor: true } }]) {
      for (let seed = 1; seed < 25; seed++) {
        const turns = [...story({ ...table, seed })].flatMap(({ event }) => (event.event === 'turn' ? event : []));
        const choices = turns.flatMap(({ view, moves }) =>
          voices.flatMap((voice) => gameWords(view, voice).prompt(moves).choices),
        );
        for (const { key, tone, move } of choices) {
          if (tone) answers.add(key);
          else if (move.type === 'raise' || /envido|contraflor|truco|vale/.test(move.call ?? '')) raises.add(key);
        }
      }
    }
    expect(raises.size).toBeGreaterThan(8);
    expect([...raises].filter((key) => answers.has(key))).toEqual([]);
  });
});
