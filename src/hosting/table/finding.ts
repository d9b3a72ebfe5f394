/** From a code to a table that knows it. */

import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { joined, type Texts } from '../../core/language.js';
import { type Address, type Datagram, type Joiner, LOBBY_VERSION, type Progress } from '../../core/lobby/index.js';
import { hostAndPort } from '../../node/config/address.js';
import { PROBE_BYTES, readProbe, writeProbe } from '../../node/probes/datagram.js';
import { NodeError } from '../../node/system/errors.js';
import type { Discovery, Sighting } from '../../node/table/discovery.js';
import type { TablePort } from '../../node/table/index.js';
import { REFUSALS } from '../../ui/lobby/index.js';
import { UsageError } from '../process/failure.js';
import { warn } from '../process/messages.js';
import type { Premises } from './premises.js';

const ROUND_MS = 250;
/** Every table in reach has answered by then. */
const LISTEN_MS = 1500;
const ADVISE_MS = 3000;
const GIVE_UP_MS = 30_000;
const MAX_TABLES = 32;

const WRONG_CODE = {
  en: 'Wrong code: no table in reach has it. Check it with the host. If it is right, that table is out of sight: add --at and the address on its screen.',
  pt: 'Código errado: nenhuma mesa ao alcance o tem. Confira com o anfitrião. Se estiver certo, a mesa não está à vista: acrescente --at e o endereço que aparece na tela dele.',
};
const WRONG_CODE_THERE = {
  en: 'Wrong code: the table at that address has another. Check it with the host.',
  pt: 'Código errado: o da mesa nesse endereço é outro. Confira com o anfitrião.',
};
const GAVE_UP = { en: `Gave up after ${GIVE_UP_MS / 1000} s.`, pt: `Desistindo após ${GIVE_UP_MS / 1000} s.` };
const OTHER_VERSION = {
  en: 'That table runs another release of anel, whose lobby this one cannot speak. Install the same version on every machine.',
  pt: 'Essa mesa usa outra versão do anel, com a qual esta não conversa. Instale a mesma versão em todas as máquinas.',
};
const SLOW_DOWN = {
  en: 'That table has been given too many wrong codes, and takes only one now and then. Still trying…',
  pt: 'Essa mesa recebeu códigos errados demais, e só aceita um de vez em quando. Tentando ainda…',
};
export const NO_TABLE = {
  en: "No table is in sight. Some networks, such as campus Wi-Fi, block multicast: then add --at HOST[:PORT], with the address that the host's screen shows.",
  pt: 'Nenhuma mesa à vista. Algumas redes, como o Wi-Fi de um campus, bloqueiam multicast: nesse caso, acrescente --at MÁQUINA[:PORTA], com o endereço que a tela do anfitrião mostra.',
};

/** Another code may do better. */
export class WrongCode extends UsageError {}

type Admitted = Extract<NonNullable<Joiner['verdict']>, { key: string }>;

/** The tables that answer within a moment. */
export async function tablesInReach(discovery: Discovery, signal: AbortSignal): Promise<Sighting[]> {
  const tables = new Map<string, Sighting>();
  discovery.onSighting = (sighting) => {
    if (tables.size < MAX_TABLES && !tables.has(sighting.table)) tables.set(sighting.table, sighting);
  };
  for (let waited = 0; waited < (tables.size > 0 ? LISTEN_MS : ADVISE_MS) && !signal.aborted; waited += ROUND_MS) {
    discovery.ask();
    await sleep(ROUND_MS);
  }
  return [...tables.values()];
}

/** Knocks at `doors`, or else at each table in sight. Undefined if it was interrupted. */
export async function findTable(
  joiner: Joiner,
  doors: readonly Address[],
  { port, discovery }: Premises,
  signal: AbortSignal,
): Promise<Admitted | undefined> {
  const search = new Search(joiner, doors, port);
  const multicast = doors.length === 0 ? discovery : undefined;
  if (multicast) multicast.onSighting = (sighting) => search.sighted(sighting);
  const told = new Set<string>();
  while (!signal.aborted) {
    multicast?.ask();
    await search.round(signal);
    if (joiner.verdict) return admitted(joiner.verdict);
    const { failure, advice } = search;
    if (failure) throw failure;
    if (advice && !told.has(advice.en)) warn(advice);
    if (advice) told.add(advice.en);
  }
  return undefined;
}

/** A table that may have the code. One of its doors is enough, unless that one stays silent. */
interface Candidate {
  doors: readonly Address[];
  triedAt: number;
  otherVersion: boolean;
}

/** The tables that are being tried, and what their answers come to. */
class Search {
  readonly #candidates = new Map<string, Candidate>();
  readonly #began = performance.now();
  readonly #answered = new AbortController();
  /** Set if what answers at `--at` is the node of a config. */
  #nodeVersion: string | undefined;

