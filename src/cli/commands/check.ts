import { commandIn, DIALECT_FLAGS, GAME_RING, seconds, TEXT_RING, takingCommand } from '../flags/classroom.js';
import { OUTPUT, SCREEN_FLAGS } from '../flags/shared.js';
import { flag, nonEmpty, numberIn, toggle, wholeNumber } from '../flags/values.js';
import { command } from './command.js';

const PROGRAM = 'The program (it runs with your permissions):';

const CHECK_FLAGS = {
  ...DIALECT_FLAGS,
  attach: {
    ...flag(
      PROGRAM,
      'Start nothing: check one started by hand from this config (default: one that is printed)',
      String,
    ),
    requiresArg: false,
  },
  folder: flag(
    PROGRAM,
    'Run the command in each folder inside this one, and write a CSV row for each',
    nonEmpty('folder'),
  ),
  patience: flag(
    PROGRAM,
    'Seconds to wait for an answer, and five times as many for the start (default: 3)',
    numberIn('patience', 0.1, 60),
  ),
  maker: toggle(TEXT_RING, 'Make it the maker, and add a lost and a doubled token'),
  say: flag(
    TEXT_RING,
    "The line that makes it send, such as 'send {to} {text}'; adds the queue and the resend",
    nonEmpty('say'),
  ),
  hold: flag(TEXT_RING, 'The hold time in its config, in seconds (default: 1)', numberIn('hold', 0.05, 10)),
  'token-timeout': flag(
    TEXT_RING,
    'The most seconds that it takes to replace a lost token (default: 30)',
    seconds('token-timeout', 1),
  ),
  port: flag(TEXT_RING, 'The port that it listens on, if that is fixed', wholeNumber('port', 1, 65_535)),
  chapter: flag(
    GAME_RING,
    'Check up to this chapter of the guide (default: 5, the last)',
    wholeNumber('chapter', 1, 5),
  ),
  seed: flag(GAME_RING, 'Other deals and other moves of our seats (default: 1)', wholeNumber('seed')),
  seat: flag(GAME_RING, 'With --attach CONFIG: its seat', nonEmpty('seat')),
  json: toggle(OUTPUT, 'The results as one JSON object'),
  csv: flag(OUTPUT, 'With --folder: the CSV file (default: standard output)', nonEmpty('csv')),
  report: flag(OUTPUT, 'Also write the report as one HTML page, to this file', nonEmpty('report')),
  lang: SCREEN_FLAGS.lang,
};

export default command({
  usage: 'check',
  describe: "Mark a student's station by its datagrams",
  flags: CHECK_FLAGS,
  builder: (yargs) =>
    takingCommand(yargs)
      .usage(
        "$0 check --dialect NAME [flags] -- COMMAND...\n\nMark a student's station. {config}, {port} and {seat} in the command are filled in.",
      )
      .conflicts('attach', ['folder', 'say'])
      .example('$0 check --dialect 7777 -- ./station {config} {port}', 'a station of the text ring')
      .example('$0 check --dialect fodinha --chapter 2 -- ./station {config} {seat}', 'a player of the game ring')
      .example('$0 check --dialect 2000 --folder groups -- sh run.sh {config} {port}', 'a whole class'),
  async run(flags) {
    const { runCheck } = await import('../../tools/classroom/check/index.js');
    return runCheck({ ...flags, command: commandIn(flags) });
  },
});
