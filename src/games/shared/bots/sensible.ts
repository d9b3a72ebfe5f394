// The moves of any truco that are not plainly worse than another, whatever the hidden cards are and whoever holds them.

import { knownHand, levelOf, type Option, type Position, tableOf, unseenIn } from './position.js';
import {
  type Hand,
  isOver,
  laidOf,
  lay,
  levelAt,
  NOBODY,
  sizeOf,
  type Table,
  takerOf,
  teamLeads,
  topOf,
  turnOf,
  withCard,
  without,
} from './tricks.js';

/** How a hand ends for our team. */
const LOST = -1;
const WON = 1;

/** How the hand ends from `table`, with every card known and each side playing its best. */
function outcome(position: Position, table: Table, hands: readonly Hand[]): number {
  const { shape, me } = position;
  if (isOver(table)) return takerOf(table) === NOBODY ? 0 : takerOf(table) === (me & 1) ? WON : LOST;
  const place = turnOf(table, shape.places);
  const hand = hands[place] ?? 0;
  const wish = (place ^ me) & 1 ? LOST : WON;
  let best = -wish;
  for (let at = 0; at < sizeOf(hand) && best !== wish; at++) {
    if (at > 0 && levelAt(hand, at) === levelAt(hand, at - 1)) continue;
    const end = outcome(position, lay(shape, table, levelAt(hand, at)), hands.with(place, without(hand, at)));
    if (end * wish > best * wish) best = end;
  }
  return best;
}

/** Every place's cards, if each that we cannot see were at level `ours` in our team's hands, and `theirs` in theirs. */
function filled(position: Position, ours: number, theirs: number): Hand[] {
  return position.hands.map((held, place) => {
    const level = (place ^ position.me) & 1 ? theirs : ours;
    return held.reduce((hand, { card }) => withCard(hand, card === null ? level : levelOf(position, card)), 0);
  });
}

/** Never empty. Where we cannot see our own cards, every card is as good as the next. */
export function undominated<Move>(position: Position, options: readonly Option<Move>[]): readonly Option<Move>[] {
  const { me, shape, lacking, stakes, rung } = position;
  if (knownHand(position, me) === 0 && position.hands[me]?.length) return options;
  const table = tableOf(position);
  const unseen = unseenIn(position).map((card) => position.levels[card] ?? 0);
  const [lowest, highest] = [Math.min(...unseen), Math.max(...unseen)];
  const [luckiest, unluckiest] = [filled(position, highest, lowest), filled(position, lowest, highest)];
  const endsGame = (team: number, at: number): boolean => (stakes[at] ?? 0) >= (lacking[team] ?? 0);
  const isHopeless = (): boolean => outcome(position, table, luckiest) === LOST;

  function isDominated(does: 'raise' | 'accept' | 'run' | 'give_up'): boolean {
    // Giving up costs what playing on and running from any raise would, and has no chance.
    if (does === 'give_up') return true;
    const runLosesGame = endsGame((me & 1) ^ 1, rung);
    if (does === 'run') return runLosesGame || outcome(position, table, unluckiest) === WON;
    if (does === 'accept') return !runLosesGame && isHopeless();
    if (endsGame(me & 1, position.undecided ? rung + 1 : rung)) return true;
    // A bluff needs no cards, but it does need opponents who cannot see that they have won.
    const shown = Math.max(highest, ...[0, 1, 2].map((at) => levelAt(luckiest[me] ?? 0, at)));
    const asTheySee = filled({ ...position, hands: position.hands.map((held) => held.map(hidden)) }, shown, 1);
    return position.undecided ? isHopeless() : outcome(position, table, asTheySee) === LOST;
  }

  const cards = options.flatMap((option) => {
    if (typeof option.does === 'string') return [];
    const level = levelOf(position, option.does.card);
    const after = lay(shape, table, option.does.faceDown ? 0 : level);
    const at = [0, 1, 2].findIndex((place) => levelAt(luckiest[me] ?? 0, place) === level);
    const end = (hands: Hand[]): number => outcome(position, after, hands.with(me, without(hands[me] ?? 0, at)));
    const concedes = isOver(after) && takerOf(after) === ((me & 1) ^ 1);
    // Last to lay, all that counts is who takes the trick; before that, a card under the top one changes nothing.
    const isLast = laidOf(table) === shape.places - 1;
    const shows = option.does.faceDown ? 0 : level;
    const effect = isLast
      ? teamLeads(table, me & 1)
        ? 0
        : Math.sign(shows - topOf(table))
      : shows < topOf(table)
        ? 0
        : shows;
    const hidesWinner = option.does.faceDown && level >= topOf(table) && !(isLast && teamLeads(table, me & 1));
    return [{ option, level, effect, hidesWinner, best: concedes ? LOST - 1 : end(luckiest), worst: end(unluckiest) }];
  });
  // A card is out if another does at its worst what this one does at its best, and may do more.
  const hopeful = cards.filter(
    ({ best, worst }) => !cards.some((other) => other.worst >= best && (other.best > best || other.worst > worst)),
  );
  const open = hopeful.some(({ hidesWinner }) => !hidesWinner)
    ? hopeful.filter(({ hidesWinner }) => !hidesWinner)
    : hopeful;
  const thrifty = open.filter(
    ({ effect, level }) => !open.some((other) => other.effect === effect && other.level < level),
  );
  const kept = options.filter((option) =>
    typeof option.does === 'string' ? !isDominated(option.does) : thrifty.some((card) => card.option === option),
  );
  return kept.length > 0 ? kept : options;
}

const hidden = <Held>(held: Held): Held & { card: null } => ({ ...held, card: null });
