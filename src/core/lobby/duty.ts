/** Which game this machine should be running. */

import type { Machine, Match } from './records.js';
import type { Situation } from './situation.js';

export type Duty =
  /** It has seats in that match. */
  | { kind: 'play'; match: Match }
  | { kind: 'watch'; match: Match }
  /** The game of config.json, whose nodes wait for each other by themselves. */
  | { kind: 'configured' };

/** Only for a machine that is in no game. One that has begun is never given up because of what the lobby says. */
export function dutyOf(own: Machine, situation: Situation): Duty | undefined {
  const match = situation.matchOn;
  if (match) {
    const begun = situation.playing(match.id).length > 0;
    if (own.game?.match === match.id) return undefined;
    const seated = match.seats.some(({ machine }) => machine === own.id);
    if (seated && (begun || own.skipped !== match.id)) return { kind: 'play', match };
    return begun ? { kind: 'watch', match } : undefined;
  }
  if (!own.people.every(({ state }) => state === 'ready')) return undefined;
  const [other] = situation.playing();
  if (other?.game) {
    const { configured, match: id } = other.game;
    // A node that greets a game which it has finished would be told that game again.
    return configured && !situation.resultOf(id) && own.game?.match !== id ? { kind: 'configured' } : undefined;
  }
  const everyone = situation.present.every(({ state }) => state === 'ready');
  return everyone && situation.isAsConfigured ? { kind: 'configured' } : undefined;
}

export function isSameDuty(a: Duty | undefined, b: Duty | undefined): boolean {
  const idOf = (duty: Duty | undefined): string | undefined => (duty && 'match' in duty ? duty.match.id : undefined);
  return a?.kind === b?.kind && idOf(a) === idOf(b);
}
