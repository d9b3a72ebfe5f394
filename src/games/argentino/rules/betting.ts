import type { Seat } from '../../../core/table/game.js';
import { preceded } from '../../shared/rules/steps.js';
import { otherTeam, type Team, teamOf, teamSeats } from '../../shared/rules/teams.js';
import { type BetCall, type Call, paysAccepted, paysDeclined } from './calls.js';
import { contenders, leading, question } from './moves.js';
import { endHand } from './proof.js';
import {
  type ArgentinoEvent,
  type ArgentinoState,
  awardHand,
  type Bet,
  type BetKind,
  fromMano,
  type Next,
  opposed,
  teamAtTarget,
  withHand,
} from './state.js';

export function applyCall(state: ArgentinoState, seat: Seat, call: Call): Next {
  switch (call) {
    case 'flor':
    case 'sin flor':
      return singFlor(withHand(state, { flors: { ...state.hand.flors, [seat]: call === 'flor' } }));
    case 'envido':
    case 'real envido':
    case 'falta envido':
    case 'contraflor':
    case 'contraflor al resto':
      return quietly(raiseBet(state, seat, call));
    case 'truco':
    case 'retruco':
    case 'vale 4': {
      // Raising as an answer accepts the call before.
      const { stake, pending } = state.hand.truco;
      const truco = { stake: pending ? stake + 1 : stake, caller: seat, pending: true };
      return quietly(withHand(state, { truco, declined: [] }));
    }
    case 'quiero':
      return quietly(accept(state));
    case 'no quiero':
      return decline(state, seat);
    case 'son buenas':
      return declare(state, seat, null);
    case 'irse al mazo':
      return giveUp(state, seat, 'give_up');
  }
}

export function declare(state: ArgentinoState, seat: Seat, tantos: number | null): Next {
  const before = state.hand.bet;
  if (!before) throw new Error('there is no bet to declare for');
  const bet = { ...before, declared: [...before.declared, { seat, tantos }] };
  const best = leading(bet);
  if (!best || bet.declared.length < contenders(state, bet).length) return quietly(withHand(state, { bet }));
  return settleBet(state, bet, teamOf(state.seats, best.seat));
}

/** Pays `bet` to `team`, as accepted or as declined. */
export function awardBet(state: ArgentinoState, bet: Bet, team: Team): Next {
  const { score, rules, seats } = state;
  const lacking = { leader: rules.target - Math.max(...score), winner: rules.target - score[team] };
  const points = bet.accepted ? paysAccepted(bet.chain, lacking) : paysDeclined(bet.chain);
  const best = leading(bet);
  const tantos = best && teamOf(seats, best.seat) === team ? best.tantos : null;
  const winners = teamSeats(seats, team);
  const event: ArgentinoEvent = { event: 'bet_won', bet: bet.kind, winners, points, accepted: bet.accepted, tantos };
  return { state: withHand(state, { bet: { ...bet, award: { team, points } }, declined: [] }), events: [event] };
}

function settleBet(state: ArgentinoState, bet: Bet, team: Team): Next {
  const paid = awardBet(state, bet, team);
  return teamAtTarget(paid.state) === null ? paid : preceded(paid.events, endHand(paid.state));
}

/** Once all have spoken, the first flor stands as a call that the other team's flors must answer. */
function singFlor(state: ArgentinoState): Next {
  const singers = fromMano(state).filter((seat) => state.hand.flors[seat]);
  const [first] = singers;
  if (first === undefined || question(state).asks === 'flor') return quietly(state);
  const bet = openBet('flor', 'flor', first);
  if (singers.some((seat) => opposed(state, seat, first))) return quietly(withHand(state, { bet }));
  return settleBet(state, bet, teamOf(state.seats, first));
}

export function openBet(kind: BetKind, call: BetCall, caller: Seat): Bet {
  return { kind, chain: [call], caller, accepted: false, declared: [], award: null };
}

function raiseBet(state: ArgentinoState, caller: Seat, call: BetCall): ArgentinoState {
  const { bet } = state.hand;
  const raised = bet ? { ...bet, caller, chain: [...bet.chain, call] } : openBet('envido', call, caller);
  return withHand(state, { bet: raised, declined: [] });
}

function accept(state: ArgentinoState): ArgentinoState {
  const asked = question(state);
  const { truco } = state.hand;
  return asked.asks === 'bet'
    ? withHand(state, { bet: { ...asked.bet, accepted: true }, declined: [] })
    : withHand(state, { truco: { ...truco, stake: truco.stake + 1, pending: false }, declined: [] });
}

/** One `quiero` binds a team, but refusing takes all who were asked. */
function decline(state: ArgentinoState, seat: Seat): Next {
  const asked = question(state);
  if (asked.seats.length > 1) return quietly(withHand(state, { declined: [...state.hand.declined, seat] }));
  return asked.asks === 'bet'
    ? settleBet(state, asked.bet, teamOf(state.seats, asked.bet.caller))
    : giveUp(state, seat, 'run');
}

function giveUp(state: ArgentinoState, seat: Seat, by: 'run' | 'give_up'): Next {
  return endHand(awardHand(state, otherTeam(teamOf(state.seats, seat)), by));
}

function quietly(state: ArgentinoState): Next {
  return { state, events: [] };
}
