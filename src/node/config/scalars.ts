import type { z } from 'zod';
import { joined, listed, type Phrase, type Texts } from '../../core/language.js';
import type { Scalar } from './item.js';
import { fold } from './spelling.js';

/** The JSON Schema of one setting. It says how to read loose text, and what to ask for when that fails. */
export type Shape = z.core.JSONSchema.JSONSchema;

const YES = ['true', 'yes', 'on', '1', 'sim', 'verdadeiro'];
const NO = ['false', 'no', 'off', '0', 'nao', 'falso'];
const NOTHING = ['null', 'none'];

function alternatives(shape: Shape): Shape[] {
  if (Array.isArray(shape.type)) return shape.type.map((type) => ({ ...shape, type }));
  return (shape.anyOf ?? shape.oneOf)?.flatMap(alternatives) ?? [shape];
}

export const allows = (shape: Shape, type: string): boolean => alternatives(shape).some((one) => one.type === type);

/** The values that `shape` lists one by one. */
export const choicesOf = (shape: Shape): Scalar[] =>
  alternatives(shape).flatMap((one) => one.enum ?? (one.const === undefined ? [] : [one.const]));

/** `value`, written as `text`, as the type that `shape` wants. What cannot be read so is left for zod to refuse. */
export function coerce(value: Scalar, text: string, shape: Shape): Scalar {
  const trimmed = text.trim().normalize('NFC');
  const word = /^[\p{Pd}\d]/u.test(trimmed) ? trimmed : fold(trimmed);
  const choices = choicesOf(shape);
  // A program's own game may differ from another by a hyphen alone.
  if (choices.includes(trimmed)) return trimmed;
  const choice = choices.find((one) => (typeof one === 'string' ? fold(one) : String(one)) === word);
  if (choice !== undefined) return choice;
  if (typeof value === 'number' && allows(shape, 'number')) return value;
  if ((allows(shape, 'number') || allows(shape, 'integer')) && isPlainNumber(trimmed)) {
    return Number(trimmed.replace(',', '.'));
  }
  if (allows(shape, 'boolean') && [...YES, ...NO].includes(word)) return YES.includes(word);
  if (allows(shape, 'null') && NOTHING.includes(word)) return null;
  return trimmed;
}

/** 20.000 is twenty in London and twenty thousand in Curitiba. */
export const isAmbiguousNumber = (text: string): boolean => /^[1-9]\d{0,2}[.,]\d{3}$/.test(text.trim());

const isPlainNumber = (text: string): boolean =>
  /^[+-]?(\d+([.,]\d+)?|\.\d+)(e[+-]?\d+)?$/i.test(text) && !isAmbiguousNumber(text);

/** What `shape` accepts, in words. */
export function expectation(shape: Shape): Texts {
  return listed(alternatives(shape).flatMap(describe), 'or');
}

function describe(shape: Shape): Phrase[] {
  const choices = choicesOf(shape);
  if (choices.length > 0) return choices.map((choice) => JSON.stringify(choice));
  if (shape.type === 'boolean') return ['true', 'false'];
  if (shape.type === 'null') return ['null'];
  if (shape.type === 'integer') return [joined([{ en: 'a whole number', pt: 'um número inteiro' }, range(shape)])];
  if (shape.type === 'number') return [joined([{ en: 'a number', pt: 'um número' }, range(shape)])];
  if (shape.type === 'object') return [{ en: 'an object in { }', pt: 'um objeto entre { }' }];
  const { minItems, maxItems, minLength = 1, maxLength } = shape;
  if (shape.type === 'array') {
    return [
      {
        en: `a list of ${minItems} to ${maxItems} entries in [ ]`,
        pt: `uma lista de ${minItems} a ${maxItems} itens entre [ ]`,
      },
    ];
  }
  if (!maxLength) return [{ en: 'text', pt: 'um texto' }];
  return [
    { en: `text of ${minLength} to ${maxLength} characters`, pt: `um texto de ${minLength} a ${maxLength} caracteres` },
  ];
}

function range({ minimum: least, exclusiveMinimum: floor, maximum: most }: Shape): Phrase {
  const isBound = (bound: unknown): boolean => typeof bound === 'number' && Math.abs(bound) < Number.MAX_SAFE_INTEGER;
  if (isBound(least) && isBound(most)) return { en: ` from ${least} to ${most}`, pt: ` de ${least} a ${most}` };
  if (isBound(least)) return { en: ` from ${least} up`, pt: ` a partir de ${least}` };
  const above = isBound(floor) ? { en: ` above ${floor}`, pt: ` maior que ${floor}` } : '';
  return isBound(most) ? joined([above, { en: ` up to ${most}`, pt: ` até ${most}` }]) : above;
}
