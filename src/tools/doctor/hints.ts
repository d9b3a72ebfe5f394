/** Findings to advice. Each hint names a cause and its cure. */

import { isIP } from 'node:net';
import { isDeepStrictEqual } from 'node:util';
import { joined, type Phrase, type Texts } from '../../core/language.js';
import { differences, PROTOCOL_VERSION } from '../../core/peer/index.js';
import { explain } from '../../core/reasons.js';
import { hostAndPort } from '../../node/config/address.js';
import { type Card, type Mismatch, PROBE_BYTES } from '../../node/probes/datagram.js';
import { SENDS_MALFORMED } from '../../node/probes/index.js';
import { openHere } from '../../node/system/firewall.js';
import { refusalTexts } from '../../node/system/refusals.js';
import { packageVersion } from '../../node/system/version.js';
import { type Findings, type LinkState, pairsOf } from './evidence.js';
import { ipsOf, isHere, isLoopback, type Located, type Table } from './table.js';

export interface Hint {
  /** A `remark` is worth knowing, but need not keep the table from playing. */
  topic:
    | 'name'
    | 'address'
    | 'silence'
    | 'refusal'
    | 'link'
    | 'size'
    | 'malformed'
    | 'version'
    | 'password'
    | 'settings'
    | 'remark';
  text: Texts;
}

export interface Case {
  table: Table;
  seats: readonly Located[];
  /** The seat from which the survey set out. */
  home: number | undefined;
  findings: Findings;
}

const SAME_PASSWORD = {
  en: 'Give every machine the same "secret" in the config, or the same ANEL_SECRET.',
  pt: 'Dê a todas as máquinas o mesmo "secret" na configuração ou o mesmo ANEL_SECRET.',
};
const SAME_VERSION = {
  en: 'Install the same version on every machine.',
  pt: 'Instale a mesma versão em todas as máquinas.',
};

const MISMATCHES: Record<Mismatch, Texts> = {
  malformed: SENDS_MALFORMED,
  'other-version': { en: 'speaks another version of the protocol.', pt: 'fala outra versão do protocolo.' },
  'other-password': { en: 'has a different table password.', pt: 'tem outra senha de mesa.' },
  'no-password': {
    en: 'has no table password, and this machine has.',
    pt: 'não tem senha de mesa, e esta máquina tem.',
  },
  'has-password': {
    en: 'has a table password, and this machine has none.',
    pt: 'tem uma senha de mesa, e esta máquina não.',
  },
};

export function hint(topic: Hint['topic'], ...parts: Phrase[]): Hint {
  return { topic, text: joined(parts, ' ') };
}

/** The silence of the `excused` seats has been explained already. */
export function hintsOf(found: Case, excused: readonly number[] = []): Hint[] {
  return [
    ...loopbackHints(found.seats),
    ...found.seats.flatMap((seat) => (excused.includes(seat.id) ? [] : seatHints(seat, found))),
    ...linkHints(found),
    ...sizeHints(found),
    ...isolationHints(found),
  ];
}

/** A seat with no endpoint counts as remote: it has a name, which `--offline` does not look up. */
export function loopbackHints(seats: readonly Located[]): Hint[] {
  if (seats.every(isLoopback)) return [];
  return seats.flatMap((seat): Hint[] => {
    const { name, addr } = seat;
    if (!isLoopback(seat)) return [];
    const fault = isIP(addr)
      ? { en: `${name}'s address ${addr} is loopback,`, pt: `O endereço de ${name}, ${addr}, é de loopback,` }
      : {
          en: `${name}'s host "${addr}" resolves to loopback (${ipsOf(seat)}),`,
          pt: `A máquina de ${name}, "${addr}", aponta para o loopback (${ipsOf(seat)}),`,
        };
    const cure = {
      en: `which no other machine can reach. Write the address at which the others reach ${name}'s machine; "anel init" shows it there.`,
      pt: `que nenhuma outra máquina alcança. Escreva o endereço pelo qual as outras chegam à máquina de ${name}; lá, "anel init" o mostra.`,
    };
    return [hint('remark', fault, cure)];
  });
}

