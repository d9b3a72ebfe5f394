import type { ArgumentsCamelCase, Argv, InferredOptionTypes, Options } from 'yargs';
import { SCREEN_FLAGS } from '../flags/shared.js';

export interface Command {
  readonly name: string;
  readonly flags: Readonly<Record<string, Options>>;
  addTo(yargs: Argv): Argv;
}

interface Definition<Flags extends Record<string, Options>, Parsed> {
  /** Its name, and then any positional arguments, as yargs writes them. */
  usage: string;
  describe: string;
  flags: Flags;
  /** Adds positional arguments, conflicts and examples. */
  builder(yargs: Argv<InferredOptionTypes<Flags>>): Argv<Parsed>;
  /** Returns the exit status. */
  run(flags: ArgumentsCamelCase<Parsed>): Promise<number>;
}

export function command<Flags extends Record<string, Options>, Parsed>(definition: Definition<Flags, Parsed>): Command {
  const { usage, describe, builder, run } = definition;
  // Any command may have an error to tell.
  const flags = { ...definition.flags, lang: SCREEN_FLAGS.lang };
  const handler = async (parsed: ArgumentsCamelCase<Parsed>): Promise<void> => {
    process.exitCode = await run(parsed);
  };
  return {
    name: usage.replace(/ .*/, ''),
    flags,
    addTo: (yargs) => yargs.command(usage, describe, (own) => builder(own.options(flags)), handler),
  };
}
