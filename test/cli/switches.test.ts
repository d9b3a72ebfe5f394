import { expect, test } from 'vitest';
import yargs from 'yargs';
import { COMMANDS } from '../../src/cli/commands/index.js';
import { asArguments, settleSwitches } from '../../src/cli/flags/arguments.js';
import { NODE_FLAGS } from '../../src/cli/flags/shared.js';

const ALL = COMMANDS.flatMap(({ name: command, flags }) =>
  Object.entries(flags).map(([name, flag]) => ({ command, name, flags, isSwitch: flag.type === 'boolean' })),
);
const SWITCHES = ALL.filter(({ isSwitch }) => isSwitch);
const parse = (flags, ...args: string[]) => yargs(settleSwitches(args, flags)).options(flags).fail(false).parseSync();

test.each(SWITCHES)('$command --$name reads a value that has one meaning, and refuses any other', ({ name, flags }) => {
  const own = { [name]: flags[name] };
  const read = (values: string[]) => values.map((value) => parse(own, `--${name}=${value}`)[name]);
  expect(read(['1', 'true', 'Yes', 'on'])).toEqual([true, true, true, true]);
  expect(read(['0', 'false', 'NO', 'off', ''])).toEqual([false, false, false, false, false]);
  expect(parse(own, `--${name}`, `--no-${name}`)[name]).toBe(false);
  expect(() => read(['2'])).toThrow(`--${name} must be true, false or given no value, not "2".`);
});

test('no flag that takes a value has a --no- form, but --log', () => {
  const valued = ALL.filter(({ isSwitch, name }) => !isSwitch && name !== 'log');
  expect(valued.length).toBeGreaterThan(100);
  for (const { name, flags } of valued) {
    expect(() => settleSwitches([`--no-${name}`], flags)).toThrow(`There is no --no-${name}. --${name} takes a value`);
  }
  expect(() => settleSwitches(['--no-stateDir'], NODE_FLAGS)).toThrow('takes a value');
  expect(() => settleSwitches(['--no-file'], {})).toThrow('There is no --no-file.');
});

test('of --log and --no-log the last one counts, and a launcher hands it on', () => {
  expect(parse(NODE_FLAGS, '--no-log', '--log', 'false').log).toBe('false');
  const flags = parse(NODE_FLAGS, '--log=a.log', '--no-log', '--json=0');
  expect(asArguments(flags, NODE_FLAGS)).toEqual(['--no-log', '--no-json']);
});

test('values, and whatever follows a bare --, are left as they are', () => {
  const args = ['--rule', 'json=1', '--seat=1', '--', '--no-file', '--json=2'];
  expect(settleSwitches(args, NODE_FLAGS)).toEqual(args);
});
