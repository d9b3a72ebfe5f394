import type { CommandModule } from 'yargs';

interface InitArguments {
  players: string[] | undefined;
  config: string;
  game: string | undefined;
  force: boolean;
}

const init: CommandModule<object, InitArguments> = {
  command: 'init [players..]',
  describe: 'Write a config.json, from arguments or a few questions',
  builder: (yargs) =>
    yargs
      .positional('players', { type: 'string', array: true, describe: 'NAME=HOST or NAME=HOST:PORT, in ring order' })
      .option('config', { type: 'string', default: 'config.json', requiresArg: true, describe: 'The file to write' })
      .option('game', { type: 'string', requiresArg: true, describe: 'The game to play' })
      .option('force', { type: 'boolean', default: false, describe: 'Replace the file if it exists' })
      .example('$0 init', 'Answer a few questions')
      .example('$0 init ana=lab-1 bia=lab-2:20002', 'Two players on two machines'),
  async handler({ players = [], config, game, force }): Promise<void> {
    const { createConfig } = await import('../../config/create.js');
    await createConfig({ path: config, players, game, force }, { input: process.stdin, output: process.stdout });
  },
};

export default init;
