/** What a screen says for itself, apart from any game. */

import type { Seat } from '../../core/table/game.js';
import type { TrickMark } from './game-words.js';
import { type Texts, UNNAMED, type Voice } from './voice.js';

export const LABELS = {
  ...UNNAMED,
  dealer: { en: 'dealer', pt: 'carteador' },
  away: { en: 'away', pt: 'ausente' },
  vira: { en: 'vira', pt: 'vira' },
  manilhas: { en: 'manilhas', pt: 'manilhas' },
  onTable: { en: 'On the table', pt: 'Na mesa' },
  yourCards: { en: 'Your cards', pt: 'Suas cartas' },
  faceDown: { en: 'face down', pt: 'coberta' },
  joining: { en: 'Joining the ring…', pt: 'Entrando no anel…' },
  shuffling: { en: 'Shuffling…', pt: 'Embaralhando…' },
  ring: { en: 'ring', pt: 'anel' },
  choose: { en: 'choose', pt: 'escolher' },
  play: { en: 'play', pt: 'jogar' },
  skip: { en: 'go on', pt: 'seguir' },
  skipToResult: { en: 'skip to the result', pt: 'pular para o resultado' },
  guide: { en: 'how to play', pt: 'como jogar' },
  out: { en: 'You are out, and watching.', pt: 'Você está fora, assistindo.' },
  space: { en: 'Space', pt: 'Espaço' },
  rules: { en: 'rules', pt: 'regras' },
  chat: { en: 'chat', pt: 'falar' },
  signal: { en: 'signal', pt: 'sinal' },
  hint: { en: 'hint', pt: 'dica' },
  quit: { en: 'quit', pt: 'sair' },
  back: { en: 'back', pt: 'voltar' },
  send: { en: 'send', pt: 'enviar' },
  scroll: { en: 'scroll', pt: 'rolar' },
  history: { en: 'history', pt: 'histórico' },
  rematch: { en: 'rematch', pt: 'revanche' },
  audience: { en: 'everybody or partner', pt: 'todos ou parceiro' },
  toAll: { en: 'To all', pt: 'Para todos' },
  toPartner: { en: 'To your partner', pt: 'Para o parceiro' },
  signals: { en: 'Signals, for your partner alone', pt: 'Sinais, só para o seu parceiro' },
  noPartner: { en: 'You have no partner to signal to.', pt: 'Você não tem parceiro para dar sinal.' },
  noHint: { en: 'There is no hint to give now.', pt: 'Não há dica agora.' },
  notSent: { en: 'Not sent', pt: 'Não foi enviado' },
  leave: { en: 'Leave the game? (y/n)', pt: 'Sair do jogo? (s/n)' },
  left: { en: 'You left the game.', pt: 'Você saiu do jogo.' },
  stoppedWatching: { en: 'You stopped watching.', pt: 'Você parou de assistir.' },
  playAgain: { en: 'Play again? (y/n)', pt: 'Revanche? (s/n)' },
  overtaken: { en: 'That turn needs no answer any more.', pt: 'Essa vez não precisa mais de resposta.' },
  timedOut: { en: 'Time ran out, so a bot moved for you.', pt: 'O tempo acabou, e um robô jogou por você.' },
  starting: { en: 'Starting the nodes…', pt: 'Iniciando os nós…' },
  tooLong: { en: 'That line is too long.', pt: 'Essa linha é longa demais.' },
  tooSmall: {
    en: 'The table needs 80 × 24. Enlarge the window, or use --plain.',
    pt: 'A mesa precisa de 80 × 24. Aumente a janela, ou use --plain.',
  },
} as const satisfies Record<string, Texts>;

/** Beside a card in the trick. */
export const TRICK_MARKS: Readonly<Record<TrickMark, Texts>> = {
  winning: { en: 'winning', pt: 'ganhando' },
  tied: { en: 'tied', pt: 'empatou' },
  cancelled: { en: 'cancelled', pt: 'melou' },
};

export const seconds = (ms: number): string => `${Math.max(0, Math.ceil(ms / 1000))} s`;

export function countdown(ms: number, { t }: Voice): string {
  return t({ en: `A bot moves for you in ${seconds(ms)}.`, pt: `Um robô joga por você em ${seconds(ms)}.` });
}

export function awaiting(seats: readonly Seat[], { t, names }: Voice): string {
  return t({ en: `Waiting for ${names(seats)}…`, pt: `Esperando ${names(seats)}…` });
}

export function handOver(seat: Seat, { t, name }: Voice): string {
  return t({
    en: `${name(seat)}: press Enter when only you can see the screen.`,
    pt: `${name(seat)}: aperte Enter quando só você estiver vendo a tela.`,
  });
}

export function hint(label: string, { t }: Voice): string {
  return t({ en: `A bot would choose: ${label}`, pt: `Um robô escolheria: ${label}` });
}

export function stillUnsent(text: string, { t }: Voice): string {
  return t({
    en: `Not sent yet: “${text}”. It goes as soon as the ring is back.`,
    pt: `Ainda não foi enviado: “${text}”. Vai assim que o anel voltar.`,
  });
}

export function notSent(text: string, { t }: Voice): string {
  return t({ en: `Never sent: “${text}”.`, pt: `Não chegou a ser enviado: “${text}”.` });
}

export function notAChoice(typed: string, { t }: Voice): string {
  return t({ en: `“${typed}” is not one of the choices.`, pt: `“${typed}” não é uma das opções.` });
}
