/** Between a command line and its flags, where yargs does not reach. */

import type { Options } from 'yargs';
import { UsageError } from '../../hosting/process/failure.js';

const YES = /^(true|yes|on|1)$/i;
const NO = /^(false|no|off|0|)$/i;
/** yargs adds these to every command. */
const BUILT_IN = { help: { type: 'boolean' }, version: { type: 'boolean' } };

/** yargs takes `--stateDir` for `--state-dir`. */
const dashed = (name: string): string => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/**
 * Left alone, yargs reads `--json=ANYTHING` but `true` as false, and gives any flag the value false after `--no-`.
 * This spells the first as `true` or `false`, and refuses whatever has no clear meaning.
 */
export function settleSwitches(args: readonly string[], own: Readonly<Record<string, Options>>): string[] {
  const flags = new Map<string, { type?: string | undefined; negatable?: boolean }>(
    Object.entries({ ...BUILT_IN, ...own }),
  );
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const settle = (arg: string): string => {
    const [, no, name = '', value] = /^--(no-)?([^=]+)(?:=(.*))?$/s.exec(arg) ?? [];
    const flag = flags.get(dashed(name));
    if (no && flag?.type !== 'boolean' && !flag?.negatable) {
      const cure = flag ? `--${name} takes a value: give one, or leave it out.` : 'Add --help to see what is accepted.';
      throw new UsageError(`There is no --no-${name}. ${cure}`);
    }
    if (no || value === undefined || flag?.type !== 'boolean') return arg;
    if (YES.test(value) || NO.test(value)) return `--${name}=${YES.test(value)}`;
    throw new UsageError(`--${name} must be true, false or given no value, not ${JSON.stringify(value.slice(0, 60))}.`);
  };
  return [...args.slice(0, end).map(settle), ...args.slice(end)];
}

/** Middleware for switches that have conflicts: to yargs, one that is turned off would conflict too. */
export function forgetIfOff(...names: string[]): (flags: Record<string, unknown>) => void {
  return (flags) => {
    for (const name of names) if (flags[name] === false) flags[name] = undefined;
  };
}

/** Parsed flags as a command line again. */
export function asArguments(values: Readonly<Record<string, unknown>>, wanted: object): string[] {
  const write = (name: string, value: unknown): string =>
    typeof value === 'boolean' ? `--${value ? '' : 'no-'}${name}` : `--${name}=${value}`;
  return Object.keys(wanted).flatMap((name) => [values[name] ?? []].flat().map((value) => write(name, value)));
}
