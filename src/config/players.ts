import { machineOf, parseAddress } from './address.js';
import { ConfigError, quote, refuse } from './error.js';
import { type Item, placeOf } from './item.js';
import type { PlayerEntry } from './schema.js';
import { fold } from './spelling.js';

export interface Player {
  id: number;
  name: string;
  /** A host name or an IP address, without brackets or port. */
  addr: string;
  port: number;
}

type Locate = (key: keyof PlayerEntry) => string;

/** Fills in the entries' defaults and checks them against each other. `root` gives the places. */
export function seatPlayers(entries: readonly PlayerEntry[], root: Item): { players: Player[]; dealer: number } {
  const players: Player[] = [];
  let dealer: Player | undefined;
  for (const [position, entry] of entries.entries()) {
    const at: Locate = (key) => placeOf(root, 'players', position, key);
    const id = entry.id ?? position;
    const player = { id, name: checkedName(entry.name ?? `Player ${id}`, at('name')), ...endpoint(entry, at) };
    for (const earlier of players) checkDistinct(player, earlier, at);
    if (entry.dealer && dealer) {
      const cure = 'Keep "dealer" on the one player who deals first.';
      refuse(at('dealer'), `${dealer.name} and ${player.name} are both marked as the dealer`, cure);
    }
    if (entry.dealer) dealer = player;
    players.push(player);
  }
  return { players, dealer: dealer?.id ?? entries[0]?.id ?? 0 };
}

function checkedName(name: string, place: string): string {
  // Joiners stay, since emoji and some scripts need them.
  if (/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u.test(name) || !/[^\p{DI}\s]/u.test(name)) {
    refuse(place, `the name ${quote(name)} has a control or invisible character`, 'Type it again without it.');
  }
  if (name.includes('\ufffd')) {
    refuse(place, `the name ${quote(name)} has a damaged letter`, 'Type it again, and save the file as UTF-8.');
  }
  return name.replace(/\s+/g, ' ');
}

function endpoint(entry: PlayerEntry, at: Locate): Pick<Player, 'addr' | 'port'> {
  const { addr, port = entry.port } = parseAddress(entry.addr, at('addr'));
  if (port === undefined) refuse(at('port'), `${addr} has no port`, 'Add one, such as "port": 20001.');
  if (entry.port !== undefined && entry.port !== port) {
    refuse(at('port'), `"port" says ${entry.port} but "addr" says ${port}`, 'Keep only one.');
  }
  return { addr, port };
}

const asSeen = (name: string): string =>
  name
    .normalize('NFKC')
    .replace(/\p{DI}/gu, '')
    .toLowerCase();
const namesId = (text: string, id: number): boolean => /^\d+$/.test(text) && Number(text) === id;

function checkDistinct(player: Player, earlier: Player, at: Locate): void {
  if (player.id === earlier.id) {
    refuse(at('id'), `two players have the id ${player.id}`, 'Give each its own "id", or leave out all the ids.');
  }
  if (asSeen(player.name) === asSeen(earlier.name)) {
    refuse(at('name'), `two players are named ${quote(player.name)}`, 'Give each its own name.');
  }
  if (namesId(player.name, earlier.id) || namesId(earlier.name, player.id)) {
    refuse(at('name'), "one player's name is another's id, so --seat could mean either", 'Put a letter in the name.');
  }
  if (machineOf(player) === machineOf(earlier) && player.port === earlier.port) {
    const fault = `${earlier.name} and ${player.name} have the same address, ${player.addr} port ${player.port}`;
    refuse(at('addr'), fault, 'Correct the address, or give players on one machine different ports.');
  }
}

/** The id of the seat that `--seat` names. Letter case never matters, nor accents where only one name fits. */
export function findSeat({ players }: { players: readonly Player[] }, idOrName: string | number): number {
  const wanted = String(idOrName).trim();
  const tests: ((player: Player) => boolean)[] = [
    ({ id }) => namesId(wanted, id),
    ({ name }) => asSeen(name) === asSeen(wanted),
    ({ name }) => fold(name) === fold(wanted),
  ];
  for (const test of tests) {
    const [found, another] = players.filter(test);
    if (found && !another) return found.id;
  }
  const seats = players.map(({ id, name }) => `${id} (${name})`).join(', ');
  throw new ConfigError(`--seat: there is no seat ${quote(wanted)}. Give the id or the name of one of: ${seats}.`);
}
