/** Everything that the lab tells, as it happens. Each is written once a language, so that a page may switch. */

import { inOwnWords } from '../../../core/reasons.js';
import { CATALOG } from '../../../games/catalog.js';
import { narrate } from '../../../ui/words/index.js';
import type { Texts, Voice } from '../../../ui/words/voice.js';
import type { PublicEvent } from '../common/protocol.js';
import type { Fate, FrameRow, LinkScene } from '../common/scene.js';

export type Sentence = (voice: Voice) => string;

const plain =
  (en: string, pt: string): Sentence =>
  ({ t }) =>
    t({ en, pt });

/** A sentence about some seats, which are given to it by name. */
function about(seats: readonly number[], write: (...names: string[]) => [en: string, pt: string]): Sentence {
  return (voice) => plain(...write(...seats.map(voice.name)))(voice);
}

export function struck({ from, to, hop, epoch }: FrameRow, fate: Fate): Sentence {
  return about([from, to], (a, b) => {
    if (fate === 'corrupted') {
      return [
        `A bit of hop ${hop} was flipped. The checksum did not match, so ${b} threw the frame away.`,
        `Um bit do salto ${hop} foi trocado. O checksum não bateu, e ${b} descartou o quadro.`,
      ];
    }
    if (fate === 'destroyed') {
      return [
        `The token of ring ${epoch} is gone for good: none that ${a} sends will reach ${b}.`,
        `O token do anel ${epoch} sumiu de vez: nenhum que ${a} envie chegará a ${b}.`,
      ];
    }
    return [
      `The token was dropped between ${a} and ${b}, at hop ${hop}.`,
      `O token se perdeu entre ${a} e ${b}, no salto ${hop}.`,
    ];
  });
}

export const resent = ({ from, to, hop }: FrameRow): Sentence =>
  about([from, to], (a, b) => [
    `${a} heard no answer and sent hop ${hop} again. ${b} took it: same ring, nothing lost.`,
    `${a} não ouviu resposta e reenviou o salto ${hop}. ${b} recebeu: mesmo anel, nada perdido.`,
  ]);

export const copied = ({ from, to, hop }: FrameRow): Sentence =>
  about([from, to], (a, b) => [
    `Hop ${hop} was copied between ${a} and ${b}: now there are two tokens.`,
    `O salto ${hop} foi copiado entre ${a} e ${b}: agora há dois tokens.`,
  ]);

export const doubled = ({ to, hop }: FrameRow): Sentence =>
  about([to], (b) => [
    `A second token reached ${b}, who had already taken hop ${hop} and dropped it. One token remains.`,
    `Um segundo token chegou a ${b}, que já tinha recebido o salto ${hop} e o descartou. Resta um só.`,
  ]);

export const late = ({ from, to, hop }: FrameRow): Sentence =>
  about([from, to], (a, b) => [
    `No answer came in time, so ${a} repeated hop ${hop}. ${b} knew it by its number and dropped the copy.`,
    `A resposta não veio a tempo, e ${a} repetiu o salto ${hop}. ${b} o reconheceu pelo número e descartou a cópia.`,
  ]);

export function linkSet({ ends, loss, delayMs, cut }: LinkScene): Sentence {
  const percent = Math.round(loss * 100);
  return about(ends, (a, b) => {
    if (!cut && loss + delayMs === 0)
      return [`The link between ${a} and ${b} is sound again.`, `O enlace entre ${a} e ${b} está bom de novo.`];
    if (cut) return [`The link between ${a} and ${b} is cut.`, `O enlace entre ${a} e ${b} foi cortado.`];
    const en = [loss > 0 && `${percent}% loss`, delayMs > 0 && `${delayMs} ms of delay`];
    const pt = [loss > 0 && `${percent}% de perda`, delayMs > 0 && `${delayMs} ms de atraso`];
    return [
      `The link between ${a} and ${b} now has ${en.filter(Boolean).join(' and ')}.`,
      `O enlace entre ${a} e ${b} agora tem ${pt.filter(Boolean).join(' e ')}.`,
    ];
  });
}

export function partitioned(side: readonly number[], rest: readonly number[]): Sentence {
  return ({ t, names }) =>
    t({
      en: `The network is split: ${names(side)} on one side, ${names(rest)} on the other.`,
      pt: `A rede se dividiu: ${names(side)} de um lado, ${names(rest)} do outro.`,
    });
}

export const killed = (seat: number): Sentence =>
  about([seat], (a) => [`${a}'s process was killed, with no goodbye.`, `O processo de ${a} foi morto, sem despedida.`]);

