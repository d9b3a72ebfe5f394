import type { Texts } from '../../core/language.js';

const NO_ROUTE = {
  en: 'It has no route there: check that it is connected, and to the same network.',
  pt: 'Ela não tem rota até lá: veja se está conectada, e à mesma rede.',
};
const FORBIDDEN = {
  en: "Its own firewall or VPN forbids that; the other machine's firewall is not the cause.",
  pt: 'O firewall ou a VPN dela mesma proíbe o envio; a causa não é o firewall da outra máquina.',
};
const NO_HOST = {
  en: 'Either no machine has that address, or a route or a VPN here rules it out.',
  pt: 'Ou nenhuma máquina tem esse endereço, ou uma rota ou uma VPN daqui o impede.',
};
const LOCAL_NETWORK = {
  en: 'Allow your terminal under System Settings > Privacy & Security > Local Network, and start it again. If it is allowed, no machine has that address.',
  pt: 'Autorize o seu terminal em Ajustes do Sistema > Privacidade e Segurança > Rede Local e abra-o de novo. Se já está autorizado, nenhuma máquina tem esse endereço.',
};
const ADDRESS_GONE = {
  en: 'Its own address may have changed: correct the config, and run the same command again.',
  pt: 'O endereço dela pode ter mudado: corrija a configuração e rode o mesmo comando de novo.',
};

/** Any other failure of a send, such as a full buffer, passes by itself. */
const CURES: Record<string, Texts> = {
  EHOSTUNREACH: NO_HOST,
  EHOSTDOWN: NO_HOST,
  ENETUNREACH: NO_ROUTE,
  ENETDOWN: NO_ROUTE,
  EAFNOSUPPORT: NO_ROUTE,
  EINVAL: NO_ROUTE,
  EPERM: FORBIDDEN,
  EACCES: FORBIDDEN,
  EADDRNOTAVAIL: ADDRESS_GONE,
};

export const isRefusal = (code: string): boolean => Object.hasOwn(CURES, code);

/** Why this machine's system would not send to `whom`, and what to do. */
export function refusalTexts(code: string, whom: Texts, platform = process.platform): Texts {
  const cure = platform === 'darwin' && code === 'EHOSTUNREACH' ? LOCAL_NETWORK : (CURES[code] ?? NO_ROUTE);
  return {
    en: `This machine refuses to send to ${whom.en} (${code}). ${cure.en}`,
    pt: `Esta máquina se recusa a enviar para ${whom.pt} (${code}). ${cure.pt}`,
  };
}
