import type { Keyring, PublicKeys } from '../dealing/index.js';

/** A whisper is padded to a multiple of this, so that its length does not tell one signal from another. */
const PAD_BYTES = 128;

/** Text that can move no cursor and turn no line round. */
export function plainText(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, ' ').trim();
}

export function sealWhisper(text: string, from: Keyring, to: PublicKeys, occasion: string): string | undefined {
  const padded = Buffer.alloc(Math.ceil(Buffer.byteLength(text) / PAD_BYTES) * PAD_BYTES, ' ');
  padded.write(text);
  return from.seal(padded, to, occasion);
}

export function openWhisper(sealed: string, keyring: Keyring): string | undefined {
  const padded = keyring.unseal(sealed);
  return padded && Buffer.from(padded).toString();
}
