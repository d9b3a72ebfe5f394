/** The lobby's advice: on links that it has found wanting, as the doctor gives it, and on older releases. */

import { joined, type Texts } from '../../core/language.js';
import type { LobbyView } from '../../core/lobby/view.js';
import { openHere } from '../../node/system/firewall.js';

/** `here` is whom this machine goes by, and `portOf` gives the UDP port of anyone's. */
export function linkAdvice(
  faults: LobbyView['faults'],
  here: string,
  portOf: (fault: LobbyView['faults'][number]) => number,
): Texts[] {
  return faults.flatMap((fault, at): Texts[] => {
    const { from, to, kind } = fault;
    if (kind === 'narrow') {
      const told = faults.slice(0, at).some((other) => other.kind === kind && other.from === to && other.to === from);
      const narrow = {
        en: `The network drops large datagrams between ${from} and ${to}. Its MTU is small, as under some VPNs, or a firewall filters by size. The game tries smaller ones; if it stalls, leave the VPN or use another network.`,
        pt: `A rede descarta datagramas grandes entre ${from} e ${to}. O MTU é pequeno, como em algumas VPNs, ou um firewall filtra por tamanho. O jogo tenta datagramas menores; se travar, saia da VPN ou use outra rede.`,
      };
      return told ? [] : [narrow];
    }
    const port = portOf(fault);
    const cut = {
      en: `Datagrams from ${from} do not reach ${to}.`,
      pt: `Os datagramas de ${from} não chegam a ${to}.`,
    };
    const openThere = {
      en: `Open UDP port ${port} in the firewall of ${to}'s machine.`,
      pt: `Libere a porta UDP ${port} no firewall da máquina de ${to}.`,
    };
    return [joined([cut, to === here ? openHere(port) : openThere], ' ')];
  });
}

/** A config's seat that has played, and whose lobby was never heard, has none. It exits after one game. */
export function olderAdvice({ chairs, absent, score }: Pick<LobbyView, 'chairs' | 'absent' | 'score'>): Texts[] {
  const isOlder = (name: string): boolean =>
    chairs.some((chair) => chair.name === name && chair.state === 'missing') && score.some((one) => one.name === name);
  return absent.filter(isOlder).map((name) => ({
    en: `${name} played with an older release of anel, which has no lobby. To play again, run it there again. It plays only the game of the config.`,
    pt: `${name} jogou com uma versão antiga do anel, que não tem sala de espera. Para jogar de novo, rode-a lá outra vez. Ela só joga o jogo da configuração.`,
  }));
}
