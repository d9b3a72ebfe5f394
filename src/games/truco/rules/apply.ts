import type { Input, Known, Seat, Step } from '../../../core/table/game.js';
import { bySeat, seatAfter } from '../../../core/table/seat-order.js';
import { dealSlots, openedCard, type PlayedCard, strength, withoutSlot } from '../../shared/rules/cards.js';
import { preceded } from '../../shared/rules/steps.js';
import {
  departure,
  handWinner,
  otherTeam,
  perSeat,
  playedBy,
  type Team,
  teamOf,
  teamSeats,
} from '../../shared/rules/teams.js';
import { called } from './calls.js';
import {
  award,
  cardOrder,
  freshHand,
  HAND_SIZE,
  type HandResult,
  plus,
  scoreAfter,
  seatToPlay,
  specialTeams,
  stakeAt,
  type TrucoEvent,
  type TrucoMove,
  type TrucoState,
  trickTaker,
  viraSlot,
} from './state.js';

type Next = Step<TrucoState, TrucoEvent>;

export function apply(state: TrucoState, input: Input<TrucoMove>): Next {
  switch (input.kind) {
    case 'dealt': {
      const dealt = { ...state, holdings: dealSlots(state.seats, HAND_SIZE) };
      return state.mode.fixedManilhas ? begin(dealt) : { state: { ...dealt, phase: { name: 'vira' } }, events: [] };
    }
    case 'shown':
      if (state.phase.name !== 'show') throw new Error(`nothing to show during "${state.phase.name}"`);
      return askSpecial(state, state.phase.team);
    case 'opened':
      return opened(state, input.cards);
    case 'move': {
      const { seat, move } = input;
      if (move.type !== 'play') return called(state, seat, move.type);
      if (move.faceDown) return lay(state, { seat, slot: move.slot, card: null });
      return { state: { ...state, phase: { name: 'open', slot: move.slot } }, events: [] };
    }
    case 'announced':
      return announced(state);
    case 'leave':
      return left(state, input.seat, input.reason);
    case 'drawn':
      throw new Error('truco never needs a draw');
  }
}

function begin(state: TrucoState): Next {
  const [team, both] = specialTeams(state);
  if (team === undefined || both !== undefined) return { state: { ...state, phase: { name: 'play' } }, events: [] };
  if (state.seats.length === 2) return askSpecial(state, team);
  return { state: { ...state, phase: { name: 'show', team } }, events: [] };
}

function askSpecial(state: TrucoState, team: Team): Next {
  const waiting = teamSeats(state.seats, team);
  return {
    state: { ...state, phase: { name: 'special', team, waiting } },
    events: [{ event: 'special_hand', seats: waiting, stake: stakeAt(state, 1) }],
  };
}

function opened(state: TrucoState, cards: Known): Next {
  const { phase } = state;
  if (phase.name === 'open') {
    return lay(state, { seat: seatToPlay(state), slot: phase.slot, card: openedCard(cards, phase.slot) });
  }
  if (phase.name === 'showdown') return showdown(state, cards);
  const card = openedCard(cards, viraSlot(state));
  const turned = { ...state, vira: card };
  return preceded([{ event: 'vira', card, manilhas: cardOrder(turned).manilhas }], begin(turned));
}

function lay(state: TrucoState, play: PlayedCard): Next {
  const trick = [...state.trick, play];
  const holdings = withoutSlot(state.holdings, play.seat, play.slot);
  const laidDown = state.laidDown.filter(({ slot }) => slot !== play.slot);
  const laid = { ...state, trick, holdings, laidDown };
  const next: Next =
    trick.length === state.seats.length ? { state: { ...laid, phase: { name: 'round_won' } }, events: [] } : turn(laid);
  return preceded([{ event: 'play', seat: play.seat, card: play.card }], next);
}

/** The next seat's turn. In a showdown its highest card plays itself. */
function turn(state: TrucoState): Next {
  const seat = seatToPlay(state);
  const forced = state.laidDown.find((play) => play.seat === seat);
  return forced ? lay(state, forced) : { state: { ...state, phase: { name: 'play' } }, events: [] };
}

function showdown(state: TrucoState, cards: Known): Next {
  const order = cardOrder(state);
  const laidDown = state.seats
    .flatMap((seat) => (state.holdings[seat] ?? []).map((slot) => ({ seat, slot, card: openedCard(cards, slot) })))
    .sort((a, b) => strength(b.card, order) - strength(a.card, order));
  const shown = bySeat(state.seats, (seat) => laidDown.filter((play) => play.seat === seat).map(({ card }) => card));
  return preceded([{ event: 'showdown', cards: shown }], turn({ ...state, laidDown }));
}

function announced(state: TrucoState): Next {
  const { phase } = state;
  switch (phase.name) {
    case 'round_won':
      return preceded([{ event: 'round_won', seat: trickTaker(state) }], gather(state));
    case 'end_play':
      return {
        state: { ...state, phase: { ...phase, name: 'update_hp' } },
        events: [{ event: 'end_play', ...phase.result }],
      };
    case 'update_hp':
      return scored(state, phase.result);
    default:
      throw new Error(`nothing to announce during "${phase.name}"`);
  }
}

/** Who has the hand, counting the full trick that is still on the table. */
function outcome(state: TrucoState): ReturnType<typeof handWinner> {
  return handWinner([...state.tricks.map(({ winner }) => winner), trickTaker(state)], state.seats);
}

function gather(state: TrucoState): Next {
  const winner = trickTaker(state);
  const tricks = [...state.tricks, { plays: state.trick, winner }];
  const gathered = { ...state, tricks, trick: [], leader: winner ?? state.leader };
  const team = outcome(state);
  if (team !== 'open') return { state: award(gathered, team, 'tricks'), events: [] };
  const opensAll = state.mode.showdown && tricks.length === 1 && winner === null;
  return opensAll ? { state: { ...gathered, phase: { name: 'showdown' } }, events: [] } : turn(gathered);
}

function scored(state: TrucoState, result: HandResult): Next {
  const { seats, rules } = state;
  const score = scoreAfter(state, result);
  const events: TrucoEvent[] = [{ event: 'update_hp', score: perSeat(seats, score) }];
  const next = { ...state, score, dealer: seatAfter(seats, state.dealer), handNumber: state.handNumber + 1 };
  if (Math.max(...score) < rules.target) return { state: freshHand(next), events };

  const team = score[0] > score[1] ? 0 : 1;
  const games = plus(state.games, team, 1);
  if (rules.gamesToWin > 1) events.push({ event: 'game_won', winners: result.winners, games: perSeat(seats, games) });
  if (games[team] < rules.gamesToWin) return { state: freshHand({ ...next, games, score: [0, 0] }), events };
  return { state: { ...state, score, games, phase: { name: 'over', team } }, events };
}

function left(state: TrucoState, seat: Seat, reason: 'left' | 'absent'): Next {
  const without = { ...state, gone: [...state.gone, seat] };
  const opponents = otherTeam(teamOf(state.seats, seat));
  const events = departure(state, seat, reason);
  if (playedBy(without, seat) === null)
    return { state: { ...without, phase: { name: 'over', team: opponents } }, events };
  // A decided hand needs no more keys, and stands: so leaving can neither undo a loss nor cancel another's forfeit.
  const decided = 'result' in state.phase || (state.phase.name === 'round_won' && outcome(state) !== 'open');
  return { state: decided ? without : award(without, opponents, 'forfeit'), events };
}
