// The tricks of any truco as integers, so that a playout allocates nothing. Places count from the hand's first
// leader, whose team is 0. A card is its level, up to `ZAP`; one that lies face down is 0.

/** Up to three levels, four bits each, the lowest first. */
export type Hand = number;
/**
 * From the low bits: the trick's top level (4), who holds it (3), cards laid (3), the leader (3), the standing (4),
 * and the set of manilhas that have been shown (4).
 */
export type Table = number;

export interface Shape {
  readonly places: number;
  /** The first leader leads again after a tied trick, and takes a hand of three ties. */
  readonly tiesFavourMano: boolean;
  /** Of partners with equal cards, the first from this place takes the trick; null for the first to play. */
  readonly senior: number | null;
}

/** In every deck the four best cards have these levels, one each. Here they are manilhas, in Argentine truco too. */
export const LOWEST_MANILHA = 11;
export const ZAP = 14;
export const THREE = LOWEST_MANILHA - 1;
export const TWO = THREE - 1;

export const FRESH_TABLE: Table = 0;
/** The holder of a trick whose top cards are opponents'. */
const TIED = 7;
export const NOBODY = 2;

// Standings: 0 the first trick; 1 and 2 the second, team 0 or 1 having won the first; 3 the second after a tie;
// 4 and 5 the third, team 0 or 1 having won the first; 6 the third after two ties; then OVER plus the hand's taker.
const OVER = 8;
/** By standing, then by the trick's result: team 0, team 1, a tie. */
const NEXT_STANDING = Int8Array.of(1, 2, 3, 8, 4, 8, 5, 9, 9, 8, 9, 6, 8, 9, 8, 8, 9, 9, 8, 9, 10);

/** `place % places` for up to one lap more, without the division. */
const around = (place: number, places: number): number => (place < places ? place : place - places);

export const topOf = (table: Table): number => table & 15;
const holderOf = (table: Table): number => (table >> 4) & 7;
export const laidOf = (table: Table): number => (table >> 7) & 7;
export const leaderOf = (table: Table): number => (table >> 10) & 7;
const standingOf = (table: Table): number => (table >> 13) & 15;
export const shownManilhas = (table: Table): number => table >> 17;
export const withShown = (table: Table, manilhas: number): Table => (table & 0x1ffff) | (manilhas << 17);
/** As a set, which is empty for any other card. */
export const manilhaAt = (level: number): number => (1 << level) >> LOWEST_MANILHA;

export const isOver = (table: Table): boolean => standingOf(table) >= OVER;
/** Of a hand that is over: a team, or `NOBODY`. */
export const takerOf = (table: Table): number => standingOf(table) - OVER;
export const turnOf = (table: Table, places: number): number => around(leaderOf(table) + laidOf(table), places);
/** From 0. */
export const trickOf = (table: Table): number => (standingOf(table) > 3 ? 2 : Math.min(1, standingOf(table)));
export const firstTrickTied = (table: Table): boolean => standingOf(table) === 3 || standingOf(table) === 6;
export const wonFirstTrick = (table: Table, team: number): boolean =>
  standingOf(table) === 1 + team || standingOf(table) === 4 + team;

export function teamLeads(table: Table, team: number): boolean {
  return laidOf(table) > 0 && holderOf(table) !== TIED && (holderOf(table) & 1) === team;
}

export function cardsLeft(table: Table, place: number, places: number): number {
  const hasLaid = around(place - leaderOf(table) + places, places) < laidOf(table);
  return 3 - trickOf(table) - (hasLaid ? 1 : 0);
}

/** The same table with its places counted from the leader, whose team becomes 0. */
export function fromLeader(table: Table, places: number): Table {
  const leader = leaderOf(table);
  if (leader === 0) return table;
  const holder = holderOf(table);
  const moved = laidOf(table) === 0 || holder === TIED ? holder : around(holder - leader + places, places);
  const swap = wonFirstTrick(table, 0) ? 1 : wonFirstTrick(table, 1) ? -1 : 0;
  const standing = standingOf(table) + (leader & 1) * swap;
  return withShown((standing << 13) | (laidOf(table) << 7) | (moved << 4) | topOf(table), shownManilhas(table));
}

/** The place on turn lays a card. */
export function lay({ places, tiesFavourMano, senior }: Shape, table: Table, level: number): Table {
  const place = turnOf(table, places);
  const laid = laidOf(table) + 1;
  let holder = holderOf(table);
  if (laid === 1 || level > topOf(table)) holder = place;
  else if (level === topOf(table) && holder !== TIED) {
    if ((holder ^ place) & 1) holder = TIED;
    else if (senior !== null && (place - senior + places) % places < (holder - senior + places) % places)
      holder = place;
  }
  const shown = (shownManilhas(table) | manilhaAt(level)) << 17;
  if (laid < places) return shown | (table & ~1023) | (laid << 7) | (holder << 4) | Math.max(level, topOf(table));

  const standing = NEXT_STANDING[standingOf(table) * 3 + (holder === TIED ? 2 : holder & 1)] ?? 0;
  if (standing === OVER + NOBODY && tiesFavourMano) return OVER << 13;
  const leaderAfterTie = tiesFavourMano ? 0 : leaderOf(table);
  return shown | (standing << 13) | ((holder === TIED ? leaderAfterTie : holder) << 10);
}

export const levelAt = (hand: Hand, at: number): number => (hand >> (4 * at)) & 15;
export const sizeOf = (hand: Hand): number => (35 - Math.clz32(hand)) >> 2;

export function without(hand: Hand, at: number): Hand {
  return (hand & ((1 << (4 * at)) - 1)) | ((hand >> (4 * at + 4)) << (4 * at));
}

export function withCard(hand: Hand, level: number): Hand {
  let shift = 0;
  while (hand >> shift !== 0 && ((hand >> shift) & 15) < level) shift += 4;
  return (hand & ((1 << shift) - 1)) | (level << shift) | ((hand >> shift) << (shift + 4));
}

/** The level of each card, from the strengths of a whole deck in rising order. */
export function levelsOf(strengths: readonly number[]): number[] {
  const falling = [...new Set(strengths)].reverse();
  return strengths.map((strength) => ZAP - falling.indexOf(strength));
}
