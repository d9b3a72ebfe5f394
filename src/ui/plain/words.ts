/** What only the plain prompt says. */

import type { Texts } from '../words/voice.js';

export const PLAIN_WORDS = {
  helpOffer: {
    en: 'Type /guide to learn the game, or /help for the commands.',
    pt: 'Digite /guia para aprender o jogo, ou /ajuda para ver os comandos.',
  },
  help: {
    en: 'Commands: /table, /guide, /rules, /hint, /say TEXT, /whisper TEXT (to your partner), /signal, /signal NUMBER, /quit.',
    pt: 'Comandos: /mesa, /guia, /regras, /dica, /falar TEXTO, /cochichar TEXTO (para o parceiro), /sinal, /sinal NÚMERO, /sair.',
  },
  notYourTurn: {
    en: 'It is not your turn, so that line was not used. To talk, type /say TEXT.',
    pt: 'Não é a sua vez, então essa linha não foi usada. Para conversar, digite /falar TEXTO.',
  },
} as const satisfies Record<string, Texts>;
