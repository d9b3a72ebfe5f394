import { UsageError } from '../failure.js';

const LEAST_LENGTH = 16;

/** The key that a lab and its nodes share; empty if there is none. It is no flag, which other users could read. */
export function labKey(): string {
  const key = process.env.ANEL_LAB_KEY ?? '';
  if (key === '' || key.length >= LEAST_LENGTH) return key;
  throw new UsageError(`ANEL_LAB_KEY is too short to resist guessing. Give it at least ${LEAST_LENGTH} characters.`);
}
