import { setFlagsFromString } from 'node:v8';
import type { CommandModule } from 'yargs';
import { NODE_FLAGS, type NodeFlags } from '../flags.js';

export default {
  command: 'node',
  describe: 'Run one seat of a table, or resume it',
  builder: (yargs) =>
    yargs
      .options(NODE_FLAGS)
      .example('$0 node', "play the seat at this machine's address")
      .example('$0 node --seat Bia --bot --pace 0', "a bot plays Bia's seat at full speed")
      .example('$0 node --seat Ana --seat Caio', 'you play Ana, and a bot plays Caio')
      .example('$0 node --seat 0 --trace --loss 5%', 'watch the token survive a lossy link'),
  async handler(flags) {
    // A node's garbage is small and short-lived, yet V8 would grow its young generation to 32 MiB for it.
    setFlagsFromString('--semi-space-growth-factor=1');
    const { runNodes } = await import('../run-nodes.js');
    process.exitCode = await runNodes(flags);
  },
} satisfies CommandModule<object, NodeFlags>;
