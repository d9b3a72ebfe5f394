import type { CommandModule } from 'yargs';
import { toggle } from '../flag-values.js';
import { OUTPUT, STATE_FLAGS } from '../flags.js';

export default {
  command: 'history',
  describe: 'List past games and their journals',
  builder: (yargs) =>
    yargs
      .options({ ...STATE_FLAGS, json: toggle(OUTPUT, 'A line of JSON for each game') })
      .example('$0 history', 'every game played on this machine, the latest last'),
  async handler(flags) {
    const { history } = await import('../past-games.js');
    history(flags['state-dir'], flags.json ?? false);
  },
} satisfies CommandModule<object, { 'state-dir': string | undefined; json: boolean | undefined }>;
