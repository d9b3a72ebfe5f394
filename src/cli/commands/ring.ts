import type { CommandModule, InferredOptionTypes } from 'yargs';
import { BOT_FORMS } from '../../players/thinker/source.js';
import { flag, toggle } from '../flag-values.js';
import { GAME_FLAGS, PARTNER_FLAGS, SCREEN_FLAGS, SEAT, TRACE_FLAGS, WEB_FLAGS } from '../flags.js';

export const RING_FLAGS = {
  ...GAME_FLAGS,
  bot: { ...GAME_FLAGS.bot, describe: `The bots: ${BOT_FORMS} (default: search, or heuristic if all are bots)` },
  seat: flag(SEAT, 'Your seat, by id or name (default: the first)', String),
  bots: toggle(SEAT, 'Bots play every seat, as they do when there is no terminal'),
  ...PARTNER_FLAGS,
  ...SCREEN_FLAGS,
  ...WEB_FLAGS,
  ...TRACE_FLAGS,
};

export default {
  command: 'ring',
  describe: 'Start a process for every seat of the config: you against bots',
  builder: (yargs) =>
    yargs
      .options(RING_FLAGS)
      .example('$0 ring', 'play the first seat')
      .example('$0 ring --web', 'play it in a browser')
      .example('$0 ring --bots --pace 100', 'watch bots play a whole game')
      .example('$0 ring --rule lives=2 --trace', 'a short game, with every frame of your node'),
  async handler(flags) {
    const { launchRing } = await import('../launcher.js');
    process.exitCode = await launchRing(flags);
  },
} satisfies CommandModule<object, InferredOptionTypes<typeof RING_FLAGS>>;
