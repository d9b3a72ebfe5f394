import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test, vi } from 'vitest';
import { retell } from '../../../src/core/peer/index.js';
import { GAMES } from '../../../src/games/catalog.js';
import { frenchFace } from '../../../src/games/shared/words/cards.js';
import { gameFilesOf, Journal, readSecrets } from '../../../src/node/journal/index.js';
import { makeLine, parseLine } from '../../../src/node/journal/lines.js';
import { handoutPage } from '../../../src/tools/figures/page.js';
import { Filter } from '../../../src/tools/messages/filter.js';
import { lineFormatter } from '../../../src/tools/messages/line.js';
import { gather } from '../../../src/tools/report/gather.js';
import { PastGame } from '../../../src/tools/report/past-game.js';
import { gameHandout } from '../../../src/tools/report/sections.js';
import { makeVoice } from '../../../src/ui/words/voice.js';
import { tempDir } from '../../e2e/harness.js';

const released = (name: string) =>
  fileURLToPath(new URL(`../../released/fixtures/journals/${name}/seat-0-game-0001.jsonl`, import.meta.url));

function pastGame(paths: string[], language: 'en' | 'pt' = 'en') {
  const witnesses = gather(paths);
  return new PastGame(witnesses, makeVoice(language, witnesses[0].settings.seats, true));
}

const linesOf = (game: PastGame) =>
  [...game.moments()].flatMap(({ lines, hand }) => lines.map((line) => ({ ...line, hand })));

/** A copy of a journal, with each line's object changed. */
function rewritten(from: string, to: string, change: (value, at: number) => { type: string }) {
  const values = readFileSync(from, 'utf8').trimEnd().split('\n').map(parseLine);
  writeFileSync(to, values.map((value, at) => makeLine(change(value, at))).join(''));
  return to;
}

