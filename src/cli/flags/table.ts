/** The flags of `anel host` and `anel join`. */

import { GAME_FLAGS, GAMES_FLAGS, NODE_FLAGS, readBot, SCREEN_FLAGS, SEAT, TRACE_FLAGS, WEB_FLAGS } from './shared.js';
import { flag } from './values.js';

export const SITTING_FLAGS = {
  name: flag(SEAT, 'Your name at the table (default: your login)', String),
  bot: { ...GAME_FLAGS.bot, coerce: (given: string) => readBot(GAME_FLAGS.bot.coerce(given)) },
  pace: GAME_FLAGS.pace,
  seed: GAME_FLAGS.seed,
  'turn-timeout': GAME_FLAGS['turn-timeout'],
  ...GAMES_FLAGS,
  new: { ...NODE_FLAGS.new, describe: 'Do not come back to the table that this command was at before' },
  'state-dir': GAME_FLAGS['state-dir'],
  grace: GAME_FLAGS.grace,
  timing: GAME_FLAGS.timing,
  bind: {
    ...NODE_FLAGS.bind,
    describe: 'Listen on ADDRESS, ADDRESS:PORT or :PORT (default: all, UDP port 20000 if free)',
  },
  ...SCREEN_FLAGS,
  ...WEB_FLAGS,
  ...TRACE_FLAGS,
  log: GAME_FLAGS.log,
  quiet: NODE_FLAGS.quiet,
};
