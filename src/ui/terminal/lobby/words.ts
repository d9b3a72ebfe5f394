/** What only a terminal says of the lobby. */

import type { Texts } from '../../../core/language.js';

export const KEYS = {
  game: { en: 'game', pt: 'jogo' },
  rules: { en: 'house rules', pt: 'regras' },
  pick: { en: 'pick', pt: 'escolher' },
  move: { en: 'move seat', pt: 'mudar lugar' },
  bots: { en: 'bots', pt: 'robôs' },
  startNow: { en: 'start now', pt: 'começar já' },
  change: { en: 'change', pt: 'mudar' },
  giveToBots: { en: 'bots play for them', pt: 'robôs jogam no lugar' },
  leaveOut: { en: 'start without them', pt: 'começar sem quem falta' },
  leave: { en: 'Leave the table? (y/n)', pt: 'Sair da mesa? (s/n)' },
  yes: { en: 'y', pt: 's' },
  gone: { en: 'Gone', pt: 'Já saíram' },
  connecting: { en: 'Sitting down…', pt: 'Sentando à mesa…' },
} as const satisfies Record<string, Texts>;

export const PLAIN = {
  offer: {
    en: 'Type y when you are ready, or /help for the commands.',
    pt: 'Digite s quando estiver pronto, ou /ajuda para ver os comandos.',
  },
  offerWhenReady: {
    en: 'You count as ready. Type n if you are not, or /help for the commands.',
    pt: 'Você conta como pronto. Digite n se não estiver, ou /ajuda para ver os comandos.',
  },
  help: {
    en: 'y and n: ready or not. /table, /rules, /say TEXT, /quit. For the host: /game NAME, /rule KEY=VALUE, /seat NUMBER NAME, /bot, /nobot, /start (with those who are ready); for seats that have not come, /bots or /without.',
    pt: 's e n: pronto ou não. /mesa, /regras, /falar TEXTO, /sair. Para o anfitrião: /jogo NOME, /regra NOME=VALOR, /lugar NÚMERO NOME, /robo, /semrobo, /comecar (com quem está pronto); para lugares que não chegaram, /robos ou /sem.',
  },
} as const satisfies Record<string, Texts>;
