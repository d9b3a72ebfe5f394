import {
  type Bytes,
  boxPair,
  decode,
  derive,
  encode,
  KEY_BYTES,
  type KeyPair,
  seal,
  sharedKey,
  sign,
  signingPair,
  unseal,
} from './primitives.js';

export interface PublicKeys {
  signing: Bytes;
  box: Bytes;
}

export function parsePublicKeys(text: string): PublicKeys {
  const bytes = decode(text);
  return { signing: bytes.subarray(0, KEY_BYTES), box: bytes.subarray(KEY_BYTES) };
}

/** False for a key to which nothing can be sealed. */
export function isUsable(keys: PublicKeys): boolean {
  return seal(new Uint8Array(1), keys.box, new Uint8Array(KEY_BYTES)) !== undefined;
}

/** All of one node's secrets, derived from one seed so that a restart loses none. */
export class Keyring {
  readonly publicKeys: string;
  readonly #signing: KeyPair;
  readonly #box: KeyPair;

  constructor(private readonly seed: Bytes) {
    this.#signing = signingPair(derive(seed, ['signing']));
    this.#box = boxPair(derive(seed, ['box']));
    this.publicKeys = encode(this.#signing.publicKey, this.#box.publicKey);
  }

  /** The secret behind every shuffle, key and draw of one game. It is disclosed for the audit; the seed never is. */
  root(game: string): Bytes {
    return derive(this.seed, ['root', game]);
  }

  sign(text: string): string {
    return sign(text, this.#signing);
  }

  /** What only this node and `other` know, for the game of that id. A node with an unusable key is named, and needs no secret. */
  keyWith(other: PublicKeys, game: string): Bytes {
    return derive(sharedKey(this.#box, other.box) ?? new Uint8Array(KEY_BYTES), ['mac', game]);
  }

  /** For messages that no audit opens. `occasion` keeps equal messages from looking equal. */
  seal(message: Bytes, reader: PublicKeys, occasion: string): string | undefined {
    return seal(message, reader.box, derive(this.seed, ['private', occasion]));
  }

  unseal(sealed: string | undefined): Bytes | undefined {
    return unseal(sealed, this.#box);
  }
}
