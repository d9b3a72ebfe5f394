import type { CommandModule } from 'yargs';
import type { SimulateFlags } from '../simulation.js';

export default {
  command: 'simulate',
  describe: "Play seeded games on a faulty virtual network, and check the ring's promises",
  builder: (yargs) =>
    yargs
      .options({
        games: { type: 'number', default: 100, describe: 'How many games, on consecutive seeds' },
        seed: { type: 'number', default: 0, describe: "The first game's seed" },
        game: { type: 'string', describe: 'Only this game (default: any)' },
        nodes: { type: 'number', describe: 'Only rings of this size, 2 to 8 (default: any)' },
        dealing: { choices: ['dealer', 'fair'] as const, describe: 'Only this dealing (default: 1 in 20 is fair)' },
        faults: { type: 'string', describe: 'Only these faults, with commas between them, or none (default: all)' },
        story: { type: 'boolean', describe: 'Tell every event and fault' },
        trace: { type: 'boolean', describe: 'Tell every frame too' },
        json: { type: 'boolean', describe: 'Print the totals as one JSON object' },
      })
      .conflicts('json', ['story', 'trace'])
      .example('$0 simulate --games 1000', 'exits 1 if any promise is broken')
      .example('$0 simulate --games 1 --nodes 4 --faults crash --story', 'watch four nodes survive crashes'),
  async handler(flags) {
    const { runSimulation } = await import('../simulation.js');
    process.exitCode = await runSimulation(flags);
  },
} satisfies CommandModule<object, SimulateFlags>;
