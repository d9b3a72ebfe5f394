import { existsSync } from 'node:fs';
import { renderUnicodeCompact } from 'uqr';

/** On standard error. */
export function printQrCode(link: string): void {
  // A container's log is no place for a picture.
  if (!process.stderr.isTTY && existsSync('/.dockerenv')) return;
  const code = renderUnicodeCompact(link, { border: 2 });
  // The blocks are the code's light squares, so they must be light whatever the terminal's colours.
  const painted = process.stderr.isTTY && !process.env.NO_COLOR ? code.replace(/.+/g, '\x1b[97;40m$&\x1b[0m') : code;
  process.stderr.write(`${painted}\n`);
}
