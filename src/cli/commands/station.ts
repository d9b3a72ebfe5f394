import { DIALECT_FLAGS, GAME_RING, seconds, TEXT_RING } from '../flags/classroom.js';
import { NODE_FLAGS, readBot, SCREEN_FLAGS, WEB_FLAGS } from '../flags/shared.js';
import { chance, flag, listenAddress, nonEmpty, toggle, wholeNumber } from '../flags/values.js';
import { command } from './command.js';

const MACHINE = 'This machine:';
const { dialect } = DIALECT_FLAGS;
const { bot, pace, seed, 'turn-timeout': turnTimeout } = NODE_FLAGS;

const STATION_FLAGS = {
  ...DIALECT_FLAGS,
  dialect: { ...dialect, describe: `${dialect.describe} (default: 7777)` },
  port: flag(
    MACHINE,
    "The UDP port to listen on (default: the successor's, or the seat's)",
    wholeNumber('port', 1, 65_535),
  ),
  bind: flag(MACHINE, 'The address to listen on; with discovery, the one to announce', listenAddress('bind')),
  seed: { ...seed, group: MACHINE, describe: 'Repeatable errors, deals and bots' },
  errors: flag(TEXT_RING, 'The share of texts to damage on purpose, such as 0.2 or 20%', chance('errors')),
  'token-timeout': flag(
    TEXT_RING,
    'Seconds until a token or a frame counts as lost (default: 10 holds, at least 5)',
    seconds('token-timeout', 0.01),
  ),
  'least-time': flag(
    TEXT_RING,
    'The maker removes a token that is back sooner (default: half the shortest lap)',
    seconds('least-time', 0),
  ),
  seat: flag(GAME_RING, "An id or a name (default: the one at this machine's address)", nonEmpty('seat')),
  bot: { ...bot, group: GAME_RING },
  pace: { ...pace, group: GAME_RING },
  'turn-timeout': { ...turnTimeout, group: GAME_RING },
  web: { ...WEB_FLAGS.web, group: GAME_RING },
  'web-host': { ...WEB_FLAGS['web-host'], group: GAME_RING },
  trace: toggle(GAME_RING, 'Every datagram in and out, on standard error'),
  ...SCREEN_FLAGS,
};

export default command({
  usage: 'station <config>',
  describe: "Join a classroom ring, beside students' own programs",
  flags: STATION_FLAGS,
  builder: (yargs) =>
    yargs
      .positional('config', { type: 'string', demandOption: true, describe: 'Four or five lines, or a config.json' })
      .example('$0 station config.txt --dialect 2000', 'a known-good neighbour on the text ring')
      .example('$0 station config.txt --port 6001', 'one of several on this machine')
      .example('$0 station config.json --dialect fodinha --seat 0', 'play fodinha on the game ring'),
  async run(flags) {
    const { runStation } = await import('../../tools/classroom/station/index.js');
    return runStation({ ...flags, bot: flags.bot === undefined ? undefined : readBot(flags.bot) });
  },
});
