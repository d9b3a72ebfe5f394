import type { Texts } from '../../../ui/words/voice.js';

/** What only the page's board says. */
export const PAGE = {
  board: { en: 'Board', pt: 'Tabuleiro' },
  boardKeys: {
    en: 'Doctors: J/L choose a piece, Enter confirms it, and I/J/K/L move it. Infected: A/D, R and W/A/S/D. The arrows and Enter serve either side. N confirms the next piece, and Esc puts one back.',
    pt: 'Médicos: J/L escolhem a peça, Enter confirma e I/J/K/L a movem. Infectados: A/D, R e W/A/S/D. As setas e o Enter servem aos dois lados. N confirma a próxima peça, e Esc a solta.',
  },
  twoPlayers: { en: 'Two players', pt: 'Dois jogadores' },
  twoPlayersHelp: {
    en: 'A second person takes the other side from the bot, on this screen.',
    pt: 'Outra pessoa assume o lado do robô, nesta mesma tela.',
  },
  touchPiece: { en: 'Touch a piece, or use the arrows.', pt: 'Toque numa peça, ou use as setas.' },
  touchCell: {
    en: 'Touch a dot to move, or elsewhere to go back.',
    pt: 'Toque num ponto para mover, ou fora para voltar.',
  },
  touchToGoOn: { en: 'Touch the board to go on.', pt: 'Toque no tabuleiro para seguir.' },
  nextPiece: { en: 'Next piece', pt: 'Outra peça' },
  masks: { en: 'masks', pt: 'máscaras' },
  handcuffs: { en: 'handcuffs', pt: 'algemas' },
  up: { en: 'Up', pt: 'Para cima' },
  left: { en: 'Left', pt: 'Para a esquerda' },
  down: { en: 'Down', pt: 'Para baixo' },
  right: { en: 'Right', pt: 'Para a direita' },
} as const satisfies Record<string, Texts>;
