import { NodeError } from '../runtime/errors.js';
import { warn } from './messages.js';

export const EXIT = { ok: 0, failed: 1, usage: 2, abandoned: 3, cheating: 4 } as const;

/** A mistake on the command line. Its message names the cause and the cure. */
export class UsageError extends Error {}

/** Prints a failure and returns its exit status. Only a bug of ours gets a stack trace. */
export async function reportFailure(error: unknown): Promise<number> {
  const { ConfigError } = await import('../config/error.js');
  if (error instanceof UsageError || error instanceof ConfigError || error instanceof NodeError) {
    warn(error.message);
    return error instanceof NodeError && error.blame === 'machine' ? EXIT.failed : EXIT.usage;
  }
  warn(`This is a bug in anel. Please report it with what follows.\n${error instanceof Error ? error.stack : error}`);
  return EXIT.failed;
}
