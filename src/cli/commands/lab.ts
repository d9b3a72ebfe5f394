import { MAX_NODES } from '../../core/ring/wire/entry.js';
import { UsageError } from '../../hosting/process/failure.js';
import { asArguments, forgetIfOff } from '../flags/arguments.js';
import { commandIn, isClassroom, LAB_RING_FLAGS, takingCommand } from '../flags/classroom.js';
import { GAME_FLAGS, SCREEN_FLAGS, TABLE } from '../flags/shared.js';
import { bareFlag, flag, listenAddress, nonEmpty, toggle, wholeNumber } from '../flags/values.js';
import { command } from './command.js';

const PAGE = 'The page:';
/** Long enough for a heartbeat between moves, so that a resting ring is seen too. */
const LAB_PACE_MS = 700;
const MOST_PROCESSES = 8;
const { config, game, rule, dealing, bot, pace, seed, grace, timing } = GAME_FLAGS;

/** What the lab hands to the nodes that it starts. */
const LAB_NODE_FLAGS = {
  game,
  rule,
  dealing: { ...dealing, describe: 'dealer (the default here, for short frames) or fair' },
  bot: { ...bot, describe: bot.describe.replace('A bot plays', 'The kind of the bots') },
  pace: { ...pace, describe: `${pace.describe} (default: ${LAB_PACE_MS})` },
  seed,
  grace,
  timing,
};

const LAB_FLAGS = {
  config: { ...config, describe: "The config file (default: a table of the lab's own; with --attach, config.json)" },
  players: flag(
    TABLE,
    `How many seats the lab's own table has (default: 4, where the game allows). Over ${MOST_PROCESSES} only with --export`,
    wholeNumber('players', 2, MAX_NODES),
  ),
  attach: toggle(TABLE, 'Start no nodes, and join those of the config, which run with --lab'),
  ...LAB_NODE_FLAGS,
  ...LAB_RING_FLAGS,
  export: flag(PAGE, 'Start nothing, and write the lab to this HTML file, which simulates a ring', nonEmpty('export')),
  port: flag(PAGE, 'Its port (default: any free one)', wholeNumber('port', 0, 65_534)),
  host: flag(PAGE, 'The address that it listens on (default: 127.0.0.1)', listenAddress('host')),
  share: bareFlag(
    PAGE,
    'Also serve a page without controls for the class, at this address (default: 0.0.0.0) and the next port',
    (text) => text || '0.0.0.0',
  ),
};

export default command({
  usage: 'lab',
  describe: 'Watch and break a live ring in the browser',
  flags: LAB_FLAGS,
  builder: (yargs) =>
    takingCommand(yargs)
      .middleware(forgetIfOff('attach'), true)
      .conflicts('dialect', Object.keys(LAB_NODE_FLAGS))
      .conflicts('frame', Object.keys(LAB_NODE_FLAGS))
      .conflicts('players', 'config')
      .conflicts('attach', ['players', ...Object.keys(LAB_NODE_FLAGS)])
      .conflicts('export', [
        'attach',
        'config',
        'bot',
        'timing',
        'port',
        'host',
        'share',
        ...Object.keys(LAB_RING_FLAGS),
      ])
      .example('$0 lab', 'four bots, and a page for the projector')
      .example('$0 lab --players 5 --share', "five, and a link for the students' phones")
      .example('$0 lab --export lab.html', 'one file, for each student to break a ring in a browser')
      .example('$0 lab --export ring.html --players 32', 'the same with no game, only texts')
      .example('$0 lab --attach', 'join the nodes of config.json')
      .example('$0 lab --dialect 7777 -- ./station {config} {port}', "a classroom ring, with a student's station"),
  async run(flags) {
    const { dealing = 'dealer', pace = LAB_PACE_MS, bot = 'heuristic' } = flags;
    if (flags.export !== undefined) {
      const { exportLab } = await import('../../tools/lab/offline/index.js');
      return exportLab(flags.export, { ...flags, dealing, pace });
    }
    if ((flags.players ?? 0) > MOST_PROCESSES) {
      throw new UsageError({
        en: `--players must be from 2 to ${MOST_PROCESSES}. A larger ring is simulated: add --export FILE.html.`,
        pt: `--players deve ser de 2 a ${MOST_PROCESSES}. Um anel maior é simulado: acrescente --export ARQUIVO.html.`,
      });
    }
    if (isClassroom(flags)) {
      const { runClassroomLab } = await import('../../tools/classroom/lab/index.js');
      return runClassroomLab({ ...flags, command: commandIn(flags) });
    }
    const { runLab } = await import('../../tools/lab/index.js');
    return runLab({
      ...flags,
      handed: asArguments({ ...flags, dealing, pace, bot }, { ...LAB_NODE_FLAGS, lang: SCREEN_FLAGS.lang }),
    });
  },
});
