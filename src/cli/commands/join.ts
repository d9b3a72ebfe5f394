import { SITTING_FLAGS } from '../flags/table.js';
import { flag, nonEmpty } from '../flags/values.js';
import { command } from './command.js';

export default command({
  usage: 'join [code..]',
  describe: 'Sit down at a table that "anel host" has opened',
  flags: {
    at: flag('The table:', 'Its HOST or HOST:PORT, where the network blocks multicast', nonEmpty('at')),
    ...SITTING_FLAGS,
  },
  builder: (yargs) =>
    yargs
      .positional('code', { type: 'string', array: true, describe: "The eight digits on the host's screen" })
      .example('$0 join 4829-1736', 'find that table, and sit down')
      .example('$0 join', 'list the tables in reach, and ask for the code')
      .example('$0 join 4829-1736 --at 192.168.0.11', 'where multicast is blocked'),
  async run(flags) {
    const { join } = await import('../../hosting/commands/join.js');
    // A code is read aloud in two halves, and may well be typed so.
    return join({ ...flags, code: flags.code?.join(' ') || undefined });
  },
});
