/** What only the full screen says. */

import type { Texts } from '../../words/voice.js';

export const SCREEN_WORDS = {
  marks: {
    en: "► is to move, ◆ is the dealer's chip, ★ marks the four strongest cards, ▲ is winning the trick, ✓ took it, = is tied and ✗ cancelled.",
    pt: '► tem a vez, ◆ é a ficha do carteador, ★ marca as quatro cartas mais fortes, ▲ está ganhando a vaza, ✓ levou, = empatou e ✗ melou.',
  },
  newHere: { en: 'New here? Press ?', pt: 'Primeira vez? Aperte ?' },
  help: { en: 'help', pt: 'ajuda' },
  turnPage: { en: 'turn the page', pt: 'virar a página' },
  pasted: {
    en: 'Pasted text makes no move. To paste a message, press m first.',
    pt: 'Texto colado não faz jogada. Para colar uma mensagem, aperte m antes.',
  },
  suspended: {
    en: 'The table is suspended: type fg to go back.\nOn a network, your seat is kept only for the grace period.',
    pt: 'A mesa está suspensa: digite fg para voltar.\nEm rede, seu lugar só fica guardado pelo prazo para voltar.',
  },
} as const satisfies Record<string, Texts>;