function seatHints(seat: Located, { table, home, findings }: Case): Hint[] | Hint {
  const { id, name, addr, port, endpoints } = seat;
  const { alive, card, mismatch, refusal } = findings.seat(id);
  if (endpoints.length === 0) {
    return hint('name', {
      en: `${name}'s host "${addr}" does not resolve. Check its spelling, or write the machine's IP address.`,
      pt: `O nome da máquina de ${name}, "${addr}", não foi encontrado na rede. Confira a grafia ou escreva o endereço IP dela.`,
    });
  }
  if (id === home && !table.bind && !isHere(seat)) {
    return hint('address', {
      en: `${name}'s host "${addr}" is ${ipsOf(seat)}, which is not an address of this machine. Check --seat and the config; behind a port mapping, add --bind.`,
      pt: `A máquina de ${name}, "${addr}", é ${ipsOf(seat)}, que não é um endereço desta máquina. Confira --seat e a configuração; se há redirecionamento de porta, acrescente --bind.`,
    });
  }
  if (refusal && id !== home) {
    const whom = { en: `${name} at ${ipsOf(seat)}`, pt: `${name}, em ${ipsOf(seat)}` };
    return hint('refusal', refusalTexts(refusal, whom));
  }
  if (card) return cardHints(seat, card, table);
  if (mismatch === 'other-version') return hint('version', name, MISMATCHES[mismatch], SAME_VERSION);
  if (mismatch === 'malformed') return hint('malformed', name, MISMATCHES[mismatch]);
  if (mismatch) return hint('password', name, MISMATCHES[mismatch], SAME_PASSWORD);
  if (alive || id === home) return [];
  return hint('silence', {
    en: `${name} does not answer at ${hostAndPort(addr, port)}. Start anel there. If it is running, check that address, and open UDP port ${port} in its firewall.`,
    pt: `${name} não responde em ${hostAndPort(addr, port)}. Inicie o anel lá. Se já estiver rodando, confira esse endereço e libere a porta UDP ${port} no firewall de lá.`,
  });
}

function cardHints({ id, name, addr, port }: Located, card: Card, { settings }: Table): Hint[] | Hint {
  if (card.seat !== id) {
    return hint('address', {
      en: `What answers at ${name}'s address, ${hostAndPort(addr, port)}, is seat ${card.seat} and not seat ${id}. Give every machine the same config, and check --seat there.`,
      pt: `Quem responde no endereço de ${name}, ${hostAndPort(addr, port)}, é o lugar ${card.seat}, e não o ${id}. Dê a mesma configuração a todas as máquinas e confira o --seat de lá.`,
    });
  }
  const versions = {
    en: `${name} runs anel ${card.version}, and this machine ${packageVersion()}`,
    pt: `${name} usa o anel ${card.version}, e esta máquina, o ${packageVersion()}`,
  };
  if (card.protocol !== PROTOCOL_VERSION) {
    const protocols = {
      en: `${versions.en}: protocols ${card.protocol} and ${PROTOCOL_VERSION}, which cannot play together.`,
      pt: `${versions.pt}: os protocolos ${card.protocol} e ${PROTOCOL_VERSION} não jogam juntos.`,
    };
    return hint('version', protocols, SAME_VERSION);
  }
  const hints = card.version === packageVersion() ? [] : [hint('remark', joined([versions, '.']), SAME_VERSION)];
  if (card.settings === undefined) {
    const tooLong = {
      en: `${name}'s settings are too long to compare. "anel node" will.`,
      pt: `A configuração de ${name} é longa demais para comparar aqui. "anel node" vai compará-la.`,
    };
    return [...hints, hint('remark', tooLong)];
  }
  if (isDeepStrictEqual(settings, card.settings)) return hints;
  const lines = joined(differences(settings, card.settings, id, id).map(explain), '; ');
  const other = {
    en: `${name} has other settings (${lines.en}). Give every machine the same config, and the same --game, --rule and --dealing.`,
    pt: `${name} tem outra configuração (${lines.pt}). Dê a todas as máquinas o mesmo arquivo e os mesmos --game, --rule e --dealing.`,
  };
  return [...hints, hint('settings', other)];
}

