/** A library has no screen, so advice goes where a program can hear it or turn it off. */
export function emitWarning(text: string): void {
  process.emitWarning(text, 'AnelWarning');
}
