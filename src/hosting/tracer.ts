/** `--trace`: a line on standard error for each frame, and for each datagram that is dropped. */

import { describeTrace } from '../core/peer/index.js';
import type { Seat } from '../core/table/game.js';
import { hostAndPort } from '../node/config/address.js';
import { type Config, seatName } from '../node/config/index.js';
import type { Drop, Observer } from '../node/index.js';
import { printable } from './process/messages.js';

const CAUSES: Record<Drop['cause'], string> = {
  junk: 'junk, which is no frame',
  oversized: 'oversized',
  version: 'another version of the protocol',
  checksum: 'a wrong checksum',
  malformed: 'malformed, though its checksum is right',
  otherGame: 'of another game',
  misaddressed: 'misaddressed',
  forged: 'a forged entry',
  password: 'another password, or none',
  replay: 'a replay or a duplicate',
};

export function tracer({ players }: Config, seat: Seat): Observer {
  const nameOf = (one: Seat): string => seatName(players, one);
  const write = (line: string): void => {
    const seconds = (performance.now() / 1000).toFixed(3).padStart(8);
    process.stderr.write(`${seconds} ${nameOf(seat)}: ${printable(line)}\n`);
  };
  return {
    trace: (trace) => write(describeTrace(trace, nameOf)),
    dropped({ cause, seat: sender, source }) {
      const from = sender === undefined ? hostAndPort(source.address, source.port) : nameOf(sender);
      write(`<- ${from}: dropped ${source.size} bytes: ${CAUSES[cause]}`);
    },
  };
}
