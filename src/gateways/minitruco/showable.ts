import { GAME_OF_MODE, type Mode, modeOf, SEAT_COUNT } from './protocol.js';

/** The house rules that a client takes for granted. */
const FIXED_RULES = { counterRaise: false, target: 12, gamesToWin: 1, blindIronHand: false, giveUp: false };

export interface Settings {
  game: string;
  rules: Readonly<Record<string, unknown>>;
  players: readonly unknown[];
}

/** The mode as which a client shows such a table, or else the cause and the cure. */
export function shownAs({ game, rules, players }: Settings): { mode: Mode } | { refusal: string } {
  const mode = modeOf(game);
  if (!mode) {
    const games = Object.values(GAME_OF_MODE).join(', ');
    return { refusal: `A miniTruco client cannot show ${game}. Give every node one of these as --game: ${games}.` };
  }
  if (players.length !== SEAT_COUNT) {
    return { refusal: `A miniTruco client shows ${SEAT_COUNT} seats, and the config has ${players.length}. Add two.` };
  }
  // Only mineiro counts by twos, so elsewhere that rule changes nothing.
  const fixed = Object.entries({ ...FIXED_RULES, ...(mode === 'M' && { countByOnes: false }) });
  const wrong = fixed.filter(([rule, value]) => rules[rule] !== value);
  if (wrong.length === 0) return { mode };
  const cause = wrong.map(([rule]) => `${rule}=${rules[rule]}`).join(', ');
  const cure = wrong.map(([rule, value]) => `--rule ${rule}=${value}`).join(' ');
  return { refusal: `A miniTruco client cannot show ${cause}. Give every node ${cure}, or set that in the config.` };
}
