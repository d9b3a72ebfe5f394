import type { Step } from '../../../core/table/game.js';
import { beside, cellOf, DOORS, includesCell, indexOf, reaches } from './board.js';
import type { Doctor, Outcome, PandemicEvent, Position } from './state.js';

/** What pieces near each other do after a move: quarantine, then infection. No chance is involved. */
export function contact<P extends Position>(position: P): Step<P, PandemicEvent> {
  const events: PandemicEvent[] = [];
  return { state: infect(quarantine(position, events), events), events };
}

export function victory({ doctors, infected }: Position): Outcome | null {
  if (doctors.length === 0) return { winner: 'infected', by: 'genocide' };
  if (infected.length === 0) return { winner: 'doctors', by: 'lockdown' };
  if (doctors.some((doctor) => doctor.tea && includesCell(DOORS, doctor))) return { winner: 'doctors', by: 'cure' };
  return null;
}

function quarantine<P extends Position>(position: P, events: PandemicEvent[]): P {
  let { infected } = position;
  const doctors = position.doctors.map((doctor) => {
    if (doctor.handcuffs === 0) return doctor;
    const caught = infected
      .filter((piece) => beside(doctor, piece))
      .sort((a, b) => indexOf(a) - indexOf(b))
      .slice(0, doctor.handcuffs);
    infected = infected.filter((piece) => !caught.includes(piece));
    for (const at of caught) events.push({ event: 'quarantined', at, doctor: cellOf(doctor) });
    return { ...doctor, handcuffs: doctor.handcuffs - caught.length };
  });
  return { ...position, doctors, infected };
}

function infect<P extends Position>(position: P, events: PandemicEvent[]): P {
  let { doctors, tea } = position;
  const infected = [...position.infected];
  // The list grows as it is walked: a doctor who turns hits in this same step.
  for (const from of infected) {
    const healthy: Doctor[] = [];
    for (const doctor of doctors) {
      if (!reaches(position.walls, from, doctor)) {
        healthy.push(doctor);
        continue;
      }
      const at = cellOf(doctor);
      if (doctor.masks > 0) {
        healthy.push({ ...doctor, masks: doctor.masks - 1 });
        events.push({ event: 'mask_lost', at, from, masks: doctor.masks - 1 });
      } else {
        infected.push(at);
        if (doctor.tea) tea = { place: 'ground', at };
        events.push({ event: 'infected', at, from, teaDropped: doctor.tea });
      }
    }
    doctors = healthy;
  }
  return { ...position, doctors, infected, tea };
}
