import { BOT_FORMS } from '../../bots/outside/source.js';
import { DEFAULT_GAME } from '../../games/catalog.js';
import { forgetIfOff } from '../flags/arguments.js';
import { GAME_FLAGS, PARTNER_FLAGS, readBot, SCREEN_FLAGS, SEAT, WEB_FLAGS } from '../flags/shared.js';
import { flag, oneOf, wholeNumber } from '../flags/values.js';
import { command } from './command.js';

const GAME = 'The game:';

const PLAY_FLAGS = {
  game: { ...GAME_FLAGS.game, group: GAME },
  rule: { ...GAME_FLAGS.rule, group: GAME },
  dealing: { ...GAME_FLAGS.dealing, group: GAME },
  players: flag(GAME, "How many seats (default: the game's usual table)", wholeNumber('players')),
  seed: { ...GAME_FLAGS.seed, group: GAME },
  seat: flag(SEAT, 'Your seat, from 0 (default: 0)', wholeNumber('seat')),
  two: flag(SEAT, 'Two people share the keyboard, as partners or opponents', oneOf('two', ['partners', 'opponents'])),
  bot: flag(SEAT, `The bots: ${BOT_FORMS} (default: hard)`, readBot),
  ...PARTNER_FLAGS,
  pace: GAME_FLAGS.pace,
  'turn-timeout': GAME_FLAGS['turn-timeout'],
  'state-dir': { ...GAME_FLAGS['state-dir'], describe: 'Keep the journals here (default: they are thrown away)' },
  plain: SCREEN_FLAGS.plain,
  lang: SCREEN_FLAGS.lang,
  ...WEB_FLAGS,
};

export default command({
  usage: 'play [game]',
  describe: `Play at once against bots, with no config (default: ${DEFAULT_GAME})`,
  flags: PLAY_FLAGS,
  builder: (yargs) =>
    yargs
      .middleware(forgetIfOff('plain'), true)
      .conflicts('web', 'plain')
      .example('$0 play', 'you and three bots')
      .example('$0 play truco-mineiro --lang pt', 'a bot is your partner')
      .example('$0 play truco-paulista --two partners', 'two people at one keyboard')
      .example('$0 play --web', 'your table in a browser')
      .example('$0 play --players 8 --rule lives=3', 'a full table'),
  async run(flags) {
    const { play } = await import('../../hosting/commands/play.js');
    return play({ ...flags, bot: flags.bot ?? readBot('hard') });
  },
});
