import { z } from 'zod';
import { joined, listed, type Phrase, type Texts } from '../../core/language.js';
import { quote, refuse } from './error.js';
import { childOf, type Field, type Group, type Item, isBlank, placeOf } from './item.js';
import { allows, choicesOf, coerce, expectation, isAmbiguousNumber, type Shape } from './scalars.js';
import { didYouMean, fold } from './spelling.js';

export const shapeOf = (schema: z.ZodType): Shape => z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });

/**
 * Reads what the user wrote as a value of `schema`, forgiving letter case, spaces and types written as text.
 * `title` names the whole in errors, and `advice` is added to their cure.
 */
export function read<Value>(item: Item, schema: z.ZodType<Value>, title: Phrase, advice: Phrase = ''): Value {
  const shape = shapeOf(schema);
  const result = schema.safeParse(tidy(item, shape, title, advice));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.path ?? [];
  const place = placeOf(item, ...path);
  const subject = subjectOf(path.at(-1)) ?? title;
  if (issue?.code === 'custom') {
    refuse(place, joined([subject, `: ${issue.message}. `, { en: 'Change it.', pt: 'Mude esse valor.' }, advice]));
  }
  const wanted = path.reduce(innerShape, shape);
  const fault = complaint(path.reduce<Item | undefined>(childOf, item), wanted);
  const cure = joined([{ en: 'It must be ', pt: 'Deve ser ' }, expectation(wanted), '.']);
  return refuse(place, joined([subject, ' ', fault, ' ', cure, advice]));
}

function subjectOf(step: PropertyKey | undefined): Phrase | undefined {
  if (typeof step === 'number') return { en: `entry ${step + 1}`, pt: `o item ${step + 1}` };
  return step === undefined ? undefined : quote(String(step));
}

function complaint(found: Item | undefined, wanted: Shape): Texts {
  if (!found) return { en: 'is missing. Add it.', pt: 'está faltando. Acrescente essa chave.' };
  if (isBlank(found)) return { en: 'is empty.', pt: 'está em branco.' };
  if (found.kind === 'list')
    return { en: `is a list of ${found.items.length}.`, pt: `é uma lista de ${found.items.length}.` };
  if (found.kind === 'group') return { en: 'is an object.', pt: 'é um objeto.' };
  if (wanted.writeOnly) return { en: 'is too long.', pt: 'passa do tamanho máximo.' };
  const shown = typeof found.value === 'string' ? quote(found.text) : quote(found.text).slice(1, -1);
  if (isAmbiguousNumber(found.text)) {
    return {
      en: `is ${shown}, which reads two ways. Leave out thousands separators.`,
      pt: `é ${shown}, que pode ser lido de dois jeitos. Tire o separador de milhar.`,
    };
  }
  const guess = didYouMean(found.text, choicesOf(wanted).map(String));
  return joined([{ en: 'cannot be ', pt: 'não pode ser ' }, shown, '.', guess]);
}

function innerShape(shape: Shape, step: PropertyKey): Shape {
  const inner = typeof step === 'number' ? shape.items : shape.properties?.[String(step)];
  return typeof inner === 'object' && !Array.isArray(inner) ? inner : {};
}

const AN_ENTRY_OF = { en: 'an entry of ', pt: 'um item de ' };

function tidy(item: Item, shape: Shape, title: Phrase, advice: Phrase): unknown {
  switch (item.kind) {
    case 'scalar':
      // A blank secret is refused: skipping it would quietly leave the table open.
      if (isBlank(item)) return shape.writeOnly ? '' : allows(shape, 'null') ? null : undefined;
      return coerce(item.value, item.text, shape);
    case 'list':
      if (shape.type !== 'array') return [];
      return item.items.map((entry, at) => tidy(entry, innerShape(shape, at), joined([AN_ENTRY_OF, title]), advice));
    case 'group':
      return shape.properties ? tidyGroup(item, shape, title, advice) : {};
  }
}

function tidyGroup({ fields }: Group, shape: Shape, title: Phrase, advice: Phrase): Record<string, unknown> {
  const keys = Object.keys(shape.properties ?? {});
  const seen = new Map<string, Field>();
  const tidied: Record<string, unknown> = {};
  for (const field of fields) {
    const key = keys.find((known) => fold(known) === fold(field.key));
    if (key === undefined) {
      const fault = joined([quote(field.key), { en: ' is not a key of ', pt: ' não é uma chave válida para ' }, title]);
      const cure =
        keys.length > 0 ? joined([' Use ', listed(keys, 'or'), '.']) : { en: ' It has none.', pt: ' Não há nenhuma.' };
      refuse(field.place, joined([fault, '.', didYouMean(field.key, keys), cure, advice]));
    }
    const value = tidy(field.item, innerShape(shape, key), quote(key), advice);
    const earlier = seen.get(key);
    if (earlier && (field.item.kind !== 'scalar' || earlier.item.kind !== 'scalar' || value !== tidied[key])) {
      const first = joined([earlier.place]);
      refuse(field.place, {
        en: `${quote(key)} is given twice (first at ${first.en}). Keep only one.`,
        pt: `${quote(key)} aparece duas vezes (a primeira em ${first.pt}). Deixe só uma.`,
      });
    }
    seen.set(key, field);
    if (value !== undefined) tidied[key] = value;
  }
  return tidied;
}
