import type { CommandModule } from 'yargs';
import { SCREEN_FLAGS, type ScreenFlags } from '../flags.js';

export default {
  command: 'replay <file>',
  describe: 'Retell a game from its journal',
  builder: (yargs) =>
    yargs
      .positional('file', { type: 'string', demandOption: true, describe: 'A journal, as "anel history" lists it' })
      .options(SCREEN_FLAGS)
      .example('$0 replay seat-0-game-0001.jsonl', 'the game as seat 0 saw it'),
  async handler(flags) {
    const { replay } = await import('../past-games.js');
    await replay(flags.file, flags);
  },
} satisfies CommandModule<object, ScreenFlags & { file: string }>;
