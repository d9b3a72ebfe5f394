/** From a duty to this process's part in the game: its config, and who has which seat. */

import type { Duty, Match } from '../../core/lobby/index.js';
import type { Seat } from '../../core/table/game.js';
import { findGame } from '../../games/catalog.js';
import { teamOf } from '../../games/shared/rules/teams.js';
import type { Config } from '../../node/config/index.js';
import { LOOPBACK } from '../ports.js';
import { UsageError } from '../process/failure.js';
import type { Gateway, SeatingPlan } from '../seating.js';
import { isNoisy, playsByHand } from './owner.js';
import type { Table } from './table.js';

const PACE_MS = 500;

/** A match's nodes talk through the table, so their addresses are stand-ins. */
function configOfMatch({ game, rules, dealing, dealer, seats }: Match, { patience }: Table): Config {
  const known = findGame(game);
  const ids = new Set(seats.map(({ id }) => id));
  const seated = ids.size === seats.length && ids.has(dealer) && known?.seatCounts.includes(ids.size);
  if (!seated || !known?.rules.safeParse(rules).success) {
    throw new UsageError({
      en: `This table plays ${game} with rules or seats that this release of anel lacks. Install the host's version.`,
      pt: `Esta mesa joga ${game} com regras ou lugares que esta versão do anel não tem. Instale a versão do anfitrião.`,
    });
  }
  const players = seats.map(({ id, name }) => ({ id, name, addr: LOOPBACK, port: 1 }));
  return { game, rules, dealing, dealer, players, ...patience };
}

export function configOf(duty: Duty, table: Table): Config {
  if (duty.kind !== 'configured') return configOfMatch(duty.match, table);
  if (!table.configured) throw new Error('only a table from a config has a game of its own');
  return table.configured.config;
}

/** The seats whose nodes run here: the user's own first, in the order of `names`. */
export function seatsHere(duty: Duty, config: Config, { names, machine }: Table): { own: Seat[]; seats: Seat[] } {
  if (duty.kind === 'watch') return { own: [], seats: [] };
  const here = duty.kind === 'play' ? duty.match.seats.filter((seat) => seat.machine === machine) : config.players;
  const own = names.flatMap((name) => here.find((seat) => seat.name === name)?.id ?? []);
  const others = duty.kind === 'play' ? here.map(({ id }) => id).filter((id) => !own.includes(id)) : [];
  return { own, seats: [...own, ...others] };
}

/** A person or a gateway has the first seat, and bots play the rest. A program on standard input plays all of its own. */
export function planSeats(duty: Duty, config: Config, table: Table, gateway: Gateway | undefined): SeatingPlan {
  const { options, configured, names, driver } = table;
  const { own, seats } = seatsHere(duty, config, table);
  const seatOf = (name: string): Seat[] => config.players.flatMap((player) => (player.name === name ? player.id : []));
  const first = seatOf(names[0]).filter((seat) => own.includes(seat));
  const programPlaysAll = playsByHand(table) && options.json && options.web === undefined;
  const phones = table.phones().flatMap(({ name, pages }) =>
    seatOf(name)
      .filter((seat) => seats.includes(seat))
      .map((seat) => [seat, pages] as const),
  );
  const named = configured?.advise === undefined ? [] : [configured.advise];
  const local = programPlaysAll || (options.bot && options.web === undefined) ? [] : first;
  const members = driver.lobby.situation?.present.filter(({ kind }) => kind !== 'script') ?? [];
  const persons = [...named, ...local, ...members.flatMap(({ name }) => seatOf(name))];
  const all = config.players.map(({ id }) => id);
  const partnerOf = (seat: Seat): Seat | undefined =>
    persons.find((person) => teamOf(all, person) === teamOf(all, seat));
  const people = programPlaysAll ? own : playsByHand(table) ? first : [];
  return {
    config,
    seats,
    // If the first seat watches, so do the screens.
    own: first.length > 0 ? own : [],
    people: first.length > 0 ? people : [],
    phones: new Map(phones),
    guest: gateway ? undefined : own[1],
    noisy: isNoisy(table),
    gateway: gateway?.player,
    bot: options.bot ?? { kind: 'built-in', name: 'search' },
    turnTimeout: options.turnTimeout,
    pace: options.pace ?? PACE_MS,
    // A page beside a bot may be only a projector, for which the pauses are the point.
    pausesFor: options.bot && options.web !== undefined ? [] : persons,
    // A bot that was started alone has been told whom to advise, if anyone.
    advisee: (seat) =>
      duty.kind === 'configured' || configured?.advise !== undefined ? (named[0] ?? local[0]) : partnerOf(seat),
  };
}
