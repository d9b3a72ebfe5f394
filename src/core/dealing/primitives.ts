/** All the cryptography, as thin calls into libsodium. Nothing here draws randomness of its own. */
import sodium from 'libsodium-wrappers-sumo';
import { attempt } from '../attempt.js';

await sodium.ready;

export type Bytes = Uint8Array;
export type Label = readonly (string | number)[];

/** The size of a secret, a public key, a point and a scalar alike. */
export const KEY_BYTES = 32;
/** What `seal` adds to a message. */
export const SEAL_BYTES = KEY_BYTES + 16;

export function encode(...chunks: readonly Bytes[]): string {
  return Buffer.concat(chunks).toString('base64url');
}

export function decode(text: string | undefined): Buffer {
  return Buffer.from(text ?? '', 'base64url');
}

export function split(bytes: Bytes, size: number): Bytes[] {
  return Array.from({ length: bytes.length / size }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

/** BLAKE2b-256, in hex. */
export function hashText(text: string): string {
  return Buffer.from(sodium.crypto_generichash(32, Buffer.from(text), null)).toString('hex');
}

/** Keyed BLAKE2b: as many independent secrets as there are labels. */
export function derive(secret: Bytes, label: Label, size: number = KEY_BYTES): Bytes {
  return sodium.crypto_generichash(size, Buffer.from(JSON.stringify(label)), secret);
}

/** `count` numbers of 128 bits: wide enough that neither a tie nor a remainder's bias will ever be seen. */
export function wideNumbers(secret: Bytes, count: number): bigint[] {
  const stream = sodium.randombytes_buf_deterministic(count * 16, secret);
  return split(stream, 16).map((bytes) => BigInt(`0x${Buffer.from(bytes).toString('hex')}`));
}

export function permute<T>(items: readonly T[], secret: Bytes): T[] {
  const tags = wideNumbers(secret, items.length);
  const tagged = items.map((item, at) => ({ item, tag: tags[at] ?? 0n }));
  return tagged.sort((a, b) => (a.tag < b.tag ? -1 : 1)).map(({ item }) => item);
}

export interface KeyPair {
  publicKey: Bytes;
  privateKey: Bytes;
}

export const signingPair = (secret: Bytes): KeyPair => sodium.crypto_sign_seed_keypair(secret);
export const boxPair = (secret: Bytes): KeyPair => sodium.crypto_box_seed_keypair(secret);

export function sign(text: string, pair: KeyPair): string {
  return encode(sodium.crypto_sign_detached(Buffer.from(text), pair.privateKey));
}

export function verify(text: string, signature: string, publicKey: Bytes): boolean {
  return attempt(() => sodium.crypto_sign_verify_detached(decode(signature), Buffer.from(text), publicKey)) ?? false;
}

/** The key that two X25519 key pairs share. Undefined if `other` is no usable key. */
export function sharedKey(pair: KeyPair, other: Bytes): Bytes | undefined {
  return attempt(() => sodium.crypto_box_beforenm(other, pair.privateKey));
}

/** A message authentication code: keyed BLAKE2b, of 128 bits. */
export function authenticate(text: string, key: Bytes): string {
  return encode(sodium.crypto_generichash(16, Buffer.from(text), key));
}

const ONE_USE_NONCE = new Uint8Array(24);

/**
 * Encrypts to one X25519 key, under a key pair used for this message alone. The pair comes from `secret`, so an
 * auditor who learns that can seal the message again and compare.
 */
export function seal(message: Bytes, reader: Bytes, secret: Bytes): string | undefined {
  const once = boxPair(derive(secret, ['seal', encode(reader), encode(message)]));
  return attempt(() => encode(once.publicKey, sodium.crypto_box_easy(message, ONE_USE_NONCE, reader, once.privateKey)));
}

export function unseal(sealed: string | undefined, pair: KeyPair): Bytes | undefined {
  const bytes = decode(sealed);
  const sender = bytes.subarray(0, KEY_BYTES);
  return attempt(() => sodium.crypto_box_open_easy(bytes.subarray(KEY_BYTES), ONE_USE_NONCE, sender, pair.privateKey));
}

/** A ristretto255 point whose relation to any other text's point nobody knows. */
export function pointOf(text: string): Bytes {
  return sodium.crypto_core_ristretto255_from_hash(sodium.crypto_generichash(64, Buffer.from(text), null));
}

export function scalarOf(secret: Bytes, label: Label): Bytes {
  return sodium.crypto_core_ristretto255_scalar_reduce(derive(secret, label, 64));
}

export function product(scalars: readonly Bytes[]): Bytes {
  return scalars.reduce((a, b) => sodium.crypto_core_ristretto255_scalar_mul(a, b));
}

export const invert = (scalar: Bytes): Bytes => sodium.crypto_core_ristretto255_scalar_invert(scalar);

/** Undefined where the bytes are no point, or the scalar is zero. */
export function multiply(scalar: Bytes, point: Bytes): Bytes | undefined {
  return attempt(() => sodium.crypto_scalarmult_ristretto255(scalar, point));
}
