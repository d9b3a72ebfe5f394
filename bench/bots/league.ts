// A league of strangers for Brazilian truco. They share no code with `search` or `heuristic`. Each has one of four
// habits of betting, and each half of the league has its own way of judging a hand and of choosing a card.
// `search` was tuned against the first half only, so the figures that count are those against the second.

import type { Bot } from '../../src/bots/bot.js';
import type { Random } from '../../src/core/random.js';
import { strength, unseenCards } from '../../src/games/shared/rules/cards.js';
import type { TrucoMove, TrucoView } from '../../src/games/truco/rules/index.js';

/** A hand as a player at the table would describe it. Cards are their strengths. */
interface Scene {
  /** Rising. */
  readonly cards: readonly number[];
  readonly unseen: readonly number[];
  /** The strength of a 3, above which are the manilhas. */
  readonly three: number;
  /** From 0. */
  readonly trick: number;
  /** Of the first trick: 1 if we took it, -1 if they did, and 0 for a tie or before it ends. */
  readonly first: number;
  /** Each team's best card in this trick; -1 for none. */
  readonly ours: number;
  readonly theirs: number;
  readonly hasLaid: boolean;
  /** Who has yet to lay in this trick. */
  readonly opponentsLeft: number;
  readonly partnerLeft: boolean;
}

interface School {
  /** From 0 for a lost hand to 1 for a won one. */
  judge(scene: Scene): number;
  /** The strength of the card to lay. */
  card(scene: Scene): number;
}

interface Habit {
  /** The judgement at which it raises, by trick, and at which it raises a raised stake. */
  readonly raises: readonly [number, number, number];
  readonly reraises: number;
  /** The judgement at which it accepts a truco. Each higher call takes a little more. */
  readonly accepts: number;
  /** How often it raises on a turn with any cards. */
  readonly bluffs: number;
}

const lowest = ({ cards }: Scene): number => cards[0] ?? -1;
const highest = ({ cards }: Scene): number => cards.at(-1) ?? -1;
/** Having taken the first trick, a tie is enough. */
const toBeat = ({ theirs, first }: Scene): number => theirs + (first > 0 ? 0 : 1);
const cheapest = (scene: Scene): number | undefined => scene.cards.find((card) => card >= toBeat(scene));

/** Counts points for its cards and its tricks, and always fights for the first trick. */
const POINTS: School = {
  judge(scene) {
    const { cards, three, trick, first, ours, theirs, hasLaid, opponentsLeft, partnerLeft } = scene;
    const points = (card: number): number =>
      card > three ? 3 + 0.4 * (card - three) : ([2.2, 1.4, 0.8, 0.4][three - card] ?? 0);
    const best = Math.max(ours, hasLaid ? -1 : highest(scene));
    const isBeaten = best < toBeat(scene) && theirs >= 0;
    const decides = trick === 2 || (trick === 1 && first === 0);
    if (isBeaten && !partnerLeft && (decides || first < 0)) return 0;
    if (!isBeaten && (decides || first > 0) && (opponentsLeft === 0 || best === three + 4)) return 1;
    if (first > 0 && highest(scene) === three + 4) return 1;
    const held = [...cards, ...(hasLaid && !isBeaten ? [ours] : [])].reduce((sum, card) => sum + points(card), 0);
    const standing = decides
      ? (isBeaten ? -2 : points(best) - 1.6) + (2 - opponentsLeft) * 0.6
      : 0.6 * held + (trick === 0 ? -1.9 : 1.3 * first - 1.1) - (isBeaten ? (partnerLeft ? 0.8 : 1.3) : 0);
    return 1 / (1 + Math.exp(-standing));
  },
  card(scene) {
    const { ours, theirs, three, opponentsLeft, trick, first } = scene;
    if (ours > theirs && (opponentsLeft === 0 || ours >= three - 1)) return lowest(scene);
    if (opponentsLeft === 0) return cheapest(scene) ?? lowest(scene);
    if (trick === 1 && first > 0 && theirs < 0) return lowest(scene);
    return highest(scene) >= toBeat(scene) && highest(scene) > ours ? highest(scene) : lowest(scene);
  },
};

