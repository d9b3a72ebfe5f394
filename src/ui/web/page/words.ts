/** What only the page says. The game's own sentences come from ui/words. */

import type { Texts } from '../../words/voice.js';

export const PAGE = {
  connecting: { en: 'Connecting to the node…', pt: 'Conectando ao nó…' },
  lost: { en: 'Connection lost. Trying again…', pt: 'Conexão perdida. Tentando de novo…' },
  refused: {
    en: 'This link is old or incomplete. Open the one that anel printed.',
    pt: 'Este link está velho ou incompleto. Abra o que o anel mostrou.',
  },
  stopped: {
    en: 'The node has stopped. Start it again, and open its link.',
    pt: 'O nó parou. Inicie-o de novo e abra o link dele.',
  },
  withdrawn: {
    en: 'The node has stopped, but no ring could be told, so the seat is still yours. To resume it, start the node again and open its link.',
    pt: 'O nó parou, mas não havia anel para avisar, então o lugar ainda é seu. Para retomá-lo, inicie o nó de novo e abra o link dele.',
  },
  out: {
    en: 'You are out, and your node has left the ring. With --watch it would stay.',
    pt: 'Você está fora, e seu nó saiu do anel. Com --watch ele ficaria.',
  },
  watching: { en: 'Watching', pt: 'Assistindo' },
  botPlays: { en: 'A bot is playing this seat.', pt: 'Um robô está jogando neste lugar.' },
  voided: { en: 'No result', pt: 'Sem resultado' },
  playAgain: { en: 'Play again', pt: 'Jogar de novo' },
  takeSeat: { en: 'Take the seat', pt: 'Assumir o lugar' },
  autoplay: { en: 'Let the bot play', pt: 'Deixar o robô jogar' },
  yourTurn: { en: 'Your turn', pt: 'Sua vez' },
  toMove: { en: 'to move', pt: 'tem a vez' },
  tookTrick: { en: 'took the trick', pt: 'levou a vaza' },
  table: { en: 'Table', pt: 'Mesa' },
  menu: { en: 'Menu', pt: 'Menu' },
  close: { en: 'Close', pt: 'Fechar' },
  panel: { en: 'History and chat', pt: 'Histórico e conversa' },
  message: { en: 'Message', pt: 'Mensagem' },
  theme: { en: 'Light or dark', pt: 'Claro ou escuro' },
  otherLanguage: { en: 'Português', pt: 'English' },
  leave: { en: 'Leave the game', pt: 'Sair do jogo' },
  leaveQuestion: { en: 'Leave the table?', pt: 'Sair da mesa?' },
  leaveWarning: {
    en: 'If you leave the game, you give up your seat, and cannot take it back.',
    pt: 'Saindo do jogo, você abre mão do lugar, sem volta.',
  },
  leavePage: { en: 'Only leave this page, and keep my seat', pt: 'Só sair da página, e guardar meu lugar' },
  stay: { en: 'Stay', pt: 'Ficar' },
  knowTheGame: { en: 'I know the game', pt: 'Já sei jogar' },
  newHere: { en: 'New to this game?', pt: 'Nunca jogou este jogo?' },
  allRules: { en: "This table's rules", pt: 'As regras desta mesa' },
  ringGathering: { en: 'Waiting for the players', pt: 'Esperando os jogadores' },
  ringWhole: { en: 'The ring is whole', pt: 'O anel está inteiro' },
  ringTroubled: { en: 'The ring is in trouble', pt: 'O anel tem problemas' },
  weakened: { en: 'Less safe against cheats', pt: 'Menos seguro contra trapaças' },
  ringUnknown: { en: 'No word from the ring', pt: 'Sem notícia do anel' },
  ringClosed: { en: 'The ring has closed', pt: 'O anel se encerrou' },
  keys: { en: 'Keys', pt: 'Teclas' },
  commonKeys: {
    en: 'H gives a hint, M writes a message, and ? shows this guide.',
    pt: 'H dá uma dica, M escreve uma mensagem e ? mostra este guia.',
  },
  cardKeys: {
    en: 'The key on a card or a button plays it. Arrows and Enter choose, and Space skips a pause.',
    pt: 'A tecla de uma carta ou botão faz a jogada. Setas e Enter escolhem, e Espaço pula uma pausa.',
  },
} as const satisfies Record<string, Texts>;
