import { OUTPUT, STATE_FLAGS } from '../flags/shared.js';
import { toggle } from '../flags/values.js';
import { command } from './command.js';

export default command({
  usage: 'history',
  describe: 'List past games and their journals',
  flags: { ...STATE_FLAGS, json: toggle(OUTPUT, 'A line of JSON for each game') },
  builder: (yargs) => yargs.example('$0 history', 'every game played on this machine, the latest last'),
  async run(flags) {
    const { history } = await import('../../tools/report/history.js');
    return history(flags.stateDir, flags.json ?? false);
  },
});
