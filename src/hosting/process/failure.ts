import { joined, type Phrase } from '../../core/language.js';
import { NodeError } from '../../node/system/errors.js';
import { warn } from './messages.js';

export const EXIT = { ok: 0, failed: 1, usage: 2, abandoned: 3, cheating: 4 } as const;

/** A mistake on the command line. Its message names the cause and the cure. */
export class UsageError extends NodeError {
  constructor(texts: Phrase) {
    super(joined([texts]), 'usage');
  }
}

/** Prints a failure and returns its exit status. Only a bug of ours gets a stack trace. */
export async function reportFailure(error: unknown): Promise<number> {
  if (error instanceof NodeError) {
    warn(error.texts);
    return error.blame === 'machine' ? EXIT.failed : EXIT.usage;
  }
  const trace = error instanceof Error ? error.stack : error;
  warn({
    en: `This is a bug in anel. Please report it with what follows.\n${trace}`,
    pt: `Isto é um defeito do anel. Por favor, relate-o com o texto abaixo.\n${trace}`,
  });
  return EXIT.failed;
}
