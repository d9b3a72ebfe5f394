/** Lines for a frame that is drawn without Ink, which a lobby should not have to wait for. */

import { inert } from '../../words/voice.js';
import { CSI } from '../fullscreen/modes.js';
import { textWidth } from '../unicode.js';

const CODES = { bold: '1', faint: '2', good: '32', bad: '31', accent: '36', key: '1;36', headline: '1;33' } as const;

export const styled = (style: keyof typeof CODES, text: string): string => `${CSI}${CODES[style]}m${text}${CSI}0m`;

/** At most `width` columns, with nothing in it that a terminal would obey. */
export function cut(text: string, width: number): string {
  const letters = [...inert(text)];
  if (textWidth(letters.join('')) <= width) return letters.join('');
  while (letters.length > 0 && textWidth(letters.join('')) >= width) letters.pop();
  return `${letters.join('')}…`;
}

export const padded = (text: string, width: number): string => text + ' '.repeat(Math.max(0, width - textWidth(text)));

/** As many of `parts` on each line as fit. */
export function flow(parts: readonly string[], gap: string, width: number): string[] {
  const lines: string[] = [];
  for (const part of parts) {
    const longer = `${lines.at(-1)}${gap}${part}`;
    if (lines.length > 0 && textWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(part);
  }
  return lines;
}

export const wrapped = (text: string, width: number): string[] =>
  flow(
    text.split(/\s+/).map((word) => cut(word, width)),
    ' ',
    width,
  );
