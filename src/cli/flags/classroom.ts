/** The flags of the classroom rings, which `station`, `check` and `lab` share. */

import type { Argv } from 'yargs';
import { DIALECTS } from '../../tools/classroom/text/dialect.js';
import { flag, nonEmpty, numberIn, oneOf, wholeNumber } from './values.js';

const RING = 'The classroom ring:';
export const TEXT_RING = 'The text ring:';
export const GAME_RING = 'The game ring (--dialect fodinha):';
const NAMES = DIALECTS.map(({ name }) => name);

export const DIALECT_FLAGS = {
  dialect: flag(RING, `${NAMES.join(', ')}; or fodinha, the game ring`, oneOf('dialect', [...NAMES, 'fodinha'])),
  token: flag(RING, 'Another token, such as 9000', nonEmpty('token')),
  frame: flag(RING, "Another frame, such as '7777:{status};{from};{to};{crc};{text}'", nonEmpty('frame')),
  statuses: flag(RING, 'Other statuses, as UNREAD,GOOD,DAMAGED', nonEmpty('statuses')),
  everyone: flag(RING, 'Another name for everybody', nonEmpty('everyone')),
};

export const LAB_RING_FLAGS = {
  ...DIALECT_FLAGS,
  seat: flag(RING, "With --attach --config, on the game ring: the student's seat", nonEmpty('seat')),
  'station-port': flag(
    RING,
    "On the text ring: the port of the student's station, if it is fixed",
    wholeNumber('station-port', 1, 65_535),
  ),
};

export const isClassroom = (flags: Record<string, unknown>): boolean =>
  commandIn(flags).length > 0 || Object.keys(LAB_RING_FLAGS).some((name) => flags[name] !== undefined);

export const seconds = (name: string, least: number): ((text: string) => number) => numberIn(name, least, 3600);

/** Keeps the words after `--` apart, and as they were typed: yargs would turn `007` into 7. */
export function takingCommand<Flags>(yargs: Argv<Flags>): Argv<Flags> {
  return yargs.parserConfiguration({
    'greedy-arrays': false,
    'dot-notation': false,
    'populate--': true,
    'parse-positional-numbers': false,
  });
}

export const commandIn = (flags: Record<string, unknown>): string[] => [flags['--'] ?? []].flat().map(String);