function linkHints({ seats, home, findings }: Case): Hint[] {
  const link = (from: number, to: number): LinkState => {
    const state = findings.link(from, to);
    // A send that this machine refused says nothing about the other's firewall.
    if (from === home && findings.seat(to).refusal) return 'unknown';
    return state === 'narrow' ? 'works' : state;
  };
  const into = (to: Located): string[] => seats.filter((from) => from !== to).map(({ id }) => link(id, to.id));
  const speaks = (from: Located): boolean => seats.some((to) => to !== from && link(from.id, to.id) === 'works');
  const deaf = seats.filter((seat) => into(seat).includes('cut') && !into(seat).includes('works') && speaks(seat));
  const blocked = deaf.map(({ id, name, addr, port }) => {
    if (seats.every(isLoopback)) {
      return hint('link', {
        en: `${name}'s datagrams get out, but none gets in. All seats are on this machine, so their configs likely give ${name} different ports. Start every node again with the same file.`,
        pt: `Os datagramas de ${name} saem, mas nenhum entra. Todos os lugares estão nesta máquina, então é provável que as configurações deem portas diferentes a ${name}. Reinicie todos os nós com o mesmo arquivo.`,
      });
    }
    const fault = {
      en: `${name}'s port is blocked: its datagrams get out, but none gets in.`,
      pt: `A porta de ${name} está bloqueada: os datagramas saem de lá, mas nenhum entra.`,
    };
    const openThere = {
      en: `Open UDP port ${port} in the firewall of ${name}'s machine.`,
      pt: `Libere a porta UDP ${port} no firewall da máquina de ${name}.`,
    };
    const sameConfig = {
      en: `Every machine's config must have ${name} at ${hostAndPort(addr, port)}. If they do, a firewall is at fault.`,
      pt: `A configuração de cada máquina precisa ter ${name} em ${hostAndPort(addr, port)}. Se tem, a causa é um firewall.`,
    };
    return hint('link', fault, sameConfig, id === home ? openHere(port) : openThere);
  });
  const cut = pairsOf(seats).flatMap(([from, to]) => {
    if (link(from.id, to.id) !== 'cut' || deaf.includes(to)) return [];
    const fault = {
      en: `Datagrams from ${from.name} do not reach ${to.name}`,
      pt: `Os datagramas de ${from.name} não chegam a ${to.name}`,
    };
    const oneWay = { en: ', so their link works one way only', pt: ', então o enlace só funciona em um sentido' };
    const cure = {
      en: `On ${to.name}'s machine, open UDP port ${to.port} to ${from.addr}; on ${from.name}'s, check that the config has ${hostAndPort(to.addr, to.port)}.`,
      pt: `Na máquina de ${to.name}, libere a porta UDP ${to.port} para ${from.addr}; na de ${from.name}, veja se a configuração tem ${hostAndPort(to.addr, to.port)}.`,
    };
    return hint('link', joined([fault, link(to.id, from.id) === 'works' ? oneWay : '', '.']), cure);
  });
  return [...blocked, ...cut];
}

/** Each narrow pair is told once, under whichever of its seats has more of them. */
function sizeHints({ seats, findings: { link } }: Case): Hint[] {
  const narrowTo = (seat: Located): Located[] => seats.filter((other) => link(seat.id, other.id) === 'narrow');
  const told = new Set<Located>();
  const byCount = seats.toSorted((a, b) => narrowTo(b).length - narrowTo(a).length);
  return byCount.flatMap((seat) => {
    const others = narrowTo(seat).filter((other) => !told.has(other));
    told.add(seat);
    if (others.length === 0) return [];
    const [names, { bare, withCard }] = [others.map(({ name }) => name).join(', '), PROBE_BYTES];
    return hint('size', {
      en: `The network drops large datagrams between ${seat.name} and ${names}: probes of ${bare} bytes pass, and none of ${withCard}. Its MTU is small, as under some VPNs, or a firewall filters by size. This version of anel tries smaller datagrams, and older ones do not: update every machine or, if that does not help, leave the VPN or use another network.`,
      pt: `A rede descarta datagramas grandes entre ${seat.name} e ${names}: sondas de ${bare} bytes passam, e nenhuma de ${withCard}. O MTU é pequeno, como em algumas VPNs, ou um firewall filtra por tamanho. Esta versão do anel tenta datagramas menores, e as antigas não: atualize todas as máquinas ou, se não bastar, saia da VPN ou use outra rede.`,
    });
  });
}

/** If no other machine is heard at all, the fault is more likely here than at each of them. */
function isolationHints({ seats, home, findings }: Case): Hint[] {
  const own = seats.find(({ id }) => id === home);
  const remote = seats.filter((seat) => seat !== own && seat.endpoints.length > 0 && !isHere(seat));
  const heard = remote
    .map(({ id }) => findings.seat(id))
    .some(({ alive, card, mismatch }) => alive || card || mismatch);
  if (!own || heard || remote.every(({ id }) => findings.seat(id).refusal)) return [];
  const fault = {
    en: 'No other machine is heard. If they are running anel, check that this one is on their network.',
    pt: 'Nenhuma outra máquina dá sinal. Se elas estão rodando o anel, veja se esta está na mesma rede.',
  };
  return [hint('silence', fault, openHere(own.port))];
}
