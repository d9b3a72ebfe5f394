/** What the games say to someone who has never played: summaries, marks, guides and the table's own words. */

import { describe, expect, it } from 'vitest';
import { CATALOG } from '../../../src/games/catalog.js';
import { readAnswer } from '../../../src/ui/plain/prompt.js';
import { cardScene } from '../../../src/ui/screen/index.js';
import { summaryLines } from '../../../src/ui/screen/notices.js';
import { entryFor, narrate } from '../../../src/ui/words/index.js';
import { makeVoice } from '../../../src/ui/words/voice.js';
import { gameWords, SEATS, story, TABLES, turnWhere } from '../story.js';

const [en, pt] = [makeVoice('en', SEATS), makeVoice('pt', SEATS)];
const CARD_TABLES = [...TABLES.slice(0, -1), { game: 'fodinha', players: 3, rules: { points: true, maxCards: 2 } }];

/** Each summary of a game, with the scores that the game itself announced for that hand. */
function summaries(table, voice = en) {
  const reports = [...story(table)];
  return reports.flatMap(({ event, view }, at) => {
    const summary = entryFor(CATALOG, view()).summarize?.(event, voice, view(), reports[at - 1]?.view());
    if (!summary) return [];
    const scored = reports.slice(at).find((later) => later.event.event === 'update_hp').event;
    return { summary, scores: scored.score ?? scored.points ?? scored.lives, lines: summaryLines(summary) };
  });
}

describe.each(CARD_TABLES)('$game for $players', (table) => {
  const reports = [...story(table)];

  it("sums up every hand, with the game's own score", () => {
    const all = summaries(table);
    expect(all).toHaveLength(reports.filter(({ event }) => event.event === 'update_hp').length);
    for (const { summary, scores } of all) {
      for (const { name, cells } of summary.rows) {
        const seat = SEATS.find((one) => name.startsWith(one.name)).id;
        expect(Math.max(0, Number(cells.at(-1).replace('−', '-')))).toBe(scores[seat]);
      }
    }
  });

  it('marks as winning the card that then takes the trick', () => {
    // Random players of truco run from most hands. After a showdown the next trick is on the table already.
    const games = table.game.startsWith('truco')
      ? [1, 2, 3, 4, 5, 6, 7, 8].flatMap((seed) => [...story({ ...table, seed })])
      : reports;
    const tricks = games.filter(({ event, view }) => event.event === 'round_won' && view().trick.length === 0);
    expect(tricks.length).toBeGreaterThan(1);
    for (const { event, view } of tricks) {
      const { trick } = cardScene(view(), gameWords(view(), en), en, { lingering: true });
      const marked = (...marks) => trick.filter(({ mark }) => marks.includes(mark)).map(({ seat }) => seat);
      expect(marked('winning')).toEqual(event.seat === null ? [] : [event.seat]);
      if (event.seat === null) expect(marked('tied', 'cancelled').length).toBeGreaterThan(1);
    }
  });

  it('teaches a trick, the dealer and any star with cards, and calls a trick "vaza" throughout', () => {
    const view = reports.find(({ event }) => event.event === 'turn').view();
    const words = gameWords(view, pt);
    const lessons = words.guide();
    expect(lessons.map(({ title }) => title)).toEqual(expect.arrayContaining(['A vaza', 'O carteador']));
    const starred = lessons.flatMap(({ cards }) => cards).filter(({ face }) => face.manilha);
    expect(starred).toHaveLength(table.game === 'fodinha-classic' ? 0 : 4);
    const told = reports.slice(0, 300).map(({ event, view }) => narrate(CATALOG, event, view(), pt));
    const all = [lessons.map(({ text }) => text), words.rules(), told, summaries(table, pt).map(({ lines }) => lines)];
    expect(all.flat(2).join('\n')).not.toMatch(/rodada|undefined|NaN|\.\./);
  });
});

it('explains a winner who has no lives', () => {
  const table = { game: 'fodinha-classic', players: 2, rules: { lives: 1, maxCards: 5 } };
  expect(summaries(table).at(-1).lines).toMatchInlineSnapshot(`
    [
      "End of hand 1",
      "  Ana: bid 2, took 0, lost 2, lives −1.",
      "  Bia: bid 3, took 5, lost 2, lives −1.",
      "Each trick over or under your bid costs a life.",
      "Everyone ran out of lives at once, so the game goes to whoever is least far below zero: Ana and Bia.",
    ]
  `);
});

