/** From a game's greetings to the things that read its log. */

import {
  authenticate,
  hashText,
  KEY_BYTES,
  type Keyring,
  type PublicKeys,
  parsePublicKeys,
  verify,
} from '../dealing/index.js';
import { canonicalJson, EntrySigner, type Genesis, gameIdOf, type Signer } from '../ring/index.js';
import type { Game, Seat } from '../table/game.js';
import { type Applied, Table, type TableSettings, tableSettingsSchema } from '../table/index.js';
import type { Report } from './events.js';
import { type Secrets, selfOf } from './secrets.js';

/** Ends a greeting's nonce. That is the one field which the first release copies into the genesis without reading it. */
const GUARDED_MARK = '.2';

export function greetingOf(seat: Seat, secrets: Secrets, keyring: Keyring): Genesis['greetings'][number] {
  return { id: seat, nonce: secrets.nonce + (secrets.guarded ? GUARDED_MARK : ''), keys: keyring.publicKeys };
}

/** The seats that keep a `fair` table from being guarded, since they greeted as the first release does. */
export function olderSeats(genesis: Genesis): Seat[] {
  if (settingsOf(genesis).dealing !== 'fair') return [];
  return genesis.greetings.filter(({ nonce }) => !nonce.endsWith(GUARDED_MARK)).map(({ id }) => id);
}

function isGuarded(genesis: Genesis): boolean {
  return settingsOf(genesis).dealing === 'fair' && olderSeats(genesis).length === 0;
}

function settingsOf(genesis: Genesis): TableSettings {
  return tableSettingsSchema.parse(genesis.terms.settings);
}

/** Without a keyring it only checks. */
export function signerOf(genesis: Genesis, keyring?: Keyring): Signer | undefined {
  if (settingsOf(genesis).dealing !== 'fair') return undefined;
  const keys = keysOf(genesis);
  return {
    sign: (text) => keyring?.sign(text) ?? '',
    verify: (node, text, signature) => verify(text, signature, keys.get(node)?.signing ?? new Uint8Array()),
    guard: isGuarded(genesis)
      ? { genesis: canonicalJson(genesis), hash: hashText, mac: keyring && macOf(genesis, keyring) }
      : undefined,
  };
}

export function entrySignerOf(genesis: Genesis, keyring?: Keyring): EntrySigner {
  return new EntrySigner(gameIdOf(genesis, hashText), signerOf(genesis, keyring));
}

/** Undefined for a stranger, whose keys are not this game's. */
function macOf(genesis: Genesis, keyring: Keyring): EntrySigner['mac'] {
  if (!genesis.greetings.some(({ keys }) => keys === keyring.publicKeys)) return undefined;
  const gameId = gameIdOf(genesis, hashText);
  const shared = new Map([...keysOf(genesis)].map(([node, keys]) => [node, keyring.keyWith(keys, gameId)]));
  return (other, text) => authenticate(text, shared.get(other) ?? new Uint8Array(KEY_BYTES));
}

export function tableOf(
  game: Game,
  genesis: Genesis,
  seat: Seat,
  secrets: Secrets | undefined,
  report: (report: Report) => void,
  onApplied?: (applied: Applied) => void,
): Table {
  const gameId = gameIdOf(genesis, hashText);
  return new Table({
    game,
    gameId,
    settings: settingsOf(genesis),
    keys: keysOf(genesis),
    guarded: isGuarded(genesis),
    seat,
    self: secrets && selfOf(seat, secrets, gameId),
    emit: (event, view) => report({ event, view }),
    onApplied,
  });
}

export function startReport(genesis: Genesis, seat: Seat, table: Table, resumed: boolean): Report {
  const gameId = gameIdOf(genesis, hashText);
  return {
    event: { event: 'start', seat, gameId, settings: settingsOf(genesis), resumed },
    view: table.play.snapshot(seat),
  };
}

function keysOf(genesis: Genesis): Map<Seat, PublicKeys> {
  return new Map(genesis.greetings.map(({ id, keys }) => [id, parsePublicKeys(keys)]));
}
