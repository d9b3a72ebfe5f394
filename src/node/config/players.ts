import { listed, type Phrase } from '../../core/language.js';
import { asSeen } from '../../core/lobby/names.js';
import { machineOf, parseAddress } from './address.js';
import { quote, refuse } from './error.js';
import { type Item, placeOf } from './item.js';
import type { PlayerEntry } from './schema.js';
import { fold } from './spelling.js';

export interface NamedAddress {
  id: number;
  name: string;
  /** A host name or an IP address, without brackets or port. */
  addr: string;
  port: number;
}

type Locate = (key: keyof PlayerEntry) => Phrase;

/** Fills in the entries' defaults and checks them against each other. `root` gives the places. */
export function seatPlayers(entries: readonly PlayerEntry[], root: Item): { players: NamedAddress[]; dealer: number } {
  const players: NamedAddress[] = [];
  let dealer: NamedAddress | undefined;
  for (const [position, entry] of entries.entries()) {
    const at: Locate = (key) => placeOf(root, 'players', position, key);
    const id = entry.id ?? position;
    const player = { id, name: checkedName(entry.name ?? `Player ${id}`, at('name')), ...endpoint(entry, at) };
    for (const earlier of players) checkDistinct(player, earlier, at);
    if (entry.dealer && dealer) {
      refuse(at('dealer'), {
        en: `${dealer.name} and ${player.name} are both marked as the dealer. Keep "dealer" on the one player who deals first.`,
        pt: `${dealer.name} e ${player.name} estão ambos marcados para dar as cartas. Deixe "dealer" só em quem dá primeiro.`,
      });
    }
    if (entry.dealer) dealer = player;
    players.push(player);
  }
  return { players, dealer: dealer?.id ?? entries[0]?.id ?? 0 };
}

function checkedName(name: string, place: Phrase): string {
  // Joiners stay, since emoji and some scripts need them.
  if (/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/u.test(name) || !/[^\p{DI}\s]/u.test(name)) {
    refuse(place, {
      en: `the name ${quote(name)} has a control or invisible character. Type it again without it.`,
      pt: `o nome ${quote(name)} tem um caractere de controle ou invisível. Digite-o de novo.`,
    });
  }
  if (name.includes('\ufffd')) {
    refuse(place, {
      en: `the name ${quote(name)} has a damaged letter. Type it again, and save the file as UTF-8.`,
      pt: `o nome ${quote(name)} tem uma letra corrompida. Digite-o de novo e salve o arquivo como UTF-8.`,
    });
  }
  return name.replace(/\s+/g, ' ');
}

function endpoint(entry: PlayerEntry, at: Locate): Pick<NamedAddress, 'addr' | 'port'> {
  const { addr, port = entry.port } = parseAddress(entry.addr, at('addr'));
  if (port === undefined) {
    refuse(at('port'), {
      en: `${addr} has no port. Add one, such as "port": 20001.`,
      pt: `${addr} está sem porta. Acrescente uma, como "port": 20001.`,
    });
  }
  if (entry.port !== undefined && entry.port !== port) {
    refuse(at('port'), {
      en: `"port" says ${entry.port} but "addr" says ${port}. Keep only one.`,
      pt: `"port" diz ${entry.port}, mas "addr" diz ${port}. Deixe só uma das portas.`,
    });
  }
  return { addr, port };
}

const namesId = (text: string, id: number): boolean => /^\d+$/.test(text) && Number(text) === id;

function checkDistinct(player: NamedAddress, earlier: NamedAddress, at: Locate): void {
  if (player.id === earlier.id) {
    refuse(at('id'), {
      en: `two players have the id ${player.id}. Give each its own "id", or leave out all the ids.`,
      pt: `dois jogadores têm o id ${player.id}. Dê um "id" diferente a cada um ou tire todos os ids.`,
    });
  }
  if (asSeen(player.name) === asSeen(earlier.name)) {
    refuse(at('name'), {
      en: `two players are named ${quote(player.name)}. Give each its own name.`,
      pt: `dois jogadores se chamam ${quote(player.name)}. Dê um nome diferente a cada um.`,
    });
  }
  if (namesId(player.name, earlier.id) || namesId(earlier.name, player.id)) {
    refuse(at('name'), {
      en: "one player's name is another's id, so --seat could mean either. Put a letter in the name.",
      pt: 'o nome de um jogador é o id de outro, e --seat ficaria ambíguo. Ponha uma letra no nome.',
    });
  }
  if (machineOf(player) === machineOf(earlier) && player.port === earlier.port) {
    const both = listed([earlier.name, player.name], 'and');
    refuse(at('addr'), {
      en: `${both.en} have the same address, ${player.addr} port ${player.port}. Correct the address, or give players on one machine different ports.`,
      pt: `${both.pt} têm o mesmo endereço, ${player.addr} porta ${player.port}. Corrija o endereço ou dê portas diferentes a quem divide uma máquina.`,
    });
  }
}

/** The id of the seat that `--seat` names. Letter case never matters, nor accents where only one name fits. */
export function findSeat(
  { players }: { players: readonly Pick<NamedAddress, 'id' | 'name'>[] },
  idOrName: string | number,
  flag = '--seat',
): number {
  const wanted = String(idOrName).trim();
  const tests: ((player: (typeof players)[number]) => boolean)[] = [
    ({ id }) => namesId(wanted, id),
    ({ name }) => asSeen(name) === asSeen(wanted),
    ({ name }) => fold(name) === fold(wanted),
  ];
  for (const test of tests) {
    const [found, another] = players.filter(test);
    if (found && !another) return found.id;
  }
  const seats = players.map(({ id, name }) => `${id} (${name})`).join(', ');
  return refuse(flag, {
    en: `there is no seat ${quote(wanted)}. Give the id or the name of one of: ${seats}.`,
    pt: `não existe o lugar ${quote(wanted)}. Dê o id ou o nome de um destes: ${seats}.`,
  });
}
