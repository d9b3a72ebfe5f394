import { GAMES } from '../../games/catalog.js';
import { EXIT } from '../../hosting/process/failure.js';
import { spoken } from '../../hosting/process/messages.js';
import { flag, nonEmpty, toggle } from '../flags/values.js';
import { command } from './command.js';

const FILE = 'The file:';

export default command({
  usage: 'init [players..]',
  describe: 'Write a config.json, from arguments or a few questions',
  flags: {
    config: flag(FILE, 'The file to write (default: config.json)', nonEmpty('config')),
    game: flag(FILE, 'The game to play', String),
    force: toggle(FILE, 'Replace the file if it exists'),
  },
  builder: (yargs) =>
    yargs
      .positional('players', { type: 'string', array: true, describe: 'NAME=HOST or NAME=HOST:PORT, in ring order' })
      .example('$0 init', 'Answer a few questions')
      .example('$0 init ana=lab-1 bia=lab-2:20002', 'Two players on two machines'),
  async run({ players = [], config = 'config.json', game, force = false }) {
    const { createConfig } = await import('../../node/config/create.js');
    await createConfig(
      GAMES,
      { path: config, players, game, force },
      { input: process.stdin, output: process.stdout, spoken },
    );
    return EXIT.ok;
  },
});
