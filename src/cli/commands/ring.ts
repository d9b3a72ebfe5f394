import { BOT_FORMS } from '../../bots/outside/source.js';
import { asArguments } from '../flags/arguments.js';
import { CAPTURE_FLAGS, MESSAGE_FLAGS, wantsMessages } from '../flags/messages.js';
import { GAME_FLAGS, PARTNER_FLAGS, SCREEN_FLAGS, SEAT, TRACE_FLAGS, WEB_FLAGS } from '../flags/shared.js';
import { flag, toggle } from '../flags/values.js';
import { command } from './command.js';

const RING_FLAGS = {
  ...GAME_FLAGS,
  bot: { ...GAME_FLAGS.bot, describe: `The bots: ${BOT_FORMS} (default: hard, or medium if all are bots)` },
  seat: flag(SEAT, 'Your seat, by id or name (default: the first)', String),
  bots: toggle(SEAT, 'Bots play every seat, as they do when there is no terminal'),
  ...PARTNER_FLAGS,
  ...SCREEN_FLAGS,
  ...WEB_FLAGS,
  ...TRACE_FLAGS,
  ...CAPTURE_FLAGS,
  ...MESSAGE_FLAGS,
};

export default command({
  usage: 'ring',
  describe: 'Start a process for every seat of the config: you against bots',
  flags: RING_FLAGS,
  builder: (yargs) =>
    yargs
      .example('$0 ring', 'play the first seat')
      .example('$0 ring --web', 'play it in a browser')
      .example('$0 ring --bots --pace 100', 'watch bots play a whole game')
      .example('$0 ring --bots --messages', 'a game as the ring sees it')
      .example('$0 ring --rule lives=2 --trace', 'a short game, with every frame of your node'),
  async run(flags) {
    const { launchRing } = await import('../../hosting/commands/ring.js');
    const all = asArguments({ ...flags, bot: undefined }, { ...GAME_FLAGS, lang: SCREEN_FLAGS.lang });
    const front = asArguments(flags, { ...SCREEN_FLAGS, ...WEB_FLAGS, ...TRACE_FLAGS, ...CAPTURE_FLAGS });
    // A node knows only its own hops, and hears late once it is off the ring. So each tells its part.
    const allTell = wantsMessages(flags);
    if (allTell) all.push(...asArguments(flags, MESSAGE_FLAGS), '--messages-own');
    return launchRing({ ...flags, allTell, handed: { all, front } });
  },
});
