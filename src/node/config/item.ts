import type { Phrase } from '../../core/language.js';
import { fold } from './spelling.js';

export type Scalar = string | number | boolean | null;

/** A value as the user wrote it, with the place to name in an error: a line of the file, or a flag. */
export type Item =
  | { kind: 'scalar'; place: Phrase; value: Scalar; text: string }
  | { kind: 'list'; place: Phrase; items: Item[] }
  | Group;

/** An object's fields in the order written, repeats included. */
export interface Group {
  kind: 'group';
  place: Phrase;
  fields: Field[];
}

export interface Field {
  key: string;
  place: Phrase;
  item: Item;
}

export const group = (place: Phrase, fields: Field[] = []): Group => ({ kind: 'group', place, fields });

export const scalar = (place: Phrase, value: Scalar): Item => ({ kind: 'scalar', place, value, text: String(value) });

export const field = (key: string, item: Item): Field => ({ key, place: item.place, item });

/** How people write "not set". */
export const isBlank = (item: Item): boolean =>
  item.kind === 'scalar' && (item.value === null || item.text.trim() === '');

export function childOf(parent: Item | undefined, step: PropertyKey): Item | undefined {
  if (parent?.kind === 'list') return parent.items[Number(step)];
  if (parent?.kind !== 'group') return undefined;
  return parent.fields.find(({ key }) => fold(key) === fold(String(step)))?.item;
}

/** The place of the value at `path`, or of the nearest thing round it that was written. */
export function placeOf(item: Item, ...[step, ...rest]: readonly PropertyKey[]): Phrase {
  const child = step === undefined ? undefined : childOf(item, step);
  return child ? placeOf(child, ...rest) : item.place;
}

/** `parent` with `added` in place of any field of that name. */
export const withField = (parent: Group, added: Field): Group =>
  group(parent.place, [...parent.fields.filter(({ key }) => fold(key) !== fold(added.key)), added]);
