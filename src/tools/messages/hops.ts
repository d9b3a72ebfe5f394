/** The hop-by-hop view: what each node does with a message as the token passes. */

import type { Seat } from '../../core/table/game.js';
import type { Voice } from '../../ui/words/voice.js';
import type { Line } from './line.js';

export interface Hop {
  at: number | undefined;
  /** The message. */
  number: number;
  sender: Seat;
  type: string;
  /** The node that has the token, and the one that it goes to. None, once the message is back at its sender. */
  seat: Seat;
  to?: Seat | undefined;
  via?: Seat | null;
  again?: boolean;
}

export function hopLine({ at, number, sender, type, seat, to, via = null, again }: Hop, { t, name }: Voice): Line {
  const line = { kind: 'hop', at, number, seat, teller: seat, type: 'hop' } as const;
  if (to === undefined)
    return { ...line, text: t({ en: `${type} is back, and is taken off`, pt: `${type} voltou, e é retirada` }) };
  const link = [seat, ...(via === null ? [] : [via]), to].map(name).join(' → ');
  const first =
    seat === sender
      ? { en: `puts ${type} on the token`, pt: `põe ${type} no token` }
      : {
          en: `copies ${type} from ${name(sender)}, and passes it on`,
          pt: `copia ${type} de ${name(sender)}, e a repassa`,
        };
  const repeat = { en: `no ack came, so ${type} goes again`, pt: `o ack não veio, e ${type} vai de novo` };
  return { ...line, text: `${link}: ${t(again ? repeat : first)}` };
}

/** A ring's members from `sender` round to `sender`. */
export function lapOf(members: readonly Seat[], sender: Seat): Seat[] {
  const at = Math.max(members.indexOf(sender), 0);
  return [...members.slice(at), ...members.slice(0, at + 1)];
}
