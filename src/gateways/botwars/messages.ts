/** What the game says to a bot and how its answers are read, in the protocol's own Spanish. */

import { z } from 'zod';
import { parseJson } from '../../core/attempt.js';
import type { Card, Seat } from '../../core/table/game.js';
import { type ArgentinoMove, type ArgentinoView, PALOS, trucoArgentino } from '../../games/argentino/rules/index.js';
import { rankOf, suitOf } from '../../games/shared/rules/cards.js';

export const BOTWARS_PATIENCE_S = 5;
export const BOTWARS_GAME = trucoArgentino.name;
const QUOTED_LENGTH = 80;

export interface Carta {
  palo: string;
  numero: number;
}

export interface Jugada {
  mensaje: string;
  carta: Carta | null;
}

export type Mensaje =
  | { mensaje: 'iniciarMano'; cartas: Carta[]; esMano: boolean }
  | {
      mensaje: 'pedirJugada';
      cartasEnMesa: Carta[];
      cartasEnMesaOponente: Carta[];
      jugadaAnterior: Jugada;
      jugadasDisponibles: Jugada[];
    }
  | { mensaje: 'resultadoEnvido'; ganado: boolean; tantosOponente: number }
  | { mensaje: 'resultadoMano'; jugadaAnterior: Jugada; puntos: number; puntosOponente: number }
  | { mensaje: 'resultadoPartida'; ganada: boolean };

export const NO_JUGADA: Jugada = { mensaje: '', carta: null };

const PALO_OF_SUIT = new Map<string, string>(Object.entries(PALOS));
const answerSchema = z.object({ mensaje: z.string(), carta: z.unknown().optional() });
const cartaSchema = z.object({ palo: z.string(), numero: z.int().positive() });

export function cartaOf(card: Card): Carta {
  return { palo: PALO_OF_SUIT.get(suitOf(card)) ?? '', numero: Number(rankOf(card)) };
}

const nameOf = (move: ArgentinoMove): string => (move.type === 'call' ? move.call : 'carta');
const opponentOf = ({ seats, seat }: ArgentinoView): Seat => seats.find((other) => other !== seat) ?? seat;

function playedBy({ tricks, trick }: ArgentinoView, seat: Seat): Carta[] {
  const plays = [...tricks.flatMap(({ plays }) => plays), ...trick];
  return plays.filter((play) => play.seat === seat).map(({ card }) => cartaOf(card));
}

export function iniciarMano(view: ArgentinoView): Mensaje {
  const held = view.hand.flatMap(({ card }) => (card === null ? [] : [cartaOf(card)]));
  // A node that restarts in the middle of a hand may have played some of the three.
  return { mensaje: 'iniciarMano', cartas: [...held, ...playedBy(view, view.seat)], esMano: view.mano === view.seat };
}

export function pedirJugada(view: ArgentinoView, moves: readonly ArgentinoMove[], jugadaAnterior: Jugada): Mensaje {
  return {
    mensaje: 'pedirJugada',
    cartasEnMesa: playedBy(view, view.seat),
    cartasEnMesaOponente: playedBy(view, opponentOf(view)),
    jugadaAnterior,
    jugadasDisponibles: [...new Set(moves.map(nameOf))].map((mensaje) => ({ mensaje, carta: null })),
  };
}

/** An opponent who said `son buenas` has disclosed nothing, which is sent as 0. */
export function resultadoEnvido(view: ArgentinoView, winners: readonly Seat[]): Mensaje {
  const declared = view.bet?.declared.find(({ seat }) => seat === opponentOf(view));
  return { mensaje: 'resultadoEnvido', ganado: winners.includes(view.seat), tantosOponente: declared?.tantos ?? 0 };
}

export function resultadoMano(view: ArgentinoView, jugadaAnterior: Jugada): Mensaje {
  const [puntos = 0, puntosOponente = 0] = [view.seat, opponentOf(view)].map((seat) => view.score[seat]);
  return { mensaje: 'resultadoMano', jugadaAnterior, puntos, puntosOponente };
}

/** The move that a frame names, or what is wrong with it. */
export function readAnswer(
  frame: string,
  view: ArgentinoView,
  moves: readonly ArgentinoMove[],
): { move: ArgentinoMove } | { fault: string } {
  const answer = answerSchema.safeParse(parseJson(frame)).data;
  if (!answer) return { fault: `sent ${quote(frame)}, which is not a JSON object with a "mensaje"` };
  const named = moves.filter((move) => nameOf(move) === answer.mensaje);
  const [first] = named;
  if (!first) {
    const offered = [...new Set(moves.map(nameOf))].join(', ');
    return { fault: `answered ${quote(answer.mensaje)} when it was offered ${offered}` };
  }
  if (first.type !== 'play') return { move: first };
  const carta = cartaSchema.safeParse(answer.carta).data;
  if (!carta) return { fault: 'answered "carta" without a card such as {"palo":"oro","numero":7}' };
  const held = view.hand.find(({ card }) => card !== null && isSame(cartaOf(card), carta));
  const move = named.find((play) => play.type === 'play' && play.slot === held?.slot);
  return move ? { move } : { fault: `played the ${carta.numero} of ${quote(carta.palo)}, which it does not hold` };
}

function isSame(a: Carta, b: Carta): boolean {
  return a.palo === b.palo && a.numero === b.numero;
}

function quote(text: string): string {
  return JSON.stringify(text.length > QUOTED_LENGTH ? `${text.slice(0, QUOTED_LENGTH)}…` : text);
}
