import { DEFAULT_GAME } from '../../games/catalog.js';
import { GAME_FLAGS } from '../flags/shared.js';
import { SITTING_FLAGS } from '../flags/table.js';
import { flag, nonEmpty, wholeNumber } from '../flags/values.js';
import { command } from './command.js';

const TABLE = 'The table:';

export default command({
  usage: 'host [game]',
  describe: `Open a table on the LAN, for friends to join by its code (default: ${DEFAULT_GAME})`,
  flags: {
    game: { ...GAME_FLAGS.game, group: TABLE },
    rule: { ...GAME_FLAGS.rule, group: TABLE },
    dealing: { ...GAME_FLAGS.dealing, group: TABLE },
    players: flag(TABLE, 'Start as soon as so many people are there', wholeNumber('players')),
    save: flag(TABLE, 'Write the table to this file, as a config for "anel node"', nonEmpty('save')),
    ...SITTING_FLAGS,
  },
  builder: (yargs) =>
    yargs
      .example('$0 host', 'show a code and a QR code, and start when everyone has come')
      .example('$0 host truco-mineiro --name Ana --web', 'run the table from a browser')
      .example('$0 host --players 4 --games 3 --bot --json', 'a script: three games among four'),
  async run(flags) {
    const { host } = await import('../../hosting/commands/host.js');
    return host(flags);
  },
});
