/** Kinds of flag values. Each is checked as it is parsed, and where a flag is repeated the last one counts. */

import { isIP } from 'node:net';
import type { Bind } from '../../node/index.js';

type Given = string | false | (string | false)[];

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

/** `flag`, whose value may be left out: `parse` is then given an empty text. */
export function bareFlag<Value>(group: string, describe: string, parse: (text: string) => Value): Flag<Value> {
  return { ...flag(group, describe, parse), requiresArg: false };
}

/** `flag`, with a `--no-` form whose value is false. */
export function negatable<Value>({ coerce, ...flag }: Flag<Value>): Flag<Value | false> & { negatable: true } {
  return { ...flag, negatable: true, coerce: (given) => [given].flat().at(-1) !== false && coerce(given) };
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

const numberOf = (text: string): number => (text.trim() === '' ? Number.NaN : Number(text));

export function numberIn(name: string, least: number, most: number): (text: string) => number {
  return (text) => {
    const value = numberOf(text);
    return value >= least && value <= most ? value : refuseValue(name, text, `a number from ${least} to ${most}`);
  };
}

export function wholeNumber(name: string, least = -Infinity, most = Infinity): (text: string) => number {
  const range = most === Infinity ? '' : ` from ${least} to ${most}`;
  return (text) => {
    const value = numberOf(text);
    const sound = Number.isSafeInteger(value) && value >= least && value <= most;
    return sound ? value : refuseValue(name, text, `a whole number${range}`);
  };
}

/** `0.05` or `5%`. */
export function chance(name: string): (text: string) => number {
  return (text) => {
    const [, digits, percent] = /^(\d*\.?\d+)(%?)$/.exec(text) ?? [];
    const value = Number(digits) / (percent ? 100 : 1);
    return value <= 1 ? value : refuseValue(name, text, 'a chance from 0 to 1, such as 0.05 or 5%');
  };
}

export function oneOf<const Name extends string>(name: string, options: readonly Name[]): (text: string) => Name {
  return (text) => options.find((option) => option === text) ?? refuseValue(name, text, `one of ${options.join(', ')}`);
}

const isListenAddress = (text: string): boolean => isIP(text) !== 0 || text === 'localhost';

export function listenAddress(name: string): (text: string) => string {
  return (text) => (isListenAddress(text) ? text : refuseValue(name, text, 'an IP address, such as 0.0.0.0'));
}

export function parseBind(text: string): Bind {
  const place = readPlace(text);
  if (place && place.port !== 0) return place;
  return refuseValue('bind', text, 'an IP address, a port or both, such as 0.0.0.0, :20001 or [::]:20001');
}

/** ADDRESS, ADDRESS:PORT or :PORT, where the address is an IP address or `localhost`. */
export function readPlace(text: string): Bind | undefined {
  if (isIP(text)) return { addr: text };
  const [, bracketed, bare, digits] = /^(?:\[(.+)\]|([^:]*))(?::(\d+))?$/.exec(text) ?? [];
  const addr = bracketed ?? (bare || undefined);
  const port = digits === undefined ? undefined : Number(digits);
  const sound = addr === undefined ? port !== undefined : isListenAddress(addr);
  return sound && (port ?? 0) <= 65_535 ? { addr, port } : undefined;
}
