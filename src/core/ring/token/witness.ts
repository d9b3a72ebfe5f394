/**
 * On a guarded ring, each node vouches for the token to the node after its successor, as in chain replication for
 * Byzantine faults. So one liar can hold the token up or add to it, but can neither drop an entry, keep one going round, nor skip a lap.
 */
import type { Log } from '../log/log.js';
import type { Epoch, LogPosition, NodeId } from '../wire/entry.js';
import type { FrameOf, Token } from '../wire/frames.js';
import type { Mac } from '../wire/mac.js';

/** A message and a removal. */
const MOST_IN_A_VISIT = 2;

interface Place {
  self: NodeId;
  epoch: Epoch;
  members: readonly NodeId[];
}

/** Our word on the token that we pass as `hop`. Its entries are the log's from `start` to `end`. */
export function testify(mac: Mac, place: Place, hop: number, start: number, end: LogPosition): string {
  return mac(neighbour(place, 2), statement(place, place.self, hop, start, end));
}

/** What to pass on of the word that came with a token. */
export function witnessOf({ after, entries, onward = '' }: Token): Token['witness'] {
  return { start: after.count, end: after.count + entries.length, mac: onward };
}

/** Whether a token is the one that its sender was given, with only the sender's own entries taken off and added. The log ends with it. */
export function isWitnessed(mac: Mac, place: Place, { from, hop, body }: FrameOf<'token'>, log: Log): boolean {
  const { witness, after, entries } = body;
  // Nobody saw the proposer's first token before it did.
  if (hop === 1) return from === place.epoch[1] && entries.length === 1;
  if (witness === undefined || witness.end > log.length || after.count < witness.start) return false;
  // An entry that its sender left on would hold up all behind it, whose senders could then say no more.
  if (after.count < witness.end && entries[0]?.from === from) return false;
  const added = log.entries.slice(witness.end);
  if (added.length > MOST_IN_A_VISIT || added.some((entry) => entry.from !== from)) return false;
  const other = neighbour(place, -2);
  return witness.mac === mac(other, statement(place, other, hop - 1, witness.start, log.position(witness.end)));
}

function neighbour({ self, members }: Place, steps: number): NodeId {
  return members.at((members.indexOf(self) + steps) % members.length) ?? self;
}

function statement({ epoch }: Place, by: NodeId, hop: number, start: number, { digest }: LogPosition): string {
  return `witness ${by} ${epoch.join('.')} ${hop} ${start} ${digest}`;
}
