/** What a cheat gained, by what the honest nodes told their players. It asks the table nothing, since the table is on trial. */
import { isDeepStrictEqual } from 'node:util';
import { type Entry, type PeerEvent, verifyRecords } from '../../core/peer/index.js';
import type { Cheat, Lie } from './cheat/index.js';
import { messageOf } from './cheat/trick.js';
import type { World } from './world.js';

export const GAINS = ['won', 'framed', 'unnamed'] as const;
export interface Gain {
  gain: (typeof GAINS)[number];
  how: string;
}

export function judge(world: World, cheat: Cheat): Gain | undefined {
  const { seat } = cheat.plot;
  const told = world.story.flatMap((moment) => (moment.kind === 'event' && moment.node !== seat ? [moment] : []));
  const troubled = world.story.flatMap((moment) => {
    if (moment.kind !== 'fault') return [];
    return 'node' in moment.fault ? moment.fault.node : moment.fault.links.flat();
  });
  for (const { event } of told) {
    if (event.event === 'cheating' && event.seat !== null && event.seat !== seat)
      return { gain: 'framed', how: `node ${event.seat} was named: it ${event.reason}` };
    if (
      event.event === 'eliminated' &&
      event.reason === 'absent' &&
      event.seat !== seat &&
      !troubled.includes(event.seat)
    )
      return { gain: 'framed', how: `node ${event.seat} was forfeited while it was present` };
  }
  const broken = cheat.lies.find((lie) => breaksARule(lie, seat, world.safety.log));
  for (const { event, node } of told) {
    if (event.event === 'game_over' && broken && event.winners.includes(seat))
      return { gain: 'won', how: `it won, though entry ${broken.index} breaks a rule` };
    if (event.event === 'cheating' && !names(event, seat))
      return { gain: 'unnamed', how: `the game is void, and it is not named: ${event.reason}` };
    if (event.event === 'cheating' && node === told.find((first) => first.event.event === 'cheating')?.node) {
      const verdict = verifyRecords([world.scenario.game], world.host(node).records);
      if (verdict.ok || !names(verdict, seat))
        return { gain: 'unnamed', how: `the journal of node ${node} does not name it` };
    }
  }
  const ended = told.some(({ event }) => isEnding(event));
  // Where a sick node is needed for a majority, a game may stop with no cheat's help.
  return ended || world.sick.size > 0
    ? undefined
    : { gain: 'unnamed', how: 'the game could not go on, even with no more cheating' };
}

export function isEnding({ event }: PeerEvent): boolean {
  return event === 'game_over' || event === 'cheating';
}

function names({ seat, suspects = [] }: { seat: number | null; suspects?: number[] }, cheat: number): boolean {
  return seat === cheat || suspects.includes(cheat);
}

/** A changed entry may still be a legal one: another move, other chat, a vote, or an answer that comes too late. */
function breaksARule({ index, signed, honest, legal }: Lie, seat: number, log: readonly Entry[]): boolean {
  const entry = log[index];
  if (entry?.from !== seat || entry.kind !== signed.kind || !isDeepStrictEqual(entry.body, signed.body)) return false;
  if (entry.kind === 'ring') return isDeepStrictEqual(entry.epoch, log[index - 1]?.epoch);
  const [said, meant] = [messageOf(signed), messageOf(honest)];
  if (said === undefined) return entry.kind === 'data';
  if (!('step' in said && meant && 'step' in meant) || said.step !== meant.step || isDeepStrictEqual(said, meant))
    return false;
  const sinceOurLast = log.slice(log.findLastIndex(({ from }, at) => from === seat && at < index) + 1, index);
  const overtaken = sinceOurLast.map(messageOf).some((other) => {
    return other?.type === 'quit' || other?.type === 'forfeit' || (other?.type === 'move' && other.step === said.step);
  });
  // Any share is as good as another, if its owner then stands by it.
  if (overtaken || said.type === 'commit' || said.type === 'reveal') return false;
  if (said.type !== 'move' || meant.type !== 'move' || isDeepStrictEqual(said.move, meant.move)) return true;
  return !legal.some((move) => isDeepStrictEqual(move, said.move));
}
