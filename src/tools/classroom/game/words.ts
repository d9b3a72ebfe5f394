/** The game ring's messages and troubles in words. The game itself is told by fodinha's own screens. */

import { joined, type Texts } from '../../../core/language.js';
import type { Seat } from '../../../core/table/game.js';
import { shown } from '../text/shown.js';
import { type Flaw, isOffer, MAX_MESSAGE_BYTES, type Message, messageReader } from './message.js';
import type { Trouble } from './station.js';

/** A few words for an arrow of a diagram, in the protocol's own names. */
function messageLabel(message: Message, name: (seat: Seat) => string): string {
  const { seq, type, dest, play, confirm } = message;
  const value = play.bid ?? play.card ?? undefined;
  const parts = [
    `#${seq}`,
    isOffer(message) ? 'update_hp (baton)' : type,
    dest === null ? '' : `→${name(dest)}`,
    value === undefined ? '' : JSON.stringify(value).replaceAll('"', ''),
    confirm ? '✓' : '',
  ];
  return shown(Buffer.from(parts.filter(Boolean).join(' ')), 48);
}

export function datagramLabeller(names: readonly string[]): (bytes: Buffer) => string {
  const read = messageReader(names.length);
  return (bytes) => {
    const message = read(bytes);
    return 'flaw' in message ? shown(bytes, 40) : messageLabel(message, (seat) => names[seat] ?? '');
  };
}

export function whyFlawed(flaw: Flaw): Texts {
  switch (flaw.flaw) {
    case 'too_long':
      return { en: `It is longer than ${MAX_MESSAGE_BYTES} bytes.`, pt: `Tem mais de ${MAX_MESSAGE_BYTES} bytes.` };
    case 'not_json':
      return { en: 'It is not one JSON object.', pt: 'Não é um único objeto JSON.' };
    case 'field':
      return {
        en: `Its "${flaw.field}" is missing, or has a value that the specification does not allow.`,
        pt: `O campo "${flaw.field}" falta, ou tem um valor que a especificação não permite.`,
      };
  }
}

export function tellTrouble(trouble: Trouble, name: (seat: Seat) => string): Texts {
  if (trouble.trouble === 'unreadable') {
    const datagram = shown(trouble.bytes);
    return joined([{ en: `Dropped “${datagram}”. `, pt: `Descartou “${datagram}”. ` }, whyFlawed(trouble.flaw)]);
  }
  const { message } = trouble;
  const [owner, label] = [name(message.owner), messageLabel(message, name)];
  switch (trouble.trouble) {
    case 'astray': {
      const { type, dest, play } = message;
      const [came, due] = [shown(Buffer.from(JSON.stringify({ dest, type, play }))), JSON.stringify(trouble.due)];
      return {
        en: `${owner} sent ${came} where ${due} was due. This station only relays until the hand is scored.`,
        pt: `${owner} enviou ${came} quando a vez era de ${due}. Esta estação só repassa até a mão ser contada.`,
      };
    }
    case 'no_answer':
      return {
        en: `${label} came back with no legal answer, so the dealer moved for that seat.`,
        pt: `${label} voltou sem resposta válida, e o carteador jogou por aquele lugar.`,
      };
    case 'overdue':
      return {
        en: `${label} has not come back. Has a station stopped? Still sending it.`,
        pt: `${label} não voltou. Alguma estação parou? O envio continua.`,
      };
    case 'two_batons':
      return {
        en: `${owner} deals too. Do all stations have the same config, and were all started for this game?`,
        pt: `${owner} também está dando as cartas. Todas as estações têm a mesma configuração e foram iniciadas para este jogo?`,
      };
  }
}
