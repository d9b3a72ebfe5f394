import { z } from 'zod';
import type { PeerEvent } from '../../core/peer/index.js';
import type { SeatView } from '../../core/table/game.js';
import { CATALOG } from '../../games/catalog.js';
import { narrate } from '../../ui/words/index.js';
import type { Voice } from '../../ui/words/voice.js';

const livesSchema = z.object({ lives: z.record(z.string(), z.number()) });

/** An `update_hp` in words, for a reader who sees no table, and so must be told the lives that are left. */
export function scoreText(event: PeerEvent, view: SeatView | undefined, voice: Voice): string {
  const left = Object.entries(livesSchema.safeParse(event).data?.lives ?? {});
  const each = left.map(([seat, count]) => `${voice.name(Number(seat))} ${count}`).join(', ');
  const lives = each && voice.t({ en: ` Lives: ${each}.`, pt: ` Vidas: ${each}.` });
  return `${narrate(CATALOG, event, view, voice)}${lives}`;
}
