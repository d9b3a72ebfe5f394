import { OUTPUT } from '../flags/shared.js';
import { flag, nonEmpty, wholeNumber } from '../flags/values.js';
import { command } from './command.js';

export default command({
  usage: 'report <journals..>',
  describe: 'Make a page about a game, to print or to hand in',
  flags: {
    out: { ...flag(OUTPUT, 'The page: an .html file, or - for standard output', nonEmpty('out')), demandOption: true },
    hand: flag(OUTPUT, 'The hand to draw as a sequence diagram (default: 1)', wholeNumber('hand', 1, 1_000_000)),
    figures: flag(OUTPUT, 'Also save each figure as SVG and each table as CSV, in this directory', nonEmpty('figures')),
  } as const,
  builder: (yargs) =>
    yargs
      .positional('journals', {
        type: 'string',
        array: true,
        demandOption: true,
        describe: "One or more seats' journals of a game, or directories, of which the latest game is taken",
      })
      .example('$0 report ~/.local/state/anel --out report.html', 'the latest game, from all its journals')
      .example('$0 report seat-0-game-0001.jsonl --out r.html --hand 3 --lang pt', 'from one journal, in Portuguese'),
  async run(flags) {
    const { report } = await import('../../tools/report/index.js');
    return report(flags.journals, flags);
  },
});
