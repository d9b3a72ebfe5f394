import { BOT_NAMES } from '../../bots/bot.js';
import { BOTWARS_PATIENCE_S } from '../../gateways/botwars/messages.js';
import { parseBotUrl } from '../flags/gateways.js';
import { GAME_FLAGS, OUTPUT, WEB_FLAGS } from '../flags/shared.js';
import { flag, oneOf, toggle, wholeNumber } from '../flags/values.js';
import { command } from './command.js';

const SERIES = 'The series:';
const DEFAULT_GAMES = 10;
const DEFAULT_BOT = 'heuristic';
const WATCHED_PACE_MS = 1500;

const SERIES_FLAGS = {
  games: flag(SERIES, `How many games (default: ${DEFAULT_GAMES})`, wholeNumber('games', 1, 1_000_000)),
  bot: flag(SERIES, `Against one URL: ${BOT_NAMES.join(', ')} (default: ${DEFAULT_BOT})`, oneOf('bot', BOT_NAMES)),
  rule: { ...GAME_FLAGS.rule, group: SERIES },
  dealing: { ...GAME_FLAGS.dealing, group: SERIES, describe: 'dealer or fair (default: dealer)' },
  seed: { ...GAME_FLAGS.seed, group: SERIES, describe: 'Repeats the deals of a series' },
  pace: {
    ...GAME_FLAGS.pace,
    group: SERIES,
    describe: `Milliseconds before each move (default: 0, or ${WATCHED_PACE_MS} with --web)`,
  },
  'turn-timeout': {
    ...GAME_FLAGS['turn-timeout'],
    group: SERIES,
    describe: `Seconds that a bot has for a move (default: ${BOTWARS_PATIENCE_S})`,
  },
  ...WEB_FLAGS,
  web: { ...WEB_FLAGS.web, describe: "Watch from the first bot's seat, on this port (default: any free one)" },
  json: toggle(OUTPUT, 'Faults, games and the result as JSON Lines on standard output'),
};

export default command({
  usage: 'botwars <url> [opponent]',
  describe: 'Play a series between TrucoBotWars bots, or one of them and ours',
  flags: SERIES_FLAGS,
  builder: (yargs) =>
    yargs
      .positional('url', { type: 'string', demandOption: true, describe: 'ws://HOST:PORT', coerce: parseBotUrl })
      .positional('opponent', { type: 'string', describe: 'Another such bot (default: ours)', coerce: parseBotUrl })
      .example('$0 botwars ws://127.0.0.1:8080 --games 100', 'your bot against ours')
      .example('$0 botwars 127.0.0.1:8080 127.0.0.1:8081', 'two bots of yours')
      .example('$0 botwars ws://127.0.0.1:8080 --web', 'watch in a browser'),
  async run(flags) {
    const { playSeries } = await import('../../tools/arena/series.js');
    const { games = DEFAULT_GAMES, bot = DEFAULT_BOT, pace = flags.web === undefined ? 0 : WATCHED_PACE_MS } = flags;
    return playSeries({ ...flags, games, bot, pace });
  },
});
