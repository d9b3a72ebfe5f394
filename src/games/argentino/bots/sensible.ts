import type { Whisper } from '../../../bots/bot.js';
import { undominated } from '../../shared/bots/sensible.js';
import { obeying } from '../../shared/bots/signals.js';
import { paysDeclined } from '../rules/calls.js';
import { POSSIBLE_COUNTS } from '../rules/deck.js';
import type { ArgentinoMove, ArgentinoView, Call } from '../rules/index.js';
import { argentinoOptions, argentinoPosition } from './position.js';

export const callIn = (moves: readonly ArgentinoMove[], call: Call): ArgentinoMove | undefined =>
  moves.find((move) => move.type === 'call' && move.call === call);

export function argentinoSensible(
  view: ArgentinoView,
  moves: readonly ArgentinoMove[],
  whispers?: readonly Whisper<ArgentinoView>[],
): readonly ArgentinoMove[] {
  if (view.asks === 'bet') return sensibleReplies(view, moves);
  const options = argentinoOptions(view, moves);
  if (options.length === 0) return moves;
  const position = argentinoPosition(view, whispers);
  const kept = obeying(position, undominated(position, options));
  return moves.filter((move) => options.every((option) => option.move !== move || kept.includes(option)));
}

/** To an envido or a flor. Of equal counts, the one nearest the mano wins. */
function sensibleReplies(view: ArgentinoView, moves: readonly ArgentinoMove[]): readonly ArgentinoMove[] {
  const { bet, seats, seat, mano, score, teams, rules } = view;
  if (!bet || moves.length === 1) return moves;
  const [count, possible] = [bet.kind === 'flor' ? view.flor : view.tantos, POSSIBLE_COUNTS[bet.kind]];
  const refusalLosesGame = seats.some(
    (other) => teams[other] !== teams[seat] && (score[other] ?? 0) + paysDeclined(bet.chain) >= rules.target,
  );
  if (refusalLosesGame || (seat === mano && count === possible.at(-1))) {
    return moves.filter((move) => move !== callIn(moves, 'no quiero'));
  }
  const cannotWin = seats.length === 2 && seat !== mano && count === possible[0];
  return cannotWin ? moves.filter((move) => move !== callIn(moves, 'quiero')) : moves;
}
