/** What only the page says of a table. */

import type { Texts } from '../../../words/voice.js';

export const TABLE = {
  yourName: { en: 'Your name', pt: 'Seu nome' },
  sitDown: { en: 'Take a seat', pt: 'Sentar à mesa' },
  invite: { en: 'Invite friends', pt: 'Chamar amigos' },
  qrCode: { en: "QR code of the table's link", pt: 'Código QR do link da mesa' },
  lastTable: { en: 'See the last game', pt: 'Ver o último jogo' },
  backToLobby: { en: 'Score and next game', pt: 'Placar e próximo jogo' },
  reallyLeave: { en: 'Yes, leave', pt: 'Sim, sair' },
  stay: { en: 'Stay', pt: 'Ficar' },
  say: { en: 'Say something', pt: 'Diga algo' },
  wins: { en: 'Wins', pt: 'Vitórias' },
  offline: { en: 'Not sent: there is no connection.', pt: 'Não foi enviado: não há conexão.' },
  gaveUp: {
    en: 'The machine that serves this page has not answered for two minutes. Once anel runs there again, reload. If its address has changed, open the link that it shows.',
    pt: 'A máquina que serve esta página não responde há dois minutos. Quando o anel voltar a rodar lá, recarregue. Se o endereço dela mudou, abra o link que ela mostra.',
  },
} as const satisfies Record<string, Texts>;

export const welcomeTo = (owner: string): Texts => ({ en: `${owner}'s table`, pt: `Mesa de ${owner}` });

export function whoCanSee(owner: string): Texts {
  return {
    en: `Your seat runs on ${owner}'s machine, so ${owner} could read your cards. To trust nobody, use "anel join" on a computer of your own.`,
    pt: `Seu lugar roda na máquina de ${owner}, então ${owner} poderia ver as suas cartas. Para não depender de ninguém, use "anel join" em um computador seu.`,
  };
}

export const moveUp = (name: string): Texts => ({ en: `Move ${name} up`, pt: `Subir ${name}` });
export const moveDown = (name: string): Texts => ({ en: `Move ${name} down`, pt: `Descer ${name}` });