it('explains a last life that is lost and kept, and only that one', () => {
  const table = { game: 'fodinha', players: 2, rules: { lives: 1, allOut: 'replay' } };
  const told = [1, 2, 3, 4, 5, 6, 7, 8]
    .flatMap((seed) => summaries({ ...table, seed }))
    .map(({ lines }) => lines.join());
  const explained = told.filter((text) => text.includes('each keeps one life'));
  expect(explained.length).toBeGreaterThan(0);
  expect(explained).toEqual(told.filter((text) => /lost [1-9], lives 1/.test(text)));
});

it('says why a hand of truco paid what it did', () => {
  const told = [1, 2, 3].flatMap((seed) => summaries({ game: 'truco-paulista', players: 4, seed }));
  expect(told.find(({ lines }) => /ran.*accepted/.test(lines.join()))?.lines).toMatchInlineSnapshot(`
    [
      "Ana and Caio took the hand: 9 points.",
      "  Ana and Caio: tricks 0, points +9, score 9.",
      "  Bia and Davi: tricks 0, points 0, score 0.",
      "Bia and Davi ran, which pays what the hand was worth before the last call.",
      "The nove was accepted, so the hand was worth 9.",
    ]
  `);
});

it('marks cards that cancel, and the lower one that wins for it', () => {
  const { view } = turnWhere({ game: 'fodinha', players: 4 }).turn;
  const plays = ['3c', '3p', '5o', '4o'].map((card, seat) => ({ seat, card }));
  const marks = gameWords({ ...view, manilhas: [] }, en).trickMarks(plays);
  expect(Object.fromEntries(marks)).toEqual({ 0: 'cancelled', 1: 'cancelled', 2: 'winning' });
});

it('marks who won an envido and with what, and tells quiero from no quiero', () => {
  const table = { game: 'truco-argentino', players: 4 };
  const { view } = turnWhere(table, ({ view }) => view.bet?.award && view.bet.accepted).turn;
  const best = view.bet.declared.findLast(({ tantos }) => tantos !== null);
  const badges = view.seats.flatMap((seat) => gameWords(view, en).badge(seat)?.concat(` ${seat}`) ?? []);
  expect(badges).toEqual([`envido ${best.tantos} ${best.seat}`]);
  const { turn } = turnWhere(table, ({ view }) => view.asks === 'bet');
  const { choices } = gameWords(turn.view, en).prompt(turn.moves);
  expect(choices.slice(0, 2).map(({ label, tone }) => `${label}: ${tone}`)).toEqual([
    'quiero: accepts',
    'no quiero: declines',
  ]);
});

it('calls the manilhas by their names, which also play them', () => {
  const { turn } = turnWhere(
    { game: 'truco-mineiro', players: 4 },
    ({ view }) => !view.question && view.hand[0].card === '4p',
  );
  const words = gameWords(turn.view, pt);
  expect(words.rules().at(-1)).toContain('7♦ pica-fumo, A♠ espadilha, 7♥ copas, 4♣ zap');
  expect(readAnswer('zap', words.prompt(turn.moves), pt)).toEqual({ type: 'play', slot: turn.view.hand[0].slot });
});

it("names an unnamed player in the reader's language, and ends a forfeit with one full stop", () => {
  const seats = ['You', 'Player 2', 'Você', 'Player', 'Young'].map((name, id) => ({ id, name }));
  expect(makeVoice('pt', seats).names([0, 1, 3, 4])).toBe('Você, Jogador 2, Player e Young');
  expect(makeVoice('en', seats).name(2)).toBe('You');
  const forfeit = narrate(CATALOG, { event: 'eliminated', seat: 1, reason: 'absent' }, undefined, pt);
  expect(forfeit).toBe('Bia perdeu por W.O., pois não voltou a tempo.');
});

it('writes "you" with no capital in the middle of a sentence', () => {
  const voice = makeVoice(
    'pt',
    ['You', 'Bia'].map((name, id) => ({ id, name })),
  );
  const whisper = { event: 'chat', seat: 1, to: 0, text: 'oi', private: true } as const;
  expect(narrate(CATALOG, whisper, undefined, voice)).toBe('Bia para você, em segredo: “oi”');
  expect([voice.names([0, 1]), voice.names([1, 0])]).toEqual(['Você e Bia', 'Bia e você']);
});
