import type { Bot } from '../../../bots/bot.js';
import { TrucoSearch } from '../../shared/bots/truco-search.js';
import type { ArgentinoMove, ArgentinoView } from '../rules/index.js';
import { bestReply, envidoHint } from './envido.js';
import { argentinoHeuristic } from './heuristic.js';
import { argentinoOptions, argentinoPosition } from './position.js';
import { callIn } from './sensible.js';

/** `search` for one seat of Argentine truco. It leaves the flor to `heuristic`. */
export function argentinoSearch(): Bot<ArgentinoView, ArgentinoMove> {
  const search = new TrucoSearch();
  return (view, moves, random, whispers) => {
    const { asks, bet } = view;
    if (asks === 'flor' || asks === 'tantos' || (asks === 'bet' && bet?.kind === 'flor')) {
      return argentinoHeuristic(view, moves, random, whispers);
    }
    const plain = argentinoPosition(view, whispers);
    const position = { ...plain, hint: envidoHint(view, plain) };

    if (asks === 'bet' || callIn(moves, 'envido')) {
      const theyMayOpen = asks === 'card' && position.me < position.seats.length - 1;
      const reply = bestReply(position, search.imagine(position, random), bet?.chain ?? [], theyMayOpen);
      if (asks === 'bet') {
        return (
          callIn(moves, reply === 'pass' ? 'no quiero' : reply) ?? argentinoHeuristic(view, moves, random, whispers)
        );
      }
      const opening = reply === 'pass' ? undefined : callIn(moves, reply);
      if (opening) return opening;
    }
    return search.decide(position, argentinoOptions(view, moves), random);
  };
}
