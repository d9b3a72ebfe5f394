// The heuristic bot for Argentine truco. It bets on suits by its count, and on tricks by the share of
// imagined deals that it wins.

import { paysDeclined, TRUCO_CALLS } from '../../games/argentino/calls.js';
import type { ArgentinoMove, ArgentinoView, Call } from '../../games/argentino/index.js';
import type { Random } from '../../games/random.js';
import type { Bot } from '../bot.js';
import { handOdds, plainCard } from './odds.js';

/** The count needed to make each call, and to accept it. The boldest calls come first. */
const COUNTS: readonly { call: Call; make: number; accept: number }[] = [
  { call: 'contraflor al resto', make: 37, accept: 35 },
  { call: 'contraflor', make: 33, accept: 29 },
  { call: 'falta envido', make: 32, accept: 31 },
  { call: 'real envido', make: 30, accept: 27 },
  { call: 'envido', make: 26, accept: 24 },
];
const ODDS = { call: 0.6, raise: 0.75, accept: 0.35 };
const BLUFF_RATE = 0.08;

export const argentinoHeuristic: Bot<ArgentinoView, ArgentinoMove> = (view, moves, random) => {
  if (moves.length === 1) return random.pick(moves);
  const offered = moves.flatMap((move) => (move.type === 'call' ? [move.call] : []));
  const call = suitCall(view, offered) ?? trucoCall(view, offered, random);
  if (call) return { type: 'call', call };
  const hand = view.hand.flatMap(({ slot, card }) => (card ? [{ slot, card }] : []));
  return { type: 'play', slot: plainCard(view.seats, view.seat, hand, view.trick).slot };
};

function suitCall(view: ArgentinoView, offered: readonly Call[]): Call | null {
  // Every further opponent is another chance of a higher count.
  const count = (view.flor ?? view.tantos ?? 0) - (view.seats.length / 2 - 1);
  const raise = COUNTS.find(({ call, make }) => offered.includes(call) && count >= make);
  if (raise) return raise.call;
  if (view.asks !== 'bet') return null;
  const needed = COUNTS.find(({ call }) => call === view.bet?.chain.at(-1))?.accept ?? 0;
  return count >= needed || refusalLosesGame(view) ? 'quiero' : 'no quiero';
}

function trucoCall(view: ArgentinoView, offered: readonly Call[], random: Random): Call | null {
  const raise = TRUCO_CALLS.find((call) => offered.includes(call));
  if (!raise && view.asks !== 'truco') return null;
  const odds = handOdds(view, random);
  if (raise && odds >= (raise === 'truco' ? ODDS.call : ODDS.raise)) return raise;
  if (view.asks === 'truco') return odds >= ODDS.accept || refusalLosesGame(view) ? 'quiero' : 'no quiero';
  return raise === 'truco' && random.fraction() < BLUFF_RATE ? raise : null;
}

function refusalLosesGame(view: ArgentinoView): boolean {
  const cost = view.asks === 'bet' && view.bet ? paysDeclined(view.bet.chain) : view.truco.stake;
  return view.seats.some(
    (seat) => view.teams[seat] !== view.teams[view.seat] && (view.score[seat] ?? 0) + cost >= view.rules.target,
  );
}
