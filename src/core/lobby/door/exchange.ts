/**
 * How a short code lets someone in without becoming guessable from a capture: a password-authenticated key exchange,
 * after CPace. It is Diffie-Hellman on ristretto255, with a generator that is a hash of the code. Each side's share is
 * a random point whatever the code, and the two reach one key only if their codes are the same.
 *
 *   knock    joiner -> door   session, share
 *   answer   door -> joiner   session, share
 *   request  joiner -> door   session, share, and under the key: who asks    <- the one guess is judged here
 *   verdict  door -> joiner   session, and under the key: the table's own key, or why not
 */

import { z } from 'zod';
import { type Bytes, derive, encode, KEY_BYTES, multiply, pointOf, scalarOf } from '../../dealing/primitives.js';
import { idSchema, nameSchema } from '../records.js';

export const SESSION_BYTES = 16;
export const OPENING_BYTES = SESSION_BYTES + KEY_BYTES;
/** A request is padded to this, so that no verdict is longer than what drew it. */
export const REQUEST_BYTES = 256;
/** A verdict's first byte. Only the last is followed by anything. */
export const JUDGED = { wrong: 0, slowDown: 1, right: 2 } as const;

export const requestSchema = z.object({ machine: idSchema, name: nameSchema, kind: z.enum(['person', 'script']) });
export type Request = z.infer<typeof requestSchema>;

const refusalSchema = z.enum(['full', 'name_taken']);
export type DoorRefusal = z.infer<typeof refusalSchema>;

export const verdictSchema = z.union([
  /** `arrived`: the newcomer's place in the order of arrival. */
  z.object({ table: idSchema, key: z.base64url().length(43), arrived: z.int().min(0) }),
  z.object({ refused: refusalSchema }),
]);
export type Verdict = z.infer<typeof verdictSchema>;

export interface Side {
  share: Bytes;
  /** A key for each direction. Undefined if the other's share is no point. */
  keys(other: Bytes): { request: Bytes; verdict: Bytes } | undefined;
}

export function sideOf(role: 'joiner' | 'door', code: string, session: Bytes, secret: Bytes): Side {
  const scalar = scalarOf(secret, [role, encode(session)]);
  const share = multiply(scalar, pointOf(`anel table ${code} ${encode(session)}`)) ?? new Uint8Array(KEY_BYTES);
  return {
    share,
    keys(other) {
      const shared = multiply(scalar, other);
      const transcript = role === 'joiner' ? encode(session, share, other) : encode(session, other, share);
      return (
        shared && { request: derive(shared, ['request', transcript]), verdict: derive(shared, ['verdict', transcript]) }
      );
    },
  };
}
