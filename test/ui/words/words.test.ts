import { describe, expect, it } from 'vitest';
import { CATALOG } from '../../../src/games/catalog.js';
import { readAnswer } from '../../../src/ui/plain/prompt.js';
import { narrate } from '../../../src/ui/words/index.js';
import { languageOf, makeVoice } from '../../../src/ui/words/voice.js';
import { gameWords, offers, SEATS, story, TABLES, turnWhere } from '../story.js';

const [en, pt] = [makeVoice('en', SEATS), makeVoice('pt', SEATS)];
const promptOf = ({ view, moves }, voice = en) => gameWords(view, voice).prompt(moves);

describe.each(TABLES)('$game for $players', (table) => {
  const reports = [1, 2].flatMap((seed) => [...story({ ...table, seed })].slice(0, 300));

  it('has a whole sentence for each event, in both languages', () => {
    for (const { event, view } of reports.filter(({ event }) => event.event !== 'turn' && event.event !== 'shuffle')) {
      for (const voice of [en, pt]) {
        expect(narrate(CATALOG, event, view(), voice)).toMatch(/^(?!.*(undefined|null|NaN|\[object))\p{Lu}.*[.!]$/u);
      }
    }
  });

  it('offers each legal move once, under a key and words that name no other', () => {
    const turns = reports.flatMap(({ event }) => (event.event === 'turn' ? event : [])).slice(0, 40);
    expect(turns.length).toBeGreaterThan(1);
    for (const turn of turns) {
      for (const voice of [en, pt]) {
        const prompt = promptOf(turn, voice);
        expect(new Set(prompt.choices.map(({ move }) => move))).toEqual(new Set(turn.moves));
        for (const { key, words, move } of prompt.choices) {
          for (const typed of [key, ...words]) expect(readAnswer(typed, prompt, voice)).toEqual(move);
          expect(['q', 'm', 'g', 'h', '?']).not.toContain(key);
        }
      }
    }
  });
});

it('picks Portuguese for any Portuguese locale, and English for the rest', () => {
  expect(['pt', 'PT-br', 'pt_BR.UTF-8', 'en_GB', 'fr', 'ptx'].map(languageOf).join()).toBe('pt,pt,pt,en,en,en');
});

it('says the stake, the cost of running and the order of play at a raise and at a mão de 11', () => {
  const table = { game: 'truco-mineiro', players: 4 };
  const raise = turnWhere(table, ({ view }) => view.question?.stake === 6 && view.playOrder[0] === 1).turn;
  expect(promptOf(raise).details).toEqual([
    'Accepted, it is worth 6 points. Running gives them 4 points.',
    'First to play: Bia. Last: Ana.',
  ]);
  const special = promptOf(turnWhere(table, ({ view }) => view.question?.about === 'special_hand').turn, pt);
  expect(special.question).toBe('Mão de 10: vai jogar?');
  expect(special.details[0]).toBe('Aceitando, vale 4 pontos. Correndo, eles ganham 2 pontos.');
});

it('does not take "truco" for a higher raise', () => {
  const { turn } = turnWhere({ game: 'truco-paulista', players: 2 }, (one) => one.view.question?.stake === 6);
  expect(offers('raise')(turn)).toBe(true);
  for (const typed of ['t', 'truco']) expect(readAnswer(typed, promptOf(turn), en)).toMatch(/not one of the choices/);
  expect(readAnswer(' NOVE! ', promptOf(turn), en)).toEqual({ type: 'raise', to: 9 });
});

it('says why a step on the board is refused', () => {
  const { turn } = turnWhere({ game: 'pandemic-chess', players: 2 });
  const prompt = promptOf(turn);
  const [from] = prompt.choices[0].key.split(' ');
  expect(readAnswer('h17 up', prompt, en)).toBe('No piece of yours stands there.');
  expect(readAnswer(`${from} a1`, prompt, en)).toBe('A piece takes one step, never diagonally.');
  expect(readAnswer(`${from} z40`, prompt, en)).toBe('That is off the board.');
});

it('lets no escape through in a name, a text or a reason', () => {
  const voice = makeVoice('en', [{ id: 0, name: '\x1b[2JAna\u202e' }]);
  const chat = narrate(
    CATALOG,
    { event: 'chat', seat: 0, to: null, text: 'a\x9b1mb\n', private: false },
    undefined,
    voice,
  );
  expect(chat).toBe('\ufffd[2JAna\ufffd: “a\ufffd1mb\ufffd”');
  expect(
    narrate(
      CATALOG,
      { event: 'cheating', seat: null, reason: '\x07', cause: { code: 'own_words', en: '\x07', pt: '\x07' } },
      undefined,
      voice,
    ),
  ).not.toContain('\x07');
});

it("shows a signal in its reader's language, and only in a whisper", () => {
  const signal = { event: 'chat', seat: 0, to: 2, text: '#nothing', private: true } as const;
  expect(narrate(CATALOG, signal, undefined, pt)).toBe('Ana para Caio, em segredo: “Não tenho nada”');
  expect(narrate(CATALOG, { ...signal, private: false }, undefined, en)).toBe('Ana to Caio: “#nothing”');
});
