/** What the games of two teams say alike. */

import type { Seat } from '../../../core/table/game.js';
import type { CardWords, Summary } from '../../../ui/words/game-words.js';
import { type SignalCode, teamSignals } from '../../../ui/words/signals.js';
import type { Texts, Voice } from '../../../ui/words/voice.js';
import { otherTeam, teamOf, teamSeats } from '../rules/teams.js';
import { POINTS } from './cards.js';

type BySeat = Readonly<Record<Seat, number>>;
type TeamEvent =
  | { event: 'end_play'; winners: readonly Seat[]; points: number; by: string }
  | { event: 'update_hp'; score: BySeat }
  | { event: 'stand_in'; seat: Seat; by: Seat };

interface TeamView {
  readonly phase: string;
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

interface Settled {
  readonly event: Extract<TeamEvent, { event: 'end_play' }>;
  /** Each seat's team's points from this hand, and its score with them. */
  gained(seat: Seat): number;
  score(seat: Seat): number;
  /** What else the game has to explain. */
  readonly notes: readonly string[];
}

/** The viewer's team first. */
export function teamSummary(view: TeamView, { event, gained, score, notes }: Settled, voice: Voice): Summary {
  const { t, names } = voice;
  const ours = teamOf(view.seats, view.seat);
  const rows = [ours, otherTeam(ours)].map((team) => {
    const seats = teamSeats(view.seats, team);
    const [seat = view.seat] = seats;
    const taken = view.tricks.filter(({ winner }) => winner !== null && seats.includes(winner));
    const cells = [`${taken.length}`, gained(seat) > 0 ? `+${gained(seat)}` : '0', `${score(seat)}`];
    return { name: names(seats), cells, tone: gained(seat) > 0 ? ('good' as const) : undefined };
  });
  const why = whyTaken(view, event, voice);
  return {
    title: narrateTeams(event, view.seats, voice),
    columns: t({ en: ['tricks', 'points', 'score'], pt: ['vazas', 'pontos', 'placar'] }),
    rows,
    notes: why ? [t(why), ...notes] : notes,
  };
}

function whyTaken({ seats, tricks }: TeamView, { winners, by }: Settled['event'], { names }: Voice): Texts | undefined {
  const losers = seats.filter((seat) => !winners.includes(seat));
  const [who, many] = [names(losers), losers.length > 1];
  if (by === 'run') {
    return {
      en: `${who} ran, which pays what the hand was worth before the last call.`,
      pt: `${who} ${many ? 'correram' : 'correu'}, o que paga quanto a mão valia antes do último pedido.`,
    };
  }
  if (by === 'give_up')
    return { en: `${who} gave up the hand.`, pt: `${who} ${many ? 'entregaram' : 'entregou'} a mão.` };
  if (by === 'forfeit') {
    return { en: 'A player left, and that side loses the hand.', pt: 'Um jogador saiu, e o lado dele perde a mão.' };
  }
  if (by !== 'tricks') return undefined;
  const ties = tricks.filter(({ winner }) => winner === null).length;
  if (ties === tricks.length) return { en: 'All three tricks were tied.', pt: 'As três vazas empataram.' };
  return ties > 0
    ? { en: 'With a tie, the first trick won decides.', pt: 'Com empate, decide a primeira vaza que alguém levou.' }
    : { en: 'Two tricks take the hand.', pt: 'Duas vazas levam a mão.' };
}

export function raisedNote(call: string, stake: number, { t }: Voice): string {
  return t({
    en: `The ${call} was accepted, so the hand was worth ${stake}.`,
    pt: `Aceitaram o ${call}, então a mão valia ${stake}.`,
  });
}

export function tally(values: BySeat, seats: readonly Seat[], { names }: Voice): string {
  const teams = [teamSeats(seats, 0), teamSeats(seats, 1)];
  return teams.map((team) => `${names(team)} ${values[team[0] ?? -1] ?? 0}`).join(', ');
}

/** The viewer's team first. */
export function usAndThem(view: TeamView, values: BySeat): string {
  return `${values[view.seat] ?? 0} × ${values[opponentOf(view)] ?? 0}`;
}

function opponentOf({ seat, seats }: TeamView): Seat {
  return teamSeats(seats, otherTeam(teamOf(seats, seat)))[0] ?? seat;
}

export function scoreFact(view: TeamView, score: BySeat, { t, name, neutral }: Voice): string {
  if (neutral) return `${name(view.seat)} ${usAndThem(view, score)} ${name(opponentOf(view))}`;
  return t({ en: `Us ${usAndThem(view, score)} Them`, pt: `Nós ${usAndThem(view, score)} Eles` });
}

/** How this hand's tricks have gone for the viewer's team. */
export function trickFacts({ seat, seats, tricks }: TeamView, { t, name, neutral }: Voice): string[] {
  const result = (winner: Seat | null): Texts => {
    if (winner === null) return { en: 'tie', pt: 'empate' };
    if (neutral) return { en: name(winner), pt: name(winner) };
    return teamOf(seats, winner) === teamOf(seats, seat) ? { en: 'won', pt: 'nossa' } : { en: 'lost', pt: 'deles' };
  };
  const results = tricks.map(({ winner }) => t(result(winner))).join(', ');
  return results ? [`${t({ en: 'tricks', pt: 'vazas' })}: ${results}`] : [];
}

export function teamWords(
  view: TeamView,
  holding: SignalCode,
  voice: Voice,
): Pick<CardWords, 'waiting' | 'shuffling' | 'partners' | 'out' | 'signals' | 'seatFacts'> {
  const { t } = voice;
  const ours = teamSeats(view.seats, teamOf(view.seats, view.seat));
  const partners = ours.filter((seat) => seat !== view.seat && view.playedBy[seat] === seat);
  return {
    waiting: view.waiting,
    shuffling: view.phase === 'deal',
    partners,
    out: view.seats.filter((seat) => view.playedBy[seat] === null),
    signals: partners.length > 0 ? teamSignals(holding, voice) : [],
    seatFacts(seat) {
      const side = voice.neutral
        ? `${t({ en: 'team', pt: 'time' })} ${teamOf(view.seats, seat) + 1}`
        : t(ours.includes(seat) ? { en: 'us', pt: 'nós' } : { en: 'them', pt: 'eles' });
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

export function orderDetail(order: readonly Seat[], { t, whom }: Voice): string {
  const [first, last] = [whom(order.slice(0, 1)), whom(order.slice(-1))];
  return t({ en: `First to play: ${first}. Last: ${last}.`, pt: `Quem abre: ${first}. Pé: ${last}.` });
}
