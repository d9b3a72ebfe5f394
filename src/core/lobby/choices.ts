/** What the host may change about the next game. */

import type { Game } from '../table/game.js';
import { checkedRules } from './house-rules.js';
import { freeBotName } from './lineup.js';
import { hasName, isSameName } from './names.js';
import { MAX_LISTED, type Setup } from './records.js';
import type { Situation } from './situation.js';
import type { Refusal, Wish } from './view.js';

export type Choice = Extract<Wish, { type: 'game' | 'rule' | 'move' | 'bot' | 'without' }>;

interface Menu {
  games: readonly Game[];
  /** By game, where it has had house rules. */
  rules: ReadonlyMap<string, Setup['rules']>;
}

/** The setup after the choice. `id` is fresh, in case a motion needs one. */
export function choose(choice: Choice, now: Situation, menu: Menu, id: string): Setup | Refusal {
  const { game, order } = now;
  // The lists are cut down to those who still have a place, so that they never outgrow a datagram.
  const setup = { ...now.setup, order: order.slice(0, MAX_LISTED) };
  switch (choice.type) {
    case 'game': {
      const chosen = menu.games.find(({ name }) => name === choice.game);
      const rules = chosen && checkedRules(chosen, menu.rules.get(chosen.name) ?? {});
      return rules ? { ...setup, game: choice.game, rules } : 'no_such_game';
    }
    case 'rule': {
      const rules = game && checkedRules(game, { ...setup.rules, [choice.key]: choice.value });
      return rules ? { ...setup, rules } : 'no_such_rule';
    }
    case 'move': {
      const { bots, order: all } = withFillers(setup, now);
      const name = all.find((one) => isSameName(one, choice.name));
      if (name === undefined) return 'no_such_person';
      return { ...setup, bots, order: all.filter((one) => one !== name).toSpliced(Math.max(0, choice.to), 0, name) };
    }
    case 'bot':
      return choice.add ? addBot(withFillers(setup, now), now) : removeBot(setup, now);
    case 'without':
      if (now.absent.length === 0) return 'nobody_absent';
      return now.hasMajority ? { ...setup, motion: { id, names: now.absent, seats: choice.seats } } : 'no_majority';
  }
}

/** The setup once its motion has passed. */
export function carried({ motion, ...setup }: Setup): Setup {
  const { names = [], seats } = motion ?? {};
  const others = (list: string[]): string[] => list.filter((name) => !hasName(names, name));
  const bots = [...others(setup.bots), ...(seats === 'bot' ? names : [])];
  return { ...setup, bots: bots.slice(-MAX_LISTED), excused: [...others(setup.excused), ...names].slice(-MAX_LISTED) };
}

/** The bots that only fill the game up become the host's own, so that they can be moved and added to. */
function withFillers(setup: Setup, now: Situation): Setup {
  const bots = now.lineup(now.expected).flatMap(({ name, bot }) => (bot ? name : []));
  const dropped = setup.bots.filter((name) => !hasName([...bots, ...now.expected], name));
  const order = [
    ...setup.order.filter((name) => !hasName(dropped, name)),
    ...bots.filter((name) => !hasName(setup.order, name)),
  ];
  return { ...setup, bots, order: order.slice(0, MAX_LISTED) };
}

function addBot(setup: Setup, now: Situation): Setup | Refusal {
  if (now.lineup(now.expected).length >= Math.max(...(now.game?.seatCounts ?? []))) return 'no_free_seat';
  return { ...setup, bots: [...setup.bots, freeBotName([...setup.order, ...now.order])] };
}

/** Down to the next size of table that the game is played at. */
function removeBot(setup: Setup, now: Situation): Setup | Refusal {
  const lineup = now.lineup(now.expected);
  const bots = lineup.flatMap(({ name, bot }) => (bot ? name : []));
  const smaller = Math.max(0, ...(now.game?.seatCounts ?? []).filter((count) => count < lineup.length));
  const kept = bots.length - (lineup.length - smaller);
  return kept < 0 || smaller === 0 ? 'no_bot' : { ...setup, bots: bots.slice(0, kept) };
}
