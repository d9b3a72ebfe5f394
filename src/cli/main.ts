#!/usr/bin/env node
/**
 * The `anel` command, and the only place where the other folders are wired together. Each file in commands/
 * default-exports a yargs command, and loads what is heavy only when it runs.
 */

import { readdirSync } from 'node:fs';
import { extname } from 'node:path';
import type { CommandModule } from 'yargs';
// The main ESM entry of yargs 17 wraps help in the middle of words.
import yargs from 'yargs/yargs';
import { packageVersion } from '../runtime/version.js';
import { reportFailure, UsageError } from './failure.js';

async function loadCommands(): Promise<CommandModule[]> {
  const folder = new URL('./commands/', import.meta.url);
  const files = readdirSync(folder).filter((file) => extname(file) === extname(import.meta.url));
  return Promise.all(files.sort().map(async (file) => (await import(new URL(file, folder).href)).default));
}

// A reader that has seen enough (`anel node --json | head`) is no reason to drop out of a game.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await yargs(process.argv.slice(2))
    .scriptName('anel')
    .locale('en')
    .usage('Card games over a UDP token ring, with no server.\n\nUsage: $0 <command> [flags]')
    .command(await loadCommands())
    .completion('completion', 'Print a completion script for bash or zsh')
    .example('$0 ring', 'play against three bots on this machine')
    .example('$0 node --seat Ana', "take Ana's seat at the table in config.json")
    .example('$0 node --help', "list a command's flags")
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
} catch (error) {
  process.exitCode = await reportFailure(error);
}