  /** `given` are the addresses of `--at`. */
  constructor(
    private readonly joiner: Joiner,
    private readonly given: readonly Address[],
    private readonly port: TablePort,
  ) {
    port.onLobby = (datagram, from) => {
      this.#send(joiner.receive(datagram, from));
      if (joiner.verdict) this.#answered.abort();
    };
    port.onOther = (datagram) => {
      const probe = readProbe(datagram);
      if (typeof probe === 'object') this.#nodeVersion = probe.card?.version;
    };
    if (given.length > 0) this.#candidates.set('--at', { doors: given, triedAt: this.#began, otherVersion: false });
    this.#send(given.flatMap((door) => joiner.knock(door)));
  }

  /** Why there is no use in going on. */
  get failure(): NodeError | undefined {
    const states = this.#states;
    const direct = this.given.length > 0;
    const allRefuse = states.length > 0 && states.every((state) => state === 'wrong_code' || state === 'other_version');
    if (allRefuse && (direct || this.#waitedMs > LISTEN_MS)) {
      if (!states.includes('wrong_code')) return new UsageError(OTHER_VERSION);
      const others = states.includes('other_version') ? [OTHER_VERSION] : [];
      return new WrongCode(joined([direct ? WRONG_CODE_THERE : WRONG_CODE, ...others], '\n'));
    }
    if (this.#nodeVersion !== undefined) return new UsageError(notATable(this.#nodeVersion));
    return this.#waitedMs > GIVE_UP_MS ? new NodeError(GAVE_UP) : undefined;
  }

  /** What to tell the user while it goes on. */
  get advice(): Texts | undefined {
    if (this.#states.includes('slow_down')) return SLOW_DOWN;
    if (this.#waitedMs <= ADVISE_MS) return undefined;
    const silent = [...this.#candidates.values()].find((table) => this.#progressOf(table) === 'silent')?.doors[0];
    return silent ? noAnswer(silent) : NO_TABLE;
  }

  sighted({ table: id, address, version }: Sighting): void {
    const now = performance.now();
    const table = this.#candidates.get(id) ?? {
      doors: [],
      triedAt: -Infinity,
      otherVersion: version !== LOBBY_VERSION,
    };
    const due = this.#progressOf(table) === 'silent' && now - table.triedAt > 2 * ROUND_MS;
    if (!due || table.doors.includes(address) || this.#candidates.size >= MAX_TABLES) return;
    this.#candidates.set(id, { ...table, doors: [...table.doors, address], triedAt: now });
    this.#send(this.joiner.knock(address));
  }

  /** Waits a moment for a verdict, and asks again wherever there is none. */
  async round(signal: AbortSignal): Promise<void> {
    await sleep(ROUND_MS, undefined, { signal: AbortSignal.any([signal, this.#answered.signal]) }).catch(() => {});
    if (this.joiner.verdict) return;
    this.#send(this.joiner.repeat());
    if (this.#states.includes('silent')) this.#send(this.given.flatMap(probeAt));
  }

  get #waitedMs(): number {
    return performance.now() - this.#began;
  }

  get #states(): Progress[] {
    return [...this.#candidates.values()].map((table) => this.#progressOf(table));
  }

  #progressOf({ doors, otherVersion }: Candidate): Progress {
    if (otherVersion) return 'other_version';
    return doors.map((door) => this.joiner.progressAt(door)).find((state) => state && state !== 'silent') ?? 'silent';
  }

  #send(datagrams: readonly Datagram[]): void {
    for (const { to, bytes } of datagrams) this.port.send(to, bytes);
  }
}

function admitted(verdict: NonNullable<Joiner['verdict']>): Admitted {
  if ('key' in verdict) return verdict;
  const cure = verdict.refused === 'name_taken' ? ' (--name)' : '';
  throw new UsageError(joined([REFUSALS[verdict.refused], cure]));
}

/** The doctor's probe, which a node of any release answers. */
function probeAt(to: Address): Datagram[] {
  const bytes = writeProbe(
    { visit: randomBytes(8).toString('hex'), id: 0, route: [0], at: 0, ask: 0 },
    0,
    PROBE_BYTES.withCard,
  );
  return bytes ? [{ to, bytes }] : [];
}

function noAnswer(door: Address): Texts {
  const [ip = '', port] = door.split(' ');
  const at = hostAndPort(ip, Number(port));
  return {
    en: `No table answers at ${at}. Check that address, and open UDP port ${port} in that machine's firewall. An older release of anel has no "anel host".`,
    pt: `Nenhuma mesa responde em ${at}. Confira esse endereço e libere a porta UDP ${port} no firewall daquela máquina. Uma versão antiga do anel não tem "anel host".`,
  };
}

function notATable(version: string): Texts {
  return {
    en: `What answers there is "anel node" (version ${version}), which has no table to join: it plays from a config, or is an older release. Update it, and run "anel host" there; or take a seat of its config with "anel node".`,
    pt: `Quem responde lá é um "anel node" (versão ${version}), que não tem mesa em que entrar: joga por uma configuração ou é de uma versão antiga. Atualize-o e rode "anel host" lá, ou ocupe um lugar da configuração com "anel node".`,
  };
}
