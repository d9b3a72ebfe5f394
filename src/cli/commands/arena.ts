import { BOT_FORMS } from '../../bots/outside/source.js';
import { SPARRING_NAMES } from '../../games/shared/bots/sparring.js';
import { GAME_FLAGS, OUTPUT } from '../flags/shared.js';
import { flag, numberIn, oneOf, refuseValue, toggle, wholeNumber } from '../flags/values.js';
import { command } from './command.js';

const CONTEST = 'The contest:';
const ENTRANTS = `${SPARRING_NAMES.join(', ')}, ${BOT_FORMS}`;
const DEFAULT_GAMES = 200;
const DEFAULT_PATIENCE_S = 5;

const ARENA_FLAGS = {
  bots: { ...flag(CONTEST, `A,B, each one of ${ENTRANTS}`, twoNames), demandOption: true as const },
  game: { ...GAME_FLAGS.game, group: CONTEST },
  rule: { ...GAME_FLAGS.rule, group: CONTEST },
  players: flag(CONTEST, "How many seats (default: the game's usual table)", wholeNumber('players', 2, 8)),
  signals: flag(
    CONTEST,
    'Whose partners whisper signals: both, a, b or none (default: both)',
    oneOf('signals', ['both', 'a', 'b', 'none']),
  ),
  games: flag(CONTEST, `How many games (default: ${DEFAULT_GAMES})`, wholeNumber('games', 1, 10_000_000)),
  seed: flag(CONTEST, 'Repeats a contest (default: a new one, which is printed)', wholeNumber('seed')),
  'turn-timeout': flag(
    CONTEST,
    `Seconds that a module or a program has for a move (default: ${DEFAULT_PATIENCE_S})`,
    numberIn('turn-timeout', 0.01, 3600),
  ),
  threads: flag(CONTEST, 'How many games at once (default: one for each core)', wholeNumber('threads', 1, 256)),
  json: toggle(OUTPUT, 'One JSON object on standard output'),
};

export default command({
  usage: 'arena',
  describe: 'Play two bots against each other, with no network',
  flags: ARENA_FLAGS,
  builder: (yargs) =>
    yargs
      .example('$0 arena --game truco-paulista --bots search,heuristic', 'how often the first one wins')
      .example('$0 arena --bots "exec:python3 bot.py,random"', 'try a bot of your own at fodinha'),
  async run(flags) {
    const { runArena } = await import('../../tools/arena/run.js');
    const { games = DEFAULT_GAMES, turnTimeout = DEFAULT_PATIENCE_S } = flags;
    return runArena({ ...flags, games, turnTimeout });
  },
});

/** A comma inside quotes belongs to a command. */
function twoNames(text: string): [string, string] {
  const [a, b, ...more] = (text.match(/(?:"[^"]*"|'[^']*'|[^,])+/g) ?? []).map((name) => name.trim());
  return a && b && more.length === 0 ? [a, b] : refuseValue('bots', text, 'two bots, such as search,heuristic');
}
