/** Reads the command line, and runs the command that it names. */

// The main ESM entry of yargs 17 wraps help in the middle of words.
import yargs from 'yargs/yargs';
import { reportFailure, UsageError } from '../hosting/process/failure.js';
import { exitOnUnhandledSignals } from '../hosting/process/interrupts.js';
import { speak } from '../hosting/process/messages.js';
import { packageVersion } from '../node/system/version.js';
import { COMMANDS } from './commands/index.js';
import { settleSwitches } from './flags/arguments.js';

// A reader that has seen enough (`anel node --json | head`) is no reason to drop out of a game.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

exitOnUnhandledSignals();

async function main(given: string[]): Promise<void> {
  const [chosen] = given.flatMap((word) => COMMANDS.filter(({ name }) => name === word));
  // A shell that completes a word sends it half typed.
  const args = chosen && !given.includes('--get-yargs-completions') ? settleSwitches(given, chosen.flags) : given;
  await COMMANDS.reduce((parser, command) => command.addTo(parser), yargs(args))
    .scriptName('anel')
    .locale('en')
    .usage('Card games over a UDP token ring, with no server.\n\nUsage: $0 <command> [flags]')
    .completion('completion', 'Print a completion script for bash or zsh')
    .example('$0 ring', 'play against three bots on this machine')
    .example('$0 node --seat Ana', "take Ana's seat at the table in config.json")
    .example('$0 node --help', "list a command's flags")
    .middleware(({ lang }) => speak(typeof lang === 'string' ? lang : undefined), true)
    .parserConfiguration({ 'greedy-arrays': false, 'dot-notation': false })
    .demandCommand(1, 'Name a command')
    .recommendCommands()
    .strict()
    .version(packageVersion())
    .alias('help', 'h')
    .wrap(Math.min(process.stdout.columns || 100, 110))
    .exitProcess(false)
    .fail((message: string | null, error) => {
      if (message === null) throw error;
      throw new UsageError(`${message.replace(/(?<![.?])$/, '.')} Add --help to see what is accepted.`);
    })
    .parseAsync();
}

main(process.argv.slice(2)).catch(async (error: unknown) => {
  process.exitCode = await reportFailure(error);
});
