/** What every game's `need` and `apply` are put together from. */

import type { Act, Happening, Need, Step } from '../../../core/table/game.js';

/** The need for an announcement that carries its result beside its `type`. */
export function announce<Announcement extends Act>(announcement: Announcement): Need {
  return { kind: 'announce', announcement };
}

export function preceded<State, Event extends Happening>(
  earlier: readonly NoInfer<Event>[],
  { state, events }: Step<State, Event>,
): Step<State, Event> {
  return { state, events: [...earlier, ...events] };
}
