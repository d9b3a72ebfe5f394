import { contact, victory } from '../rules/contact.js';
import type { PandemicMove, PandemicView } from '../rules/index.js';
import { movePiece } from '../rules/movement.js';
import { chestsInReach } from '../rules/pickup.js';
import type { Position, Side } from '../rules/state.js';

/** Who wins at once by this move. What a chest holds is not known yet, and may save the doctor who opens it. */
function winnerAfter(position: Position, move: PandemicMove): Side | null {
  const moved = movePiece(position, move);
  const winner = victory(contact(moved).state)?.winner ?? null;
  return winner === 'infected' && chestsInReach(moved).length > 0 ? null : winner;
}

/** The moves that win at once, or else those that do not lose at once. */
export function pandemicSensible(view: PandemicView, moves: readonly PandemicMove[]): readonly PandemicMove[] {
  const { walls, doctors, infected, chests, tea } = view;
  const winners = moves.map((move) => winnerAfter({ walls, doctors, infected, chests, tea }, move));
  const best = [view.side, null].find((winner) => winners.includes(winner));
  return best === undefined ? moves : moves.filter((_, at) => winners[at] === best);
}
