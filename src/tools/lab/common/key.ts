import { createHmac } from 'node:crypto';
import { UsageError } from '../../../hosting/process/failure.js';

const LEAST_LENGTH = 16;

/** The key that a lab and its nodes share; empty if there is none. It is no flag, which other users could read. */
export function labKey(): string {
  const key = process.env.ANEL_LAB_KEY ?? '';
  if (key === '' || key.length >= LEAST_LENGTH) return key;
  throw new UsageError({
    en: `ANEL_LAB_KEY is too short to resist guessing. Give it at least ${LEAST_LENGTH} characters.`,
    pt: `ANEL_LAB_KEY é curta demais, e dá para adivinhar. Use pelo menos ${LEAST_LENGTH} caracteres.`,
  });
}

/** Shows that the lab has the key, without putting the key on the network. */
export function proofOf(key: string, nonce: string): string {
  return createHmac('sha256', key).update(nonce).digest('base64url');
}
