// The heuristic bot for PandemicChess. It tries each move, settles the contacts that follow, and weighs
// the pieces left against how far its best-placed piece is from what it wants.

import type { Bot } from '../../../bots/bot.js';
import { around, beside, type Cell, DOORS, includesCell, reaches } from '../rules/board.js';
import { contact, victory } from '../rules/contact.js';
import type { PandemicMove, PandemicView } from '../rules/index.js';
import { movePiece } from '../rules/movement.js';
import type { Position } from '../rules/state.js';
import { distancesTo, FAR } from './distances.js';

// In steps of walking.
export const WORTH = {
  victory: 10_000,
  doctor: 25,
  infected: 25,
  mask: 2,
  handcuff: 4,
  carriedTea: 60,
  blockedDoor: 3,
};

/** How well a side's pieces stand once one has moved. */
type Plan = (moved: Position) => number;

interface Judge {
  readonly position: Position;
  /** Turns the doctors' lead into the viewer's. */
  readonly sign: number;
  readonly plan: Plan;
  score(move: PandemicMove): number;
}

export const pandemicHeuristic: Bot<PandemicView, PandemicMove> = (view, moves, random) => {
  const scores = moves.map(judgeOf(view).score);
  const best = Math.max(...scores);
  return random.pick(moves.filter((_, index) => scores[index] === best));
};

export function judgeOf({ walls, doctors, infected, chests, tea, side }: PandemicView): Judge {
  const position: Position = { walls, doctors, infected, chests, tea };
  const plan = side === 'doctors' ? doctorsPlan(position) : infectedPlan(position);
  const sign = side === 'doctors' ? 1 : -1;
  const score = (move: PandemicMove): number => {
    const moved = movePiece(position, move);
    // Contacts repeat after the other side's move, so a threat left standing costs twice.
    const now = contact(moved).state;
    const next = victory(now) ? now : contact(now).state;
    return (sign * (doctorsLead(now) + doctorsLead(next))) / 2 + plan(moved);
  };
  return { position, sign, plan, score };
}

export function doctorsLead(position: Position): number {
  const outcome = victory(position);
  if (outcome) return outcome.winner === 'doctors' ? WORTH.victory : -WORTH.victory;
  let lead = -WORTH.infected * position.infected.length;
  for (const { masks, handcuffs, tea } of position.doctors) {
    lead += WORTH.doctor + WORTH.mask * masks + WORTH.handcuff * handcuffs + (tea ? WORTH.carriedTea : 0);
  }
  return lead;
}

/** Carry the tea home; until then fetch it or open chests, and hunt with whatever handcuffs turn up. */
function doctorsPlan(position: Position): Plan {
  if (position.tea.place === 'carried') {
    const toDoor = distancesTo(position, DOORS);
    return ({ doctors }) =>
      -doctors.reduce(
        (cost, doctor) =>
          cost + (doctor.tea ? 3 * toDoor(doctor) : includesCell(DOORS, doctor) ? WORTH.blockedDoor : 0),
        0,
      );
  }
  const toBeside = (cells: readonly Cell[]): ((from: Cell) => number) =>
    distancesTo(
      position,
      cells.flatMap((cell) => around(cell, 1)),
    );
  const toLoot = toBeside(
    position.tea.place === 'ground' ? [position.tea.at] : position.chests.filter((chest) => !chest.open),
  );
  const toPrey = toBeside(position.infected);
  return ({ doctors }) => {
    const armed = doctors.filter((doctor) => doctor.handcuffs > 0);
    return -2 * nearest(doctors, toLoot) - nearest(armed, toPrey) / 4;
  };
}

/** Get within range of a doctor, the tea's carrier above all, while keeping clear of handcuffs. */
function infectedPlan(position: Position): Plan {
  const armed = position.doctors.filter((doctor) => doctor.handcuffs > 0);
  const carriers = position.doctors.filter((doctor) => doctor.tea);
  const posts = (carriers.length > 0 ? carriers : position.doctors)
    .flatMap((doctor) => around(doctor, 2).filter((cell) => reaches(position.walls, cell, doctor)))
    .filter((cell) => !armed.some((doctor) => beside(doctor, cell)));
  const toPost = distancesTo(position, posts);
  return ({ infected }) => {
    const pack = infected.reduce((sum, piece) => sum + toPost(piece), 0);
    return -nearest(infected, toPost) - pack / 2;
  };
}

function nearest(pieces: readonly Cell[], distance: (from: Cell) => number): number {
  return Math.min(FAR, ...pieces.map(distance));
}
