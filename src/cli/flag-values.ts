/** Kinds of flag values. Each is checked as it is parsed, and where a flag is repeated the last one counts. */

import { isIP } from 'node:net';

type Given = string | string[];

export interface Flag<Value> {
  type: 'string';
  requiresArg: boolean;
  describe: string;
  group: string;
  coerce(given: Given): Value;
}

export function flag<Value>(group: string, describe: string, parse: (text: string) => Value): Flag<Value> {
  const coerce = (given: Given): Value => parse(String([given].flat().at(-1)));
  return { type: 'string', requiresArg: true, describe, group, coerce };
}

export function repeatable(group: string, describe: string): Flag<string[]> {
  return { type: 'string', requiresArg: true, describe, group, coerce: (given) => [given].flat().map(String) };
}

export function toggle(group: string, describe: string): { type: 'boolean'; describe: string; group: string } {
  return { type: 'boolean', describe, group };
}

export function refuseValue(name: string, text: string, expected: string): never {
  throw new Error(`--${name} must be ${expected}, not ${JSON.stringify(text.slice(0, 60))}`);
}

export function nonEmpty(name: string): (text: string) => string {
  return (text) => text || refuseValue(name, text, 'given a value');
}

export function numberIn(name: string, least: number, most: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? Number.NaN : Number(text);
    return value >= least && value <= most ? value : refuseValue(name, text, `a number from ${least} to ${most}`);
  };
}

export function wholeNumber(name: string): (text: string) => number {
  return (text) => (/^-?\d{1,15}$/.test(text) ? Number(text) : refuseValue(name, text, 'a whole number'));
}

/** `0.05` or `5%`. */
export function chance(name: string): (text: string) => number {
  return (text) => {
    const [, digits, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
    const value = Number(digits) / (percent ? 100 : 1);
    return value <= 1 ? value : refuseValue(name, text, 'a chance from 0 to 1, such as 0.05 or 5%');
  };
}

export function oneOf<Name extends string>(name: string, options: readonly Name[]): (text: string) => Name {
  return (text) => options.find((option) => option === text) ?? refuseValue(name, text, `one of ${options.join(', ')}`);
}

export function listenAddress(name: string): (text: string) => string {
  return (text) =>
    isIP(text) || text === 'localhost' ? text : refuseValue(name, text, 'an IP address, such as 0.0.0.0');
}
