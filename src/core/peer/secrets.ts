import { z } from 'zod';
import { decode, encode, hashText, KEY_BYTES, Keyring, type Self } from '../dealing/index.js';
import type { Seat } from '../table/game.js';

/** Made once a game, and kept across restarts. */
export const secretsSchema = z.object({
  /** Public: it makes the game's id fresh. */
  nonce: z.string().regex(/^[\w-]{22}$/),
  seed: z.string().regex(/^[\w-]{43}$/),
  /** The deals depend on the seed alone, and not on the game's id. */
  repeatable: z.boolean().optional(),
  /** Absent from the first release's secrets, whose games go on by its rules. */
  guarded: z.boolean().optional(),
});
export type Secrets = z.infer<typeof secretsSchema>;

/** `entropy`: at least 48 random bytes. With `seeded`, anyone who guesses the number can read this seat's cards. */
export function makeSecrets(entropy: Uint8Array, seeded?: { seed: number; seat: Seat }): Secrets {
  const nonce = encode(entropy.subarray(KEY_BYTES, KEY_BYTES + 16));
  const seed = seeded
    ? Buffer.from(hashText(`seed ${seeded.seed} ${seeded.seat}`), 'hex')
    : entropy.subarray(0, KEY_BYTES);
  return secretsSchema.parse({ nonce, seed: encode(seed), ...(seeded && { repeatable: true }), guarded: true });
}

export function keyringOf(secrets: Secrets): Keyring {
  return new Keyring(decode(secrets.seed));
}

export function selfOf(node: Seat, secrets: Secrets, game: string): Self {
  const keyring = keyringOf(secrets);
  return { node, keyring, root: keyring.root(secrets.repeatable ? '' : game) };
}
