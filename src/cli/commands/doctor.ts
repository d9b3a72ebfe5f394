import type { CommandModule, InferredOptionTypes } from 'yargs';
import { flag, numberIn, toggle } from '../flag-values.js';
import { NODE_FLAGS } from '../flags.js';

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

export type DoctorFlags = InferredOptionTypes<typeof DOCTOR_FLAGS>;

export default {
  command: 'doctor',
  describe: 'Find out why the machines do not reach each other',
  builder: (yargs) =>
    yargs
      .options(DOCTOR_FLAGS)
      .example('$0 doctor', 'test every link, while the others run this or their nodes')
      .example('$0 doctor --offline', 'only check config.json'),
  async handler(flags) {
    const { runDoctor } = await import('../doctor.js');
    process.exitCode = await runDoctor(flags);
  },
} satisfies CommandModule<object, DoctorFlags>;
