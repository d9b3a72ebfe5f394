/**
 * Shuffling, hiding and opening cards, and shared random draws. Pure: each procedure is a generator of rounds, and
 * the table carries the rounds' parts over the ring. docs/security.md says what each way of dealing promises.
 */
import { FairDeal } from './fair.js';
import type { Deal, DealOrder } from './protocol.js';
import { TrustedDeal } from './trusted.js';

export { draw } from './draw.js';
export { isUsable, Keyring, type PublicKeys, parsePublicKeys } from './keyring.js';
export { authenticate, type Bytes, decode, encode, hashText, KEY_BYTES, verify } from './primitives.js';
export {
  type Deal,
  Foul,
  type Part,
  type Protocol,
  ROUND_TYPES,
  type Roots,
  type Round,
  type Self,
} from './protocol.js';

export function makeDeal(dealing: 'dealer' | 'fair', order: DealOrder): Deal {
  return dealing === 'fair' ? new FairDeal(order) : new TrustedDeal(order);
}
