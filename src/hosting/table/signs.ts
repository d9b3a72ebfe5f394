import type { Texts } from '../../core/language.js';
import type { Lobby } from '../../core/lobby/index.js';
import { hostAndPort } from '../../node/config/address.js';
import { isPlainFrame } from '../../node/envelope/datagram.js';
import { type Pass, TABLE_PORT } from '../../node/table/index.js';
import type { PageServer } from '../../ui/web/server/index.js';
import { type HostedOptions, ownAddress, type Premises } from './premises.js';
import type { Table } from './table.js';

/** With nobody come by then, multicast may be blocked. */
const LONELY_MS = 4000;
const STRAY_MS = 10_000;

/** How others find this table: what it announces, and what its screens show them. */
export class Signs {
  #address: string;
  #stray: { ip: string; at: number } | undefined;
  readonly #began = performance.now();

  constructor(
    private readonly options: HostedOptions,
    private readonly premises: Premises,
    private readonly pass: Omit<Pass, 'port'>,
    private readonly lobby: Lobby,
  ) {
    const { port, discovery } = premises;
    const { table, machine } = pass;
    this.#address = ownAddress(options, lobby);
    port.onOther = (datagram, { address: ip }) => {
      if (isPlainFrame(datagram)) this.#stray = { ip, at: performance.now() };
    };
    if (!discovery) return;
    discovery.onSighting = (sighting) =>
      sighting.table === table && lobby.missesSomeone && lobby.greet(sighting.address);
    discovery.announce = () => {
      if (!lobby.situation) return undefined;
      const { host, setup, present } = lobby.situation;
      return { table, machine, port: port.main.port, host: host?.name ?? '', game: setup.game, people: present.length };
    };
  }

  /** Follows this machine's address, and looks for whoever may have got a new one. */
  step(): void {
    this.#address = ownAddress(this.options, this.lobby);
    if (this.lobby.missesSomeone) this.premises.discovery?.ask();
  }

  shown(door: PageServer | undefined): ReturnType<Table['signs']> {
    const { code, machine } = this.pass;
    const { situation } = this.lobby;
    const { port } = this.premises.port.main;
    const now = performance.now();
    const at = port === TABLE_PORT ? this.#address : hostAndPort(this.#address, port);
    const alone = situation?.host?.machine === machine && situation.machines.length === 1 && !situation.match;
    const notices = [
      ...(alone && now - this.#began > LONELY_MS ? [joinByAddress(code, at)] : []),
      ...(this.#stray && now - this.#stray.at < STRAY_MS ? [strayNode(this.#stray.ip)] : []),
    ];
    return { code, at, link: door?.link(this.#address), notices };
  }
}

function joinByAddress(code: string, at: string): Texts {
  return {
    en: `If a friend does not find this table, the network may block multicast. Then use: anel join ${code} --at ${at}`,
    pt: `Se alguém não achar esta mesa, a rede pode estar bloqueando multicast. Nesse caso, use: anel join ${code} --at ${at}`,
  };
}

function strayNode(ip: string): Texts {
  return {
    en: `"anel node" is greeting this table from ${ip}, perhaps from an older release. To sit here, install this version there and run "anel join".`,
    pt: `Um "anel node" chama esta mesa de ${ip}, talvez de uma versão antiga. Para sentar aqui, instale lá esta versão e rode "anel join".`,
  };
}
