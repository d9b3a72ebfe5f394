import { forgetIfOff } from '../flags/arguments.js';
import { OUTPUT } from '../flags/shared.js';
import { flag, oneOf, toggle, wholeNumber } from '../flags/values.js';
import { command } from './command.js';

const GAMES = 'The games (a seed picks whatever is left out):';
const DEFAULT_GAMES = 100;

const SIMULATE_FLAGS = {
  games: flag(GAMES, `How many, on consecutive seeds (default: ${DEFAULT_GAMES})`, wholeNumber('games', 1, 10_000_000)),
  seed: flag(GAMES, "The first game's seed (default: 0)", wholeNumber('seed', 0, 2 ** 32)),
  game: flag(GAMES, 'Only this game', String),
  nodes: flag(GAMES, 'Only rings of this size, 2 to 32', wholeNumber('nodes', 2, 32)),
  dealing: flag(GAMES, 'Only dealer, or only fair (default: 1 in 20 is fair)', oneOf('dealing', ['dealer', 'fair'])),
  faults: flag(GAMES, 'Only these faults, with commas between them, or none', String),
  story: toggle(OUTPUT, 'Tell every event and fault'),
  trace: toggle(OUTPUT, 'Tell every frame too'),
  json: toggle(OUTPUT, 'The totals as one JSON object'),
};

export default command({
  usage: 'simulate',
  describe: "Play seeded games on a faulty virtual network, and check the ring's promises",
  flags: SIMULATE_FLAGS,
  builder: (yargs) =>
    yargs
      .middleware(forgetIfOff('json', 'story', 'trace'), true)
      .conflicts('json', ['story', 'trace'])
      .example('$0 simulate --games 1000', 'exits 1 if any promise is broken')
      .example('$0 simulate --games 1 --nodes 4 --faults crash --story', 'watch four nodes survive crashes'),
  async run(flags) {
    const { runSimulation } = await import('../../tools/report/simulation.js');
    return runSimulation(flags.seed ?? 0, flags.games ?? DEFAULT_GAMES, flags);
  },
});
