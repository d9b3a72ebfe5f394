import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { differences } from '../../src/core/peer/differences.js';
import { Outbox } from '../../src/core/peer/outbox.js';
import { explain, inOwnWords, isReason, stated } from '../../src/core/reasons.js';
import { CATALOG } from '../../src/games/catalog.js';
import { narrate } from '../../src/ui/words/index.js';
import { makeVoice } from '../../src/ui/words/voice.js';
import { tempDir } from '../e2e/harness.js';
import { SEATS } from '../ui/story.js';

const pt = makeVoice('pt', SEATS);
const ours = { game: 'fodinha', rules: { lives: 5 }, dealing: 'fair', seats: SEATS.slice(0, 2), dealer: 0 } as const;

it('gives each refusal of a message in both languages', () => {
  const outbox = new Outbox(0, { roster: { nodes: [0, 1] } }, () => {});
  const said = [' ', 'a'.repeat(201), ...'123456789'].map((text) => outbox.add(text, null, false));
  const refusals = [...said, outbox.add('oi', 0, true)].filter((refusal) => refusal !== undefined);
  expect(refusals.map(explain)).toEqual([
    { en: 'There is nothing to say.', pt: 'Não há nada para dizer.' },
    { en: 'A message has at most 200 characters.', pt: 'Uma mensagem tem no máximo 200 caracteres.' },
    { en: '8 messages are still waiting to go round.', pt: 'Há 8 mensagens esperando para dar a volta no anel.' },
    { en: 'There is no such other seat.', pt: 'Não existe esse outro lugar.' },
  ]);
});

it('tells a difference of settings and an accusation in Portuguese', () => {
  const causes = differences(ours, { ...ours, rules: { lives: 3, cards: 2 } }, 0, 1);
  expect(narrate(CATALOG, { event: 'disagreement', seat: 1, differences: [], causes }, undefined, pt)).toBe(
    'Bia tem outra configuração: rules.lives: 5 aqui, 3 lá; rules.cards: nenhum aqui, 2 lá; ' +
      'este endereço: lugar 0 aqui, lugar 1 lá.',
  );
  expect(narrate(CATALOG, { event: 'cheating', seat: 1, ...stated({ code: 'forged_entry' }) }, undefined, pt)).toBe(
    'O jogo foi interrompido por trapaça de Bia: repassou uma entrada forjada.',
  );
});

it("keeps another node's control characters out of a difference, and takes no rule for a method", () => {
  expect(differences(ours, { ...ours, rules: { lives: 5, 'a\nb': 'c\x1bd', toString: 1 } }, 0, 0)).toEqual([
    { code: 'setting_differs', key: 'rules.a b', here: null, there: 'c d' },
    { code: 'setting_differs', key: 'rules.toString', here: null, there: 1 },
  ]);
});

it("leaves the plain reason of a program's own game as it is", () => {
  expect(explain(inOwnWords('hid an ace $1'))).toEqual({ en: 'hid an ace $1', pt: 'hid an ace $1' });
});

it('takes from a socket only what it can explain', () => {
  const odd = [
    null,
    'no_game',
    {},
    { code: 'new' },
    { code: 'toString' },
    { code: 'false_key', deal: { toString: 1 } },
  ];
  expect(odd.filter(isReason)).toEqual([]);
  expect(isReason({ code: 'false_key', deal: 2 })).toBe(true);
});

it('does not compile a missing translation, an unknown code or a missing field', () => {
  const dir = tempDir();
  const source = (name: string) => readFileSync(new URL(`../../src/core/${name}`, import.meta.url), 'utf8');
  const use = (reason: string) => `import { explain } from './reasons.js';\nexplain(${reason});`;
  const files = {
    'language.ts': source('language.ts'),
    'reasons.ts': source('reasons.ts'),
    'sound.ts': use("{ code: 'false_key', deal: 1 }"),
    'untranslated.ts': source('reasons.ts').replace(", pt: 'jogou fora da vez'", ''),
    'unknown-code.ts': use("{ code: 'hid_an_ace' }"),
    'missing-field.ts': use("{ code: 'false_key' }"),
    'tsconfig.json': JSON.stringify({ compilerOptions: { strict: true, noEmit: true, lib: ['ES2023'], types: [] } }),
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  const tsc = join(import.meta.dirname, '../../node_modules/.bin/tsc');
  const { stdout } = spawnSync(tsc, ['--pretty', 'false'], { cwd: dir, encoding: 'utf8' });
  expect(new Set(stdout.match(/^[\w.-]+(?=\()/gm))).toEqual(
    new Set(['untranslated.ts', 'unknown-code.ts', 'missing-field.ts']),
  );
  expect(stdout).toMatch(/Property 'pt' is missing/);
});