/** Counts the cards that are still out, and spends no more on a trick than is likely to hold it. */
const COUNTING: School = {
  judge(scene) {
    const { cards, unseen, trick, first, ours, theirs, hasLaid, opponentsLeft, partnerLeft } = scene;
    const under = (card: number): number => unseen.filter((other) => other < card).length / unseen.length;
    const draws = [2, 1.4, 1][trick] ?? 1;
    const best = Math.max(ours, hasLaid ? -1 : highest(scene));
    const holds = best >= toBeat(scene) ? under(best + (first > 0 ? 1 : 0)) ** (opponentsLeft * draws) : 0;
    const rescue = partnerLeft ? (1 - under(Math.max(best, theirs) + 1) ** draws) / (1 + opponentsLeft / 2) : 0;
    const now = holds + (1 - holds) * rescue;
    const kept = hasLaid ? cards : best > ours && holds > 0 ? cards.slice(0, -1) : cards.slice(1);
    const later = (card = -1): number => 0.28 + 0.72 * under(card) ** 3;
    const [second, third] = [later(kept.at(-1)), later(kept.at(-2))];
    if (trick === 0) return now * (1 - (1 - second) * (1 - third)) + (1 - now) * second * third;
    if (trick === 2 || first === 0) return now;
    return first > 0 ? now + (1 - now) * second : now * second;
  },
  card(scene) {
    const { cards, ours, theirs, three, opponentsLeft, trick, first, partnerLeft } = scene;
    if (ours > theirs && (opponentsLeft === 0 || ours >= three)) return lowest(scene);
    if (opponentsLeft === 0) return cheapest(scene) ?? lowest(scene);
    const useful = cards.filter((card) => card >= toBeat(scene) && card > ours);
    if (trick > 0 && first <= 0) return useful.at(-1) ?? lowest(scene);
    const solid = useful.find((card) => card >= three - (trick === 0 ? 1 : 0));
    return solid ?? (partnerLeft ? undefined : useful.at(-1)) ?? lowest(scene);
  },
};

function sceneOf(view: TrucoView): Scene {
  const isOurs = (seat: number): boolean => seat === view.seat || seat === view.partner;
  const best = (ours: boolean): number =>
    Math.max(-1, ...view.trick.filter(({ seat }) => isOurs(seat) === ours).map(({ card }) => strength(card, view)));
  const left = view.playOrder.slice(view.trick.length);
  const winner = view.tricks[0]?.winner ?? null;
  return {
    cards: view.hand.map(({ card }) => strength(card, view)).sort((a, b) => a - b),
    unseen: unseenCards(view).map((card) => strength(card, view)),
    three: view.ranks.length - 1,
    trick: view.tricks.length,
    first: winner === null ? 0 : isOurs(winner) ? 1 : -1,
    ours: best(true),
    theirs: best(false),
    hasLaid: !left.includes(view.seat),
    opponentsLeft: left.filter((seat) => !isOurs(seat)).length,
    partnerLeft: left.some((seat) => seat === view.partner),
  };
}

function player(school: School, habit: Habit): Bot<TrucoView, TrucoMove> {
  return (view, moves, random: Random) => {
    const scene = sceneOf(view);
    const judged = school.judge(scene);
    const raise = moves.find(({ type }) => type === 'raise');
    const lacking = (ours: boolean): number =>
      view.rules.target - (view.score[view.seats[(view.seats.indexOf(view.seat) + Number(!ours)) % 2] ?? 0] ?? 0);
    const { question } = view;
    const gains = (question?.stake ?? view.stake) < lacking(true);
    if (question) {
      const rung = view.ladder.stakes.indexOf(view.stake);
      const needed = question.about === 'raise' ? habit.accepts + 0.06 * rung : 0.45;
      if (judged < needed && question.runCost < lacking(false)) return { type: 'run' };
      return raise && gains && judged >= habit.reraises ? raise : { type: 'accept' };
    }
    const needed = view.raisedBy.length > 0 ? habit.reraises : (habit.raises[scene.trick] ?? 1);
    if (raise && gains && (judged >= needed || (judged > 0 && random.fraction() < habit.bluffs))) return raise;
    const wanted = school.card(scene);
    const slot = view.hand.find(({ card }) => strength(card, view) === wanted)?.slot;
    const plays = moves.filter((move) => move.type === 'play' && move.slot === slot);
    return (wanted < scene.theirs ? plays.at(-1) : plays[0]) ?? random.pick(moves);
  };
}

const NEVER = 2;

export const TUNING: Readonly<Record<string, Bot<TrucoView, TrucoMove>>> = {
  'tight-1': player(POINTS, { raises: [0.95, 0.88, 0.85], reraises: 0.96, accepts: 0.62, bluffs: 0.005 }),
  'slow-1': player(POINTS, { raises: [NEVER, NEVER, 0.8], reraises: 0.85, accepts: 0.45, bluffs: 0.01 }),
  'loose-1': player(POINTS, { raises: [0.65, 0.6, 0.55], reraises: 0.75, accepts: 0.33, bluffs: 0.15 }),
  'caller-1': player(POINTS, { raises: [0.9, 0.8, 0.8], reraises: 0.9, accepts: -1, bluffs: 0 }),
};

export const HELD_OUT: Readonly<Record<string, Bot<TrucoView, TrucoMove>>> = {
  'tight-2': player(COUNTING, { raises: [NEVER, 0.85, 0.85], reraises: 0.95, accepts: 0.6, bluffs: 0.01 }),
  'slow-2': player(COUNTING, { raises: [NEVER, 0.99, 0.75], reraises: 0.8, accepts: 0.5, bluffs: 0 }),
  'loose-2': player(COUNTING, { raises: [0.6, 0.6, 0.6], reraises: 0.7, accepts: 0.3, bluffs: 0.2 }),
  'caller-2': player(COUNTING, { raises: [0.8, 0.75, 0.7], reraises: 0.85, accepts: -1, bluffs: 0.02 }),
};
