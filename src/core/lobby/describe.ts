/** From the situation to what a screen shows of it. */

import type { Game } from '../table/game.js';
import type { Fault } from './gossip/links.js';
import { rulesMenu } from './house-rules.js';
import { hasName, isSameName } from './names.js';
import type { ChatLine } from './records.js';
import { memberNamed } from './roster.js';
import { scoreOf, winnersOf } from './score.js';
import type { Situation } from './situation.js';
import type { Chair, LobbyView } from './view.js';
import type { Address } from './wire.js';

const LAST_RESULTS = 20;
const LAST_LINES = 60;

/** What only this machine knows. */
interface Local {
  games: readonly Game[];
  chat: readonly ChatLine[];
  faults: readonly Fault[];
  addressOf(machine: string): Address | undefined;
  lacking: number;
  /** Configured seats whose nodes answer, though their lobbies do not. */
  older: readonly string[];
}

export const chatId = ({ machine, number }: ChatLine): string => `${machine} ${number}`;

export function describe(situation: Situation, local: Local): Omit<LobbyView, 'you'> {
  const { setup, game, host, members, present, results, absent } = situation;
  const { opener, motion } = setup;
  const nameAt = (machine: string): string => members.find((member) => member.machine === machine)?.name ?? machine;
  const missing = absent.filter((name) => !hasName(local.older, name));
  const awaited = [...present.flatMap(({ name, state }) => (state === 'thinking' ? name : [])), ...missing];
  const starting = situation.matchOn || (awaited.length === 0 && situation.isAsConfigured);
  return {
    host: host?.name,
    formerHost: opener !== undefined && !isSameName(opener, host?.name ?? opener) ? opener : undefined,
    phase: situation.playing().length > 0 ? 'playing' : starting ? 'starting' : 'gathering',
    game: setup.game,
    games: local.games.map(({ name, seatCounts }) => ({ name, seatCounts })),
    rules: game ? rulesMenu(game, setup.rules) : [],
    chairs: chairsOf(situation, local.older),
    awaited,
    lacking: local.lacking,
    absent: missing,
    motion: motion && { names: motion.names, seats: motion.seats, undecided: situation.undecided },
    faults: local.faults.map(({ from, to, kind }) => {
      return { from: nameAt(from), to: nameAt(to), kind, port: local.addressOf(to)?.split(' ')[1] };
    }),
    // Whoever comes back may spell their name in another case.
    score: scoreOf(results).map((one) => ({ ...one, name: memberNamed(members, one.name)?.name ?? one.name })),
    results: results
      .map((result, at) => ({ number: at + 1, game: result.game, winners: winnersOf(result) }))
      .slice(-LAST_RESULTS),
    chat: local.chat.slice(-LAST_LINES).map((line) => ({ id: chatId(line), name: line.name, text: line.text })),
  };
}

function chairsOf(situation: Situation, older: readonly string[]): Chair[] {
  const { members, order, game, setup } = situation;
  const lineup = situation.lineup(situation.expected);
  const names = [...order, ...lineup.flatMap(({ name }) => (hasName(order, name) ? [] : name))];
  return names.flatMap((name): Chair[] => {
    const at = lineup.findIndex((place) => place.name === name);
    const place =
      at < 0 ? {} : { seat: at + 1, team: game?.teams && lineup.length > 2 ? ([1, 2] as const)[at % 2] : undefined };
    if (lineup[at]?.bot) return [{ name, kind: 'bot', state: 'ready', filler: !hasName(order, name), ...place }];
    const member = memberNamed(members, name);
    if (hasName(older, name)) return [{ name, kind: 'person', state: 'older', ...place }];
    if (!member) return hasName(setup.bots, name) ? [] : [{ name, kind: 'person', state: 'missing', ...place }];
    const plays = member.state === 'thinking' && situation.playing().some(({ id }) => id === member.machine);
    return [{ name, kind: member.kind, state: plays ? 'playing' : member.state, ...place }];
  });
}
