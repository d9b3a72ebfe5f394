import { CAPTURE_FLAGS, MESSAGE_FLAGS, OWN_MESSAGE_FLAGS, wantsMessages } from '../flags/messages.js';
import { NODE_FLAGS, readBot } from '../flags/shared.js';
import { command } from './command.js';

export default command({
  usage: 'node',
  describe: 'Run one seat of a table, or resume it',
  flags: { ...NODE_FLAGS, ...CAPTURE_FLAGS, ...MESSAGE_FLAGS, ...OWN_MESSAGE_FLAGS },
  builder: (yargs) =>
    yargs
      .example('$0 node', "play the seat at this machine's address")
      .example('$0 node --seat Bia --bot --pace 0', "a bot plays Bia's seat at full speed")
      .example('$0 node --seat Ana --seat Caio', 'you play Ana, and a bot plays Caio')
      .example('$0 node --seat 0 --trace --loss 5%', 'watch the token survive a lossy link')
      .example('$0 node --bot --messages --pcap ana.pcap', 'a line for each message, and a capture for Wireshark'),
  async run(flags) {
    const { runNode } = await import('../../hosting/commands/node.js');
    const { openGateway } = await import('../../gateways/index.js');
    const { waitingHints } = await import('../../tools/doctor/waiting-hints.js');
    const probed = flags.lab !== undefined || flags.tokenFault !== undefined;
    const { startNode } = await import('../../node/index.js');
    let start = probed ? (await import('../../tools/lab/probe/starter.js')).probedStarter(flags) : startNode;
    if (flags.pcap !== undefined) start = (await import('../../tools/capture/index.js')).withCapture(start, flags.pcap);
    const log = wantsMessages(flags)
      ? (await import('../../tools/messages/live.js')).withMessages(start, flags)
      : { start };
    const options = { ...flags, ...log, bot: flags.bot === undefined ? undefined : readBot(flags.bot) };
    return runNode(options, {
      start: log.start,
      waitingHints,
      openGateway: (config, seat) => openGateway(flags, config, seat),
    });
  },
});
