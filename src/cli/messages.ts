/** Text from a file or another node, with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]|\p{Bidi_Control}/gu, '\ufffd');
}

/** For the user, on standard error, so that standard output holds only the game. */
export function warn(text: string): void {
  process.stderr.write(`anel: ${printable(text)}\n`);
}

export function print(line: string): void {
  process.stdout.write(`${printable(line)}\n`);
}

export const SEED_WARNING =
  '--seed makes every card guessable by whoever knows the number. Use it only to demonstrate.';
