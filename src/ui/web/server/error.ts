import type { Texts } from '../../../core/language.js';
import { NodeError } from '../../../node/system/errors.js';

const LISTEN_FAULTS: Record<string, Texts> = {
  EADDRINUSE: {
    en: 'another program uses that port. Stop it, or choose another port',
    pt: 'outro programa usa essa porta. Encerre-o ou escolha outra',
  },
  EACCES: {
    en: 'this user may not use that port. Choose one from 1024 up',
    pt: 'este usuário não pode usar essa porta. Escolha uma a partir de 1024',
  },
  EADDRNOTAVAIL: {
    en: 'that is not an address of this machine. Choose one that is, or 0.0.0.0 for all',
    pt: 'esse endereço não é desta máquina. Escolha um que seja, ou 0.0.0.0 para todos',
  },
};

export function listenError({ code = '', message }: NodeJS.ErrnoException, host: string, port: number): NodeError {
  const fault = LISTEN_FAULTS[code] ?? {
    en: `${message}. Choose another address or port`,
    pt: `${message}. Escolha outro endereço ou outra porta`,
  };
  return new NodeError({
    en: `Cannot serve the page on ${host}, port ${port}: ${fault.en}.`,
    pt: `Não foi possível servir a página em ${host}, porta ${port}: ${fault.pt}.`,
  });
}
