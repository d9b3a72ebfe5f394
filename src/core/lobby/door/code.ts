/** A table's code: eight digits, which sound alike in no language. It is written `4829-1736`. */

import { type Bytes, wideNumbers } from '../../dealing/primitives.js';

const DIGITS = 8;

const written = (digits: string): string => `${digits.slice(0, DIGITS / 2)}-${digits.slice(DIGITS / 2)}`;

export function makeCode(secret: Bytes): string {
  const [number = 0n] = wideNumbers(secret, 1);
  return written(String(number % 10n ** BigInt(DIGITS)).padStart(DIGITS, '0'));
}

/** With any spaces, dots or dashes. Undefined if it is no code. */
export function readCode(typed: string): string | undefined {
  const digits = typed.normalize('NFKC').replace(/[\s.\p{Pd}]/gu, '');
  return digits.length === DIGITS && /^\d+$/.test(digits) ? written(digits) : undefined;
}
