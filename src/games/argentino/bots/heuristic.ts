// The heuristic bot for Argentine truco. It bets on suits by its count, and on tricks by the share of
// imagined deals that it wins.

import type { Bot } from '../../../bots/bot.js';
import type { Random } from '../../../core/random.js';
import type { Position } from '../../shared/bots/position.js';
import { type BetCall, paysAccepted, paysDeclined, TRUCO_CALLS } from '../rules/calls.js';
import type { ArgentinoMove, ArgentinoView, Call } from '../rules/index.js';
import { florReply } from './flor.js';
import { handOdds, plainCard } from './odds.js';
import { argentinoPosition, SIGNALLED_TANTOS } from './position.js';
import { callIn } from './sensible.js';

/** The count needed to make each call. The boldest calls come first. */
const CALLS: readonly { call: Call; count: number }[] = [
  { call: 'falta envido', count: 32 },
  { call: 'real envido', count: 30 },
  { call: 'envido', count: 26 },
];
/**
 * The count needed to accept an envido, by the share of its points that refusing would cost anyway. Asking for much more
 * would let the opponents call in every hand, with any cards.
 */
const ACCEPTS: readonly { share: number; count: number }[] = [
  { share: 1, count: 0 },
  { share: 1 / 2, count: 20 },
  { share: 1 / 3, count: 24 },
  { share: 1 / 6, count: 27 },
  { share: 0, count: 30 },
];
/** Each call after the first hints at this much more. */
const COUNT_PER_RAISE = 4;
/** With this it accepts any envido. */
const SURE_COUNT = 30;
/** How often it keeps quiet about a good count, so that keeping quiet does not give a poor one away. */
const FISHING_RATE = 0.35;
const ODDS = { call: 0.6, raise: 0.75, accept: 0.35 };
const BLUFF_RATE = 0.08;

export const argentinoHeuristic: Bot<ArgentinoView, ArgentinoMove> = (view, moves, random, whispers) => {
  if (moves.length === 1) return random.pick(moves);
  const position = argentinoPosition(view, whispers);
  const offered = moves.flatMap((move) => (move.type === 'call' ? [move.call] : []));
  const wanted = suitCall(view, position, offered, random) ?? trucoCall(view, position, offered, random);
  const plays = moves.filter((move) => move.type === 'play');
  const hand = view.hand.flatMap(({ slot, card }) =>
    card && plays.some((play) => play.slot === slot) ? [{ slot, card }] : [],
  );
  const slot = hand.length > 0 ? plainCard(view.seats, view.seat, hand, view.trick).slot : undefined;
  const calls: (Call | null)[] = [wanted, 'quiero', 'no quiero', ...(slot === undefined ? TRUCO_CALLS : [])];
  const [call] = calls.flatMap((one) => (one && callIn(moves, one)) ?? []);
  return call ?? plays.find((play) => play.slot === slot) ?? random.pick(moves);
};

function suitCall(view: ArgentinoView, position: Position, offered: readonly Call[], random: Random): Call | null {
  const { bet, flor, seats } = view;
  if (view.asks === 'bet' && bet?.kind === 'flor') return florReply(position, bet.chain, flor ?? 0);
  const partners = position.signals.some(({ text }) => text === '#tantos') ? SIGNALLED_TANTOS + 2 : 0;
  // Every further opponent is another chance of a higher count.
  const count = Math.max(view.tantos ?? 0, partners) - (seats.length / 2 - 1);
  const raise = CALLS.find((one) => offered.includes(one.call) && count >= one.count)?.call;
  if (view.asks === 'bet' && bet) {
    // A second envido would only invite a falta envido that such a count must refuse.
    if (raise && raise !== 'envido') return raise;
    return count >= countToAccept(position, bet.chain) ? 'quiero' : 'no quiero';
  }
  if (!offered.includes('envido')) return null;
  const theyMayOpen = view.asks === 'card' && position.me < seats.length - 1;
  if (raise) return theyMayOpen && random.fraction() < FISHING_RATE ? null : raise;
  return random.fraction() < BLUFF_RATE ? 'envido' : null;
}

function countToAccept({ lacking }: Position, chain: readonly BetCall[]): number {
  const share = paysDeclined(chain) / paysAccepted(chain, { leader: Math.min(...lacking), winner: 0 });
  const count = ACCEPTS.find((one) => share >= one.share)?.count ?? 0;
  return Math.min(SURE_COUNT, count + COUNT_PER_RAISE * (chain.length - 1));
}

function trucoCall(view: ArgentinoView, position: Position, offered: readonly Call[], random: Random): Call | null {
  const raise = TRUCO_CALLS.find((call) => offered.includes(call));
  if (!raise && view.asks !== 'truco') return null;
  const odds = handOdds(view, position, random);
  if (raise && odds >= (raise === 'truco' ? ODDS.call : ODDS.raise)) return raise;
  if (view.asks === 'truco') return odds >= ODDS.accept ? 'quiero' : 'no quiero';
  return raise === 'truco' && random.fraction() < BLUFF_RATE ? raise : null;
}