test("each hand's outcome is a sentence in the report's language", () => {
  const { sections } = gameHandout(pastGame([released('fodinha-fair')], 'pt'), 1);
  const { rows } = sections.at(-1).blocks.find(({ file }) => file === 'hands');
  expect(rows.map(([, , outcome]) => outcome)).toEqual(rows.map(() => expect.stringMatching(/^[^={]*Vidas: [^={]*$/)));
});

test('every entry has one line, a fair deal shows as one, and the filters pick by type and seat', () => {
  const game = pastGame([released('fodinha-fair')]);
  const lines = linesOf(game);
  const numbers = lines.filter(({ kind }) => kind === 'message' || kind === 'step').map(({ number }) => number);
  expect(numbers.toSorted((a, b) => a - b)).toEqual([...game.witnesses[0].entries.keys()]);

  const shown = (options = {}) => {
    const filter = new Filter(options, game.settings);
    return lines.filter((line) => filter.shows(line));
  };
  const format = lineFormatter(game.settings.seats, game.voice);
  expect(shown().slice(0, 12).map(format).join('\n').replaceAll('--:--:--.--- ', '')).toBe(
    `  #0  Ana   ring         epoch=1.0 the token is made: Ana → Bia → Caio → Davi
      Ana   baton        Ana starts with the baton
  #1  Ana   shuffle      hand=1 (a fair deal: all mix, lock and swap keys)
 #13  Ana   end_shuffle  hand=1 (12 steps)
      Ana   vira         card=6♠ manilhas=[7♦, 7♠, 7♥, 7♣]
 #18  Bia   bid          bid=0
 #19  Caio  bid          bid=0
 #20  Davi  bid          bid=0
 #21  Ana   bid          bid=0
 #22  Ana   end_bid      bids={Ana 0, Bia 0, Caio 0, Davi 0}
 #23  Bia   play         card=5♣ slot=1
 #23  Bia   ack_play     every node holds it`,
  );
  const picked = shown({ messagesType: ['BID, mix'], messagesSeat: ['bia', '2'] });
  expect(new Set(picked.map(({ seat, type }) => `${seat} ${type}`))).toEqual(
    new Set(['1 bid', '2 bid', '1 mix', '2 mix']),
  );
  expect(() => shown({ messagesType: ['bids'] })).toThrow(/no message of the type "bids".* bid,/);
  expect(() => shown({ messagesType: ['hop'] })).toThrow(/--messages-hops play/);
  expect(() => shown({ messagesSeat: ['Zé'] })).toThrow(/--messages-seat: there is no seat "Zé"/);
  // No key, secret or sealed text, even in the folded steps.
  expect(lines.filter(({ text }) => /[\w-]{20}/.test(text))).toEqual([]);
});

test.each(['dealer', 'fair'])(
  'no line names a card that stayed in a hand, though its secrets are at hand (%s)',
  (dealing) => {
    const path = released(`truco-paulista-${dealing}`);
    const game = pastGame([path]);
    const secrets = readSecrets(gameFilesOf(path).spentSecrets);
    const kept: string[][] = [];
    for (const { event } of retell(GAMES, Journal.open(path).records(), 0, secrets)) {
      if (event.event === 'hand') kept.push(event.cards);
      if (event.event === 'play') kept.push(kept.pop().filter((card) => card !== event.card));
    }
    expect(kept.flat().length).toBeGreaterThan(0);
    for (const { hand, text } of linesOf(game)) {
      // The manilhas are public, whoever holds them.
      const told = text.replace(/manilhas=.*/, '');
      for (const card of kept[hand - 1]) expect(told).not.toContain(frenchFace(card, [], game.voice).short);
    }
  },
);

test.each(['fodinha-dealer', 'truco-argentino-dealer', 'pandemic-chess-dealer', 'unfinished'])(
  'the release’s journal %s gives a report that says it has no times, and counts every entry',
  (name) => {
    const game = pastGame([released(name)], 'pt');
    const handout = gameHandout(game, 1);
    const counts = handout.sections.flatMap(({ blocks }) => blocks).find(({ file }) => file === 'messages-by-type');
    expect(counts.rows.at(-1).at(-1)).toBe(game.witnesses[0].entries.length);
    const page = handoutPage(handout, 'pt');
    expect(page).toContain('não guardava horários');
    expect(page).toContain(name === 'unfinished' ? 'acabam antes do fim' : 'Fim de jogo');
    expect(page).not.toMatch(/undefined|NaN|\[object/);
    expect(() => gameHandout(game, 999)).toThrow('There is no hand 999');
  },
);

test('a directory gives its latest game, and what is damaged or of another history is named and left out', () => {
  const warnings = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  const dir = tempDir();
  const source = released('fodinha-dealer');
  const asSeat = (seat: number) => (value) => (value.type === 'journal' ? { ...value, seat } : value);
  mkdirSync(join(dir, 'from bia'));
  const ana = rewritten(source, join(dir, 'ana.jsonl'), asSeat(0));
  rewritten(source, join(dir, 'from bia', 'copy (1).jsonl'), (value) => ({
    ...asSeat(1)(value),
    at: 'noon',
    noted: 7,
  }));
  rewritten(source, join(dir, 'caio.jsonl'), (value) =>
    value.index === 4 ? { ...value, entry: { ...value.entry, seq: 99 } } : asSeat(2)(value),
  );
  const older = rewritten(released('truco-paulista-dealer'), join(dir, 'older.jsonl'), (value) =>
    value.type === 'journal' ? { ...value, created: '2001-01-01T00:00:00Z' } : value,
  );
  copyFileSync(ana, join(dir, 'twin.jsonl'));
  writeFileSync(join(dir, 'notes.jsonl'), '{"a":1}\n');

  expect(gather([ana, dir]).map(({ seat }) => seat)).toEqual([0, 1]);
  expect(warnings.mock.calls.join('')).toMatch(/notes.jsonl is not an anel journal.*caio.jsonl differs .* at entry 4/s);
  expect(gather([dir])[0].settings.game).toBe('fodinha');
  expect(gather([older, dir]).map(({ path }) => path)).toEqual([older]);
  expect(() => gather([ana, older])).toThrow('journals of different games');
  expect(() => gather([tempDir()])).toThrow('There is no journal of a game');
});

test("a cheat's move is told as it was sent, and the report ends with the accusation", () => {
  const move = { type: 'game_over', card: '\u001b[2J', seat: [null, { cards: 7 }] };
  let forged = 0;
  const path = rewritten(released('truco-argentino-dealer'), join(tempDir(), 'cheat.jsonl'), (value) =>
    value.entry?.body.type === 'move' && forged++ === 0
      ? { ...value, entry: { ...value.entry, body: { ...value.entry.body, move } } }
      : value,
  );
  const game = pastGame([path]);
  const log = linesOf(game).map(lineFormatter(game.settings.seats, game.voice));
  expect(log.slice(-2).map((line) => line.slice(19, 35).trim())).toEqual(['Bia  game_over', 'Bia  cheating']);
  expect(log.join('')).not.toContain('\u001b');
  expect(gameHandout(game, 1).lead).toContain('stopped for cheating by Bia');
});
