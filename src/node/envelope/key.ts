import { scrypt } from 'node:crypto';
import sodium from 'libsodium-wrappers-sumo';

/** Nodes must reach one key before they have exchanged anything, so the salt is fixed. */
const SALT = 'anel table password 1';
/** 16 MiB, five times over. Node gives that memory back, where libsodium's WebAssembly heap would keep it. */
const COST = { N: 2 ** 14, r: 8, p: 5 };
const KEY_BYTES = 32;

/** The table's key. Once it is here, the cipher is ready too. */
export async function stretch(password: string): Promise<Uint8Array> {
  await sodium.ready;
  // Systems differ in how they encode accents, and cmd.exe's `set` keeps trailing spaces.
  const typed = password.normalize('NFC').trim();
  return new Promise((resolve, reject) => {
    scrypt(typed, SALT, KEY_BYTES, COST, (error, key) => (error ? reject(error) : resolve(key)));
  });
}
