import { describeTrace, type PeerEvent, type TableSettings } from '../../core/peer/index.js';
import type { Seat } from '../../core/table/game.js';
import type { Fault } from './faults.js';
import type { Link } from './network.js';
import type { Moment } from './world.js';

const DISK = {
  intact: '',
  unsynced: ' with the power, losing unsynced writes',
  cut: ', and its journal is cut short',
  lost: ', and its journal is lost',
};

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
    case 'cheat':
      return line('***', `${nameOf(moment.node)} cheats: ${moment.what}`);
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
  const named = (links: readonly Link[]): string =>
    links.map(([from, to]) => `${nameOf(from)}>${nameOf(to)}`).join(' ');
  switch (fault.kind) {
    case 'crash':
      return `${nameOf(fault.node)} ${healed ? 'is started again' : `crashes${DISK[fault.disk]}`}`;
    case 'pause':
      return `${nameOf(fault.node)} ${healed ? 'wakes' : 'is paused'}`;
    case 'cut':
      return `${healed ? 'healed' : 'cut'}: ${named(fault.links)}`;
    case 'slow':
      return `${healed ? 'no longer ' : ''}slowed by ${fault.latencyMs} ms: ${named(fault.links)}`;
    case 'mtu':
      return `${healed ? 'no longer ' : ''}limited to ${fault.bytes} bytes: ${named(fault.links)}`;
    case 'flap':
      return `${nameOf(fault.node)} flaps: cut off for ${fault.downMs} ms, back for ${fault.upMs} ms`;
    case 'black-hole':
      return `no token ${fault.way === 'in' ? 'reaches' : 'leaves'} ${nameOf(fault.node)}`;
    case 'quit':
      return `${nameOf(fault.node)} quits`;
  }
}
