import { BOT_NAMES } from '../../bots/bot.js';
import { DEFAULT_PORT } from '../../gateways/minitruco/protocol.js';
import { keepaliveFlag } from '../flags/gateways.js';
import { GAME_FLAGS } from '../flags/shared.js';
import { flag, listenAddress, oneOf, wholeNumber } from '../flags/values.js';
import { command } from './command.js';

const SERVER = 'The server:';

const MINITRUCO_FLAGS = {
  port: flag(SERVER, `The TCP port; 0 is any free one (default: ${DEFAULT_PORT})`, wholeNumber('port', 0, 65_535)),
  host: flag(SERVER, 'The address to listen on; 0.0.0.0 lets others in (default: 127.0.0.1)', listenAddress('host')),
  bot: flag(SERVER, `The bots in empty seats: ${BOT_NAMES.join(', ')} (default: medium)`, oneOf('bot', BOT_NAMES)),
  pace: { ...GAME_FLAGS.pace, group: SERVER },
  keepalive: keepaliveFlag(SERVER),
};

export default command({
  usage: 'minitruco',
  describe: 'Serve rooms to miniTruco clients, with a ring for each game',
  flags: MINITRUCO_FLAGS,
  builder: (yargs) =>
    yargs
      .example('$0 minitruco --host 0.0.0.0', 'serve the whole network')
      .example('$0 minitruco --no-keepalive', `play by hand, with: nc 127.0.0.1 ${DEFAULT_PORT}`),
  async run(flags) {
    const { serveRooms } = await import('../../gateways/minitruco/gateway.js');
    return serveRooms({ ...flags, addr: flags.host });
  },
});
