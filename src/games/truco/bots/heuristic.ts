import type { Whisper } from '../../../bots/bot.js';
import type { Random } from '../../../core/random.js';
import { highest, strength } from '../../shared/rules/cards.js';
import type { TrucoMove, TrucoView } from '../rules/index.js';
import { type Guess, guessHands, teamLeads, winChance } from './odds.js';
import { trucoPosition } from './position.js';

const GUESSES = 32;
const RAISE_ABOVE = 0.7;
const COUNTER_ABOVE = 0.85;
const BLUFF_BELOW = 0.3;
const BLUFF_RATE = 0.08;
/** A raise hints at good cards, which the guesses know nothing of. */
const RAISER_EDGE = 0.1;

type Play = Extract<TrucoMove, { type: 'play' }>;

/** Estimates its chance of taking the hand from a few guessed deals, and bets by that chance and the score. */
export function trucoHeuristic(
  view: TrucoView,
  moves: readonly TrucoMove[],
  random: Random,
  whispers?: readonly Whisper<TrucoView>[],
): TrucoMove {
  if (moves.length === 1) return random.pick(moves);
  const guesses = guessHands(view, trucoPosition(view, whispers), GUESSES, random);
  const [raise, accept, run] = ['raise', 'accept', 'run'].map((word) => moves.find(({ type }) => type === word));
  const { ours, theirs } = pointsToGo(view);
  const stake = view.question?.stake ?? view.stake;
  // Once the stake would end the game for a team, more of it is worth nothing to that team.
  const raiseGains = stake < ours;
  const raiseIsFree = raiseGains && stake >= theirs;

  if (view.question) {
    const chance = winChance(view, guesses);
    const edge = view.question.about === 'raise' ? RAISER_EDGE : 0;
    const won = gameChance(ours - stake, theirs);
    const lost = gameChance(ours, theirs - stake);
    const ran = gameChance(ours, theirs - view.question.runCost);
    if (run && lost + Math.max(0, chance - edge) * (won - lost) < ran) return run;
    return raise && (raiseIsFree || (raiseGains && chance > COUNTER_ABOVE))
      ? raise
      : (accept ?? run ?? random.pick(moves));
  }

  const plays = moves.filter((move) => move.type === 'play');
  if (plays.length === 0) return raise ?? random.pick(moves);
  const { play, chance } = bestPlay(view, plays, guesses);
  const bluffs = chance < BLUFF_BELOW && view.raisedBy.length === 0 && random.fraction() < BLUFF_RATE;
  return raise && (raiseIsFree || (raiseGains && (chance > RAISE_ABOVE || bluffs))) ? raise : play;
}

function pointsToGo({ seats, seat, partner, score, rules }: TrucoView): { ours: number; theirs: number } {
  const opponent = seats.find((other) => other !== seat && other !== partner) ?? seat;
  return { ours: rules.target - (score[seat] ?? 0), theirs: rules.target - (score[opponent] ?? 0) };
}

/** A rough chance of winning the game, from the points that each team still needs. */
function gameChance(ours: number, theirs: number): number {
  if (ours <= 0) return 1;
  return theirs <= 0 ? 0 : theirs / (ours + theirs);
}

function bestPlay(view: TrucoView, plays: readonly Play[], guesses: readonly Guess[]): { play: Play; chance: number } {
  const power = ({ slot }: Play): number => strength(view.hand.find((held) => held.slot === slot)?.card ?? null, view);
  const open = plays.filter(({ faceDown }) => !faceDown);
  const faceUp = (open.length > 0 ? open : [...plays]).sort((a, b) => power(a) - power(b));
  const top = Math.max(...view.trick.map(({ card }) => strength(card, view)));
  const candidates = partnerHasIt(view, top) ? faceUp.slice(0, 1) : faceUp;
  const rated = candidates.map((play) => ({ play, chance: winChance(view, guesses, play.slot) }));
  const [best] = highest(rated, ({ chance }) => chance);
  if (!best) throw new Error('no card to play');
  const hidden = plays.find(({ slot, faceDown }) => faceDown && slot === best.play.slot);
  return hidden && !view.blind && power(best.play) < top ? { ...best, play: hidden } : best;
}

/** The partner's card leads, and either nobody is left to beat it or only a manilha can. */
function partnerHasIt(view: TrucoView, top: number): boolean {
  const isLast = view.trick.length === view.seats.length - 1;
  return teamLeads(view, view.trick, view.seat) && (isLast || top >= view.ranks.length - 1);
}
