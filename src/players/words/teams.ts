/** What the games of two teams say alike. */

import type { Seat } from '../../games/game.js';
import type { GameEvent } from '../../games/index.js';
import { otherTeam, teamOf, teamSeats } from '../../games/teams.js';
import { POINTS } from './cards.js';
import type { GameWords } from './game-words.js';
import { type SignalCode, teamSignals } from './signals.js';
import type { Texts, Voice } from './voice.js';

type BySeat = Readonly<Record<Seat, number>>;
type TeamEvent = Extract<GameEvent, { event: 'end_play'; points: number } | { score: BySeat } | { event: 'stand_in' }>;

interface TeamView {
  readonly seat: Seat;
  readonly seats: readonly Seat[];
  readonly waiting: readonly Seat[];
  readonly playedBy: Readonly<Record<Seat, Seat | null>>;
  readonly tricks: readonly { readonly winner: Seat | null }[];
}

export function narrateTeams(event: TeamEvent, seats: readonly Seat[], voice: Voice): string {
  const { t, name, names, count } = voice;
  switch (event.event) {
    case 'end_play': {
      if (event.by === 'bet') return t({ en: 'The bet decided the game.', pt: 'A aposta decidiu o jogo.' });
      if (event.winners.length === 0) return t({ en: 'Nobody took the hand.', pt: 'Ninguém levou a mão.' });
      const [who, points] = [names(event.winners), count(event.points, POINTS)];
      const took = event.winners.length > 1 ? 'levaram' : 'levou';
      return t({ en: `${who} took the hand: ${points}.`, pt: `${who} ${took} a mão: ${points}.` });
    }
    case 'update_hp':
      return `${t({ en: 'Score', pt: 'Placar' })}: ${tally(event.score, seats, voice)}.`;
    case 'stand_in':
      return t({
        en: `A bot took over for ${name(event.seat)}, on the node of ${name(event.by)}.`,
        pt: `Um robô assumiu o lugar de ${name(event.seat)}, no nó de ${name(event.by)}.`,
      });
  }
}

export function tally(values: BySeat, seats: readonly Seat[], { names }: Voice): string {
  const teams = [teamSeats(seats, 0), teamSeats(seats, 1)];
  return teams.map((team) => `${names(team)} ${values[team[0] ?? -1] ?? 0}`).join(', ');
}

/** The viewer's team first. */
export function usAndThem({ seat, seats }: TeamView, values: BySeat): string {
  const [opponent = seat] = teamSeats(seats, otherTeam(teamOf(seats, seat)));
  return `${values[seat] ?? 0} × ${values[opponent] ?? 0}`;
}

export function scoreFact(view: TeamView, score: BySeat, { t }: Voice): string {
  return t({ en: `Us ${usAndThem(view, score)} Them`, pt: `Nós ${usAndThem(view, score)} Eles` });
}

/** How this hand's tricks have gone for the viewer's team. */
export function trickFacts({ seat, seats, tricks }: TeamView, { t }: Voice): string[] {
  const result = (winner: Seat | null): Texts => {
    if (winner === null) return { en: 'tie', pt: 'empate' };
    return teamOf(seats, winner) === teamOf(seats, seat) ? { en: 'won', pt: 'nossa' } : { en: 'lost', pt: 'deles' };
  };
  return tricks.length > 0 ? [tricks.map(({ winner }, at) => `${at + 1}: ${t(result(winner))}`).join(', ')] : [];
}

export function teamWords(
  view: TeamView,
  holding: SignalCode,
  voice: Voice,
): Pick<GameWords, 'waiting' | 'partners' | 'out' | 'signals' | 'seatFacts'> {
  const { t } = voice;
  const ours = teamSeats(view.seats, teamOf(view.seats, view.seat));
  const partners = ours.filter((seat) => seat !== view.seat && view.playedBy[seat] === seat);
  return {
    waiting: view.waiting,
    partners,
    out: view.seats.filter((seat) => view.playedBy[seat] === null),
    signals: partners.length > 0 ? teamSignals(holding, voice) : [],
    seatFacts(seat) {
      const side = t(ours.includes(seat) ? { en: 'us', pt: 'nós' } : { en: 'them', pt: 'eles' });
      return [view.playedBy[seat] === seat ? side : `${side}, ${t({ en: 'bot', pt: 'robô' })}`];
    },
  };
}

export function stakeDetail(stake: string, runCost: number, { t, count }: Voice): string {
  const cost = count(runCost, POINTS);
  return t({
    en: `Accepted, it is worth ${stake}. Running gives them ${cost}.`,
    pt: `Aceitando, vale ${stake}. Correndo, eles ganham ${cost}.`,
  });
}

export function orderDetail(order: readonly Seat[], { t, names }: Voice): string {
  const [first, last] = [names(order.slice(0, 1)), names(order.slice(-1))];
  return t({ en: `First to play: ${first}. Last: ${last}.`, pt: `Mão: ${first}. Pé: ${last}.` });
}
