import { NODE_FLAGS } from '../flags/shared.js';
import { flag, numberIn, toggle } from '../flags/values.js';
import { command } from './command.js';

const CHECK = 'The check:';
const { config, game, rule, dealing, seat, bind } = NODE_FLAGS;

const DOCTOR_FLAGS = {
  offline: toggle(CHECK, 'Check the file alone, and list its seats'),
  wait: flag(CHECK, 'The most seconds to wait for the other machines (default: 20)', numberIn('wait', 2, 600)),
  config,
  game,
  rule,
  dealing,
  seat: { ...seat, describe: "An id or a name; may be repeated (default: all at this machine's addresses)" },
  bind,
};

export default command({
  usage: 'doctor',
  describe: 'Find out why the machines do not reach each other',
  flags: DOCTOR_FLAGS,
  builder: (yargs) =>
    yargs
      .example('$0 doctor', 'test every link, while the others run this or their nodes')
      .example('$0 doctor --offline', 'only check config.json'),
  async run(flags) {
    const { runDoctor } = await import('../../tools/doctor/index.js');
    return runDoctor(flags);
  },
});
