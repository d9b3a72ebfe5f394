import type { Act, Need } from './game.js';

/** The need for an announcement that carries its result beside its `type`. */
export function announce<Announcement extends Act>(announcement: Announcement): Need {
  return { kind: 'announce', announcement };
}
