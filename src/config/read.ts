import { z } from 'zod';
import { either, quote, refuse } from './error.js';
import { childOf, type Field, type Group, type Item, isBlank, placeOf } from './item.js';
import { allows, choicesOf, coerce, expectation, isAmbiguousNumber, type Shape } from './scalars.js';
import { didYouMean, fold } from './spelling.js';

export const shapeOf = (schema: z.ZodType): Shape => z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });

/**
 * Reads what the user wrote as a value of `schema`, forgiving letter case, spaces and types written as text.
 * `title` names the whole in errors, and `advice` is added to their cure.
 */
export function read<Value>(item: Item, schema: z.ZodType<Value>, title: string, advice = ''): Value {
  const shape = shapeOf(schema);
  const result = schema.safeParse(tidy(item, shape, title, advice));
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const path = issue?.path ?? [];
  const place = placeOf(item, ...path);
  const last = path.at(-1) ?? title;
  const subject = path.length === 0 ? title : typeof last === 'number' ? `entry ${last + 1}` : quote(String(last));
  if (issue?.code === 'custom') refuse(place, `${subject}: ${issue.message}`, `Change it.${advice}`);
  const wanted = path.reduce(innerShape, shape);
  const [fault, hint] = complaint(path.reduce<Item | undefined>(childOf, item), wanted);
  return refuse(place, `${subject} ${fault}`, `${hint}It must be ${expectation(wanted)}.${advice}`);
}

function complaint(found: Item | undefined, wanted: Shape): [fault: string, hint: string] {
  if (!found) return ['is missing', 'Add it. '];
  if (isBlank(found)) return ['is empty', ''];
  if (found.kind === 'list') return [`is a list of ${found.items.length}`, ''];
  if (found.kind === 'group') return ['is an object', ''];
  if (wanted.writeOnly) return ['is too long', ''];
  const shown = typeof found.value === 'string' ? quote(found.text) : quote(found.text).slice(1, -1);
  if (isAmbiguousNumber(found.text)) return [`is ${shown}, which reads two ways`, 'Leave out thousands separators. '];
  return [`cannot be ${shown}`, didYouMean(found.text, choicesOf(wanted).map(String))];
}

function innerShape(shape: Shape, step: PropertyKey): Shape {
  const inner = typeof step === 'number' ? shape.items : shape.properties?.[String(step)];
  return typeof inner === 'object' && !Array.isArray(inner) ? inner : {};
}

function tidy(item: Item, shape: Shape, title: string, advice: string): unknown {
  switch (item.kind) {
    case 'scalar':
      // A blank secret is refused: skipping it would quietly leave the table open.
      if (isBlank(item)) return shape.writeOnly ? '' : allows(shape, 'null') ? null : undefined;
      return coerce(item.value, item.text, shape);
    case 'list':
      if (shape.type !== 'array') return [];
      return item.items.map((entry, at) => tidy(entry, innerShape(shape, at), `an entry of ${title}`, advice));
    case 'group':
      return shape.properties ? tidyGroup(item, shape, title, advice) : {};
  }
}

function tidyGroup({ fields }: Group, shape: Shape, title: string, advice: string): Record<string, unknown> {
  const keys = Object.keys(shape.properties ?? {});
  const seen = new Map<string, Field>();
  const tidied: Record<string, unknown> = {};
  for (const field of fields) {
    const key = keys.find((known) => fold(known) === fold(field.key));
    if (key === undefined) {
      const known = keys.length > 0 ? `Use ${either(keys)}.` : 'It has none.';
      refuse(field.place, `${quote(field.key)} is not a key of ${title}`, didYouMean(field.key, keys) + known + advice);
    }
    const value = tidy(field.item, innerShape(shape, key), quote(key), advice);
    const earlier = seen.get(key);
    if (earlier && (field.item.kind !== 'scalar' || earlier.item.kind !== 'scalar' || value !== tidied[key])) {
      refuse(field.place, `${quote(key)} is given twice (first at ${earlier.place})`, 'Keep only one.');
    }
    seen.set(key, field);
    if (value !== undefined) tidied[key] = value;
  }
  return tidied;
}
