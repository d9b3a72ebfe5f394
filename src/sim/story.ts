import type { Seat } from '../games/game.js';
import { describeTrace, type PeerEvent, type TableSettings } from '../peer/index.js';
import type { Fault } from './scenario.js';
import type { Moment } from './world.js';

const DISK = { intact: '', unsynced: ' with the power, losing unsynced writes', lost: ', and its journal is lost' };

/** One moment as a line of a trace. */
export function describeMoment(moment: Moment, settings: TableSettings): string {
  const nameOf = (seat: Seat): string => settings.seats.find(({ id }) => id === seat)?.name ?? `${seat}`;
  const line = (who: string, what: string): string =>
    `${(moment.atMs / 1000).toFixed(3).padStart(8)}  ${who.padEnd(5)} ${what}`;
  switch (moment.kind) {
    case 'event':
      return line(nameOf(moment.node), describeEvent(moment.event));
    case 'frame':
      return line(nameOf(moment.node), describeTrace(moment.trace, nameOf));
    case 'exit':
      return line(nameOf(moment.node), `exits: ${moment.outcome.kind}`);
    case 'fault':
    case 'healed':
      return line('***', describeFault(moment.fault, moment.kind === 'healed', nameOf));
  }
}

function describeEvent(event: PeerEvent): string {
  if (event.event === 'turn') return `turn of seat ${event.seat}`;
  if (event.event === 'start') return event.resumed ? 'resumes the game' : 'starts the game';
  const { event: name, ...fields } = event;
  return [name, ...Object.entries(fields).map(([key, value]) => `${key}=${JSON.stringify(value)}`)].join(' ');
}

function describeFault(fault: Fault, healed: boolean, nameOf: (seat: Seat) => string): string {
  switch (fault.kind) {
    case 'crash':
      return `${nameOf(fault.node)} ${healed ? 'is started again' : `crashes${DISK[fault.disk]}`}`;
    case 'pause':
      return `${nameOf(fault.node)} ${healed ? 'wakes' : 'is paused'}`;
    case 'cut':
      return `${healed ? 'healed' : 'cut'}: ${fault.links.map(([from, to]) => `${nameOf(from)}>${nameOf(to)}`).join(' ')}`;
    case 'quit':
      return `${nameOf(fault.node)} quits`;
  }
}
