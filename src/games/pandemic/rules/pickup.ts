import { beside, cellOf } from './board.js';
import type { Chest, Doctor, PandemicEvent, PandemicState, PandemicStep, Position } from './state.js';

const MOST_MASKS = 6;
const MOST_HANDCUFFS = 2;

/** The closed chests that have a doctor beside them. */
export function chestsInReach({ chests, doctors }: Position): Chest[] {
  return chests.filter((chest) => !chest.open && doctors.some((doctor) => beside(doctor, chest)));
}

/**
 * Contents are drawn only on opening, so no node can know them early: first which closed chest holds the tea,
 * counting those in reach first, then masks and handcuffs for each. What is certain has the bound 1.
 */
export function contentBounds(state: PandemicState): number[] {
  const hidingPlaces = state.tea.place === 'chest' ? state.chests.filter((chest) => !chest.open).length : 1;
  const contents = state.chestsEmptied ? [1, 1] : [MOST_MASKS + 1, MOST_HANDCUFFS + 1];
  return [hidingPlaces, ...chestsInReach(state).flatMap(() => contents)];
}

/** Empties each chest in reach into the first doctor beside it. `values` answer `contentBounds`. */
export function openChests(state: PandemicState, values: readonly number[]): PandemicStep {
  const opening = chestsInReach(state);
  const teaChest = state.tea.place === 'chest' ? opening[values[0] ?? 0] : undefined;
  const events: PandemicEvent[] = [];
  const doctors = state.doctors.map((doctor) => {
    let laden: Doctor = doctor;
    for (const [index, chest] of opening.entries()) {
      if (state.doctors.find((other) => beside(other, chest)) !== doctor) continue;
      const [masks = 0, handcuffs = 0] = values.slice(1 + 2 * index);
      const tea = chest === teaChest;
      laden = { ...laden, masks: laden.masks + masks, handcuffs: laden.handcuffs + handcuffs, tea: laden.tea || tea };
      events.push({ event: 'chest_opened', at: cellOf(chest), doctor: cellOf(doctor), masks, handcuffs, tea });
    }
    return laden;
  });
  const chests = state.chests.map((chest) => (opening.includes(chest) ? { ...chest, open: true } : chest));
  return { state: { ...state, doctors, chests, tea: teaChest ? { place: 'carried' } : state.tea }, events };
}

export function takeLooseTea(state: PandemicState): PandemicStep {
  const { tea } = state;
  if (tea.place !== 'ground') return { state, events: [] };
  const taker = state.doctors.find((doctor) => beside(doctor, tea.at));
  if (!taker) return { state, events: [] };
  const doctors = state.doctors.map((doctor) => (doctor === taker ? { ...doctor, tea: true } : doctor));
  return {
    state: { ...state, doctors, tea: { place: 'carried' } },
    events: [{ event: 'tea_taken', at: tea.at, doctor: cellOf(taker) }],
  };
}

export function hideTea(state: PandemicState): PandemicStep {
  const chestsClosed = state.chests.every((chest) => chest.open);
  const chests = chestsClosed ? state.chests.map((chest) => ({ ...chest, open: false })) : state.chests;
  return {
    state: { ...state, chests, chestsEmptied: chestsClosed, tea: { place: 'chest' } },
    events: [{ event: 'tea_hidden', chestsClosed }],
  };
}
