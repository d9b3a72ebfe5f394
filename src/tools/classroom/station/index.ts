/** `anel station`: the shell round a station of either ring. It reads the config, and owns the socket and the screen. */

import { withInterrupts } from '../../../hosting/process/interrupts.js';
import type { DialectFlags } from '../text/dialect.js';
import { chooseRing, refuseForeignFlags } from './ring.js';
import type { GameOptions } from './run-game.js';
import type { TextOptions } from './run-text.js';

export function runStation(options: DialectFlags & TextOptions & GameOptions): Promise<number> {
  const ring = chooseRing(options);
  refuseForeignFlags(ring, options, {
    text: ['errors', 'token-timeout', 'least-time'],
    game: ['seat', 'bot', 'pace', 'turn-timeout', 'web', 'trace'],
  });
  return withInterrupts(async ({ signal }) =>
    ring === 'fodinha'
      ? (await import('./run-game.js')).runGameStation(options, signal)
      : (await import('./run-text.js')).runTextStation(options, ring, signal),
  );
}
