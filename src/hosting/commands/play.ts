/** `anel play`: a whole ring in this process, with one or two people and bots in the other seats. */

import type { BotSource } from '../../bots/outside/source.js';
import { listed } from '../../core/language.js';
import type { MakePlayer } from '../../core/peer/player.js';
import { type Seat, usualSeats } from '../../core/table/game.js';
import { GAMES } from '../../games/catalog.js';
import { teamOf } from '../../games/shared/rules/teams.js';
import { readGame } from '../../node/config/index.js';
import { LABELS } from '../../ui/words/labels.js';
import { languageOf } from '../../ui/words/voice.js';
import type { MoveOptions } from '../bots.js';
import { playGames } from '../index.js';
import { playLocalRing } from '../local-ring.js';
import { EXIT, UsageError } from '../process/failure.js';
import { whenAborted, withInterrupts } from '../process/interrupts.js';
import { type ScreenOptions, Screens } from '../screens.js';
import { type SeatingPlan, withPlayers } from '../seating.js';
import { BOT_SEAT_NAMES, localConfig, type TableOptions } from '../table-config.js';

const PACE_MS = 600;
/** The usual timers, but for one: on one thread, a silence is only ever a busy or sleeping machine. */
const TIMINGS = { silenceMs: 10_000 };

export interface PlayOptions extends TableOptions, ScreenOptions, MoveOptions {
  bot: BotSource;
  players?: number | undefined;
  seat?: number | undefined;
  two?: 'partners' | 'opponents' | undefined;
  partner?: 'advises' | 'decides' | undefined;
  stateDir?: string | undefined;
}

/** Returns the exit status. */
export async function play(options: PlayOptions): Promise<number> {
  const plan = planSeats(options);
  return withInterrupts(async (interrupts) => {
    const over = new AbortController();
    whenAborted(interrupts.signal, () => over.abort());
    const screens = new Screens(options, over.signal);
    return playGames({
      signal: over.signal,
      seed: options.seed,
      play: ({ seed }) => playOnce({ ...plan, seed }, screens, options.stateDir, over),
      again: (status) => status === EXIT.ok && screens.offerRematch(),
    }).finally(() => screens.close());
  });
}

function playOnce(
  plan: SeatingPlan,
  screens: Screens,
  stateDir: string | undefined,
  over: AbortController,
): Promise<number> {
  const { config, people, seed } = plan;
  const quit = (): void => over.abort();
  return withPlayers(plan, screens, async (playerOf) => {
    const seats = plan.seats.map((seat) => {
      // Nobody is left to play on, so leaving ends the whole ring.
      const player: MakePlayer = (controls) => playerOf(seat)({ ...controls, quit });
      return { seat, player, stateDir, seed, timings: TIMINGS, watch: people.includes(seat) };
    });
    const endings = await playLocalRing({ config, seats, signal: over.signal, onFailure: quit });
    const kind = endings.at(-people.length)?.kind;
    return kind === 'cheating' || kind === 'abandoned' ? EXIT[kind] : EXIT.ok;
  });
}

function planSeats(options: PlayOptions): SeatingPlan {
  const { two, seat: first = 0 } = options;
  const game = readGame(GAMES, options.game);
  const count = options.players ?? usualSeats(game);
  if (!game.seatCounts.includes(count)) {
    throw new UsageError(
      `${game.name} is for ${listed(game.seatCounts, 'or').en} players. Give one of those to --players.`,
    );
  }
  if (first < 0 || first >= count) throw new UsageError(`--seat must be from 0 to ${count - 1} at this table.`);
  if (two === 'partners' && (!game.teams || count < 4)) {
    throw new UsageError(`Nobody has a partner in ${game.name} for ${count}. Use --two opponents.`);
  }
  const all = Array.from({ length: count }, (_, seat) => seat);
  const people = two ? [first, (first + (two === 'partners' ? 2 : 1)) % count] : [first];
  const language = languageOf(options.lang);
  const nameOf = (seat: Seat): string | undefined => {
    if (!people.includes(seat)) return BOT_SEAT_NAMES[seat];
    return two ? `${LABELS.player[language]} ${people.indexOf(seat) + 1}` : LABELS.you[language];
  };
  const advised = game.teams && options.partner !== 'decides' ? people : [];
  return {
    ...options,
    pace: options.pace ?? PACE_MS,
    config: localConfig(all.map(nameOf), options),
    // The people last: the screen is taken only once the other nodes are up.
    seats: [...all.filter((seat) => !people.includes(seat)), ...people],
    people,
    title: { en: 'Your table', pt: 'Sua mesa' },
    advisee: (seat) => advised.find((person) => teamOf(all, person) === teamOf(all, seat)),
  };
}