export const vanished = (seat: number): Sentence =>
  about([seat], (a) => [
    `${a}'s node has stopped answering the lab.`,
    `O nó de ${a} parou de responder ao laboratório.`,
  ]);

export const queuedText = (seat: number, text: string): Sentence =>
  about([seat], (a) => [
    `${a} has a text to send, and must wait for the token: “${text}”`,
    `${a} tem um texto a enviar, e precisa esperar o token: “${text}”`,
  ]);

export const restarted = (seat: number): Sentence =>
  about([seat], (a) => [`${a}'s process is starting again.`, `O processo de ${a} está sendo reiniciado.`]);

export const refusedText = (seat: number, why: Texts): Sentence =>
  about([seat], (a) => [`${a} did not send the text: ${why.en}`, `${a} não enviou o texto: ${why.pt}`]);

export function cannotSlow(seats: readonly number[]): Sentence {
  return ({ t, names }) =>
    t({
      en: `${names(seats)} cannot be slowed. Every node must run with --lab, and with the lab's key.`,
      pt: `Não dá para desacelerar ${names(seats)}. Todo nó precisa rodar com --lab e com a chave do laboratório.`,
    });
}

export const HEALED = plain('Every link is sound again.', 'Todos os enlaces estão bons de novo.');
export const NO_TOKEN = plain('There is no token to strike just now.', 'Não há token para atingir agora.');
export const NEW_GAME = plain(
  'Starting a new game, with every seat and sound links.',
  'Começando um novo jogo, com todos os lugares e enlaces bons.',
);
/** Of more nodes than this, a sentence does not name each. */
export const FEW_NODES = 8;

export function linked(epoch: string, members: readonly number[], before: readonly number[] | undefined): Sentence {
  return ({ t, name, names }) => {
    const ends = [members.slice(0, 2), members.slice(-1)].map((some) => some.map(name).join(' → '));
    const order =
      members.length > FEW_NODES
        ? `${ends.join(' → … → ')} (${members.length} ${t({ en: 'nodes', pt: 'nós' })})`
        : members.map(name).join(' → ');
    if (!before) return t({ en: `Ring ${epoch} is linked: ${order}.`, pt: `O anel ${epoch} está ligado: ${order}.` });
    const gone = names(before.filter((seat) => !members.includes(seat)));
    const back = names(members.filter((seat) => !before.includes(seat)));
    const without = gone && t({ en: ` without ${gone}`, pt: ` sem ${gone}` });
    const but = gone && t({ en: ' but', pt: ', mas' });
    const again = back && but + t({ en: ` with ${back} back in it`, pt: ` com ${back} de volta` });
    return t({
      en: `A majority formed ring ${epoch}${without}${again}, and made a new token: ${order}.`,
      pt: `Uma maioria formou o anel ${epoch}${without}${again} e criou um token novo: ${order}.`,
    });
  };
}

/** `seat` is the node that tells it. */
export function happened(event: Exclude<PublicEvent, { event: 'ring' }>, seat: number): Sentence {
  return (voice) => {
    const { t, name, names } = voice;
    const who = name(seat);
    switch (event.event) {
      case 'start':
        return t({
          en: `${who} read its journal back, and is asking to rejoin.`,
          pt: `${who} releu seu diário e pede para voltar.`,
        });
      case 'relinking':
        return t({
          en: 'The token cannot get round. The nodes give the ring up, and ask who is there.',
          pt: 'O token não consegue dar a volta. Os nós desistem do anel e perguntam quem está aí.',
        });
      case 'stalled':
        return t({
          en: `${who} cannot reach ${names(event.for)}. With no majority, that side waits and plays nothing.`,
          pt: `${who} não alcança ${names(event.for)}. Sem maioria, esse lado espera sem jogar.`,
        });
      case 'chat':
        return t({
          en: `${who} has ${name(event.seat)}'s text: “${event.text}”`,
          pt: `${who} recebeu o texto de ${name(event.seat)}: “${event.text}”`,
        });
      case 'ack_chat':
        return t({
          en: `${who}'s text came back round: confirmed, every member holds it.`,
          pt: `O texto de ${who} deu a volta: confirmado, todos os membros o têm.`,
        });
      case 'cheating': {
        const { reason, cause = inOwnWords(reason) } = event;
        return narrate(CATALOG, { ...event, cause }, undefined, voice) ?? '';
      }
      default:
        return narrate(CATALOG, event, undefined, voice) ?? '';
    }
  };
}
