import { z } from 'zod';
import { RANKS_OF_40, SUITS } from '../../shared/rules/cards.js';

export interface FodinhaRules {
  readonly lives: number;
  readonly maxCards: number;
  readonly penalty: 'difference' | 'one';
  readonly ties: 'cancel' | 'draw' | 'suit';
  readonly lastBidderRule: boolean;
  readonly zeroBid: boolean;
  readonly oneCard: 'forehead' | 'blind' | 'ordinary';
  readonly allOut: 'compare' | 'replay';
  readonly lastBidderAlways: boolean;
  /** The suits' letters, low to high. */
  readonly suitOrder: string;
  readonly fixedManilhas: boolean;
  readonly firstHand: 'smallest' | 'largest';
  readonly points: boolean;
}

/** The rules as a table's settings state them. One that is left out has its default. */
export type StatedRules = Partial<FodinhaRules>;

/** One way of playing: what no house rule changes, and the defaults of those. */
export interface Preset {
  readonly name: string;
  readonly summary: string;
  /** Low to high. */
  readonly ranks: readonly string[];
  readonly hasVira: boolean;
  readonly dealerBids: 'first' | 'last';
  readonly defaults: FodinhaRules;
}

/**
 * Nodes of the first release know none of these, and sit only at a table whose settings equal theirs. So each is
 * stated only where it differs from its default.
 */
const LATER_RULES = ['allOut', 'lastBidderAlways', 'suitOrder', 'fixedManilhas', 'firstHand', 'points'] as const;

const IN_BOTH_PRESETS = {
  penalty: 'difference',
  allOut: 'compare',
  lastBidderAlways: false,
  suitOrder: SUITS.join(''),
  fixedManilhas: false,
  points: false,
} as const;

export const FODINHA_PRESETS: readonly Preset[] = [
  {
    name: 'fodinha',
    summary: 'bid your tricks and lose a life for each miss; 40 cards, with manilhas',
    ranks: RANKS_OF_40,
    hasVira: true,
    dealerBids: 'last',
    defaults: {
      ...IN_BOTH_PRESETS,
      lives: 5,
      maxCards: 19,
      ties: 'cancel',
      lastBidderRule: true,
      zeroBid: true,
      oneCard: 'forehead',
      firstHand: 'smallest',
    },
  },
  {
    name: 'fodinha-classic',
    summary: 'fodinha with 52 cards, no manilhas and 12 lives, from 13 cards down',
    ranks: ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'],
    hasVira: false,
    dealerBids: 'first',
    defaults: {
      ...IN_BOTH_PRESETS,
      lives: 12,
      maxCards: 13,
      ties: 'draw',
      lastBidderRule: false,
      zeroBid: false,
      oneCard: 'ordinary',
      firstHand: 'largest',
    },
  },
];

/** Every order of `letters`, each as one word. */
function permutations(letters: readonly string[]): string[] {
  if (letters.length === 0) return [''];
  return letters.flatMap((first, at) => permutations(letters.toSpliced(at, 1)).map((rest) => first + rest));
}

export function rulesSchema({ defaults, hasVira }: Preset): z.ZodType<StatedRules> {
  return everyRule(defaults).overwrite((rules) => {
    // The usual most leaves a card for the vira. With none to turn, two players can be dealt the whole deck.
    const usualMost = defaults.maxCards + Number(hasVira && rules.fixedManilhas);
    const stated = { ...rules, maxCards: rules.maxCards ?? usualMost };
    for (const key of LATER_RULES) if (stated[key] === defaults[key]) delete stated[key];
    return stated;
  });
}

function everyRule(defaults: FodinhaRules): z.ZodType<StatedRules> {
  return z.strictObject({
    lives: z.int().min(1).max(99).default(defaults.lives).describe('Lives that each player starts with'),
    maxCards: z
      .int()
      .min(1)
      .max(26)
      .optional()
      .meta({ default: defaults.maxCards, description: 'Most cards a hand; fewer if the deck requires' }),
    penalty: z
      .enum(['difference', 'one'])
      .default(defaults.penalty)
      .describe('Lives lost for a missed bid: the difference, or one for any miss'),
    ties: z
      .enum(['cancel', 'draw', 'suit'])
      .default(defaults.ties)
      .describe('Equal cards all cancel, draw the trick when highest, or are ranked by suit'),
    lastBidderRule: z
      .boolean()
      .default(defaults.lastBidderRule)
      .describe('The last bidder may not bring the total to the number of tricks, except in a one-card hand'),
    zeroBid: z.boolean().default(defaults.zeroBid).describe('A bid of zero is allowed'),
    oneCard: z
      .enum(['forehead', 'blind', 'ordinary'])
      .default(defaults.oneCard)
      .describe('In a one-card hand you see every card but your own, no card, or only your own'),
    allOut: z
      .enum(['compare', 'replay'])
      .default(defaults.allOut)
      .describe('If a hand takes the last life of all who remain: the least far below zero win, or all play another'),
    lastBidderAlways: z
      .boolean()
      .default(defaults.lastBidderAlways)
      .describe('The last-bidder rule holds in every hand, even one of one card'),
    suitOrder: z
      .enum(permutations(SUITS))
      .default(defaults.suitOrder)
      .describe('The suits from low to high, for manilhas and ties: o ouros, e espadas, c copas, p paus'),
    fixedManilhas: z
      .boolean()
      .default(defaults.fixedManilhas)
      .describe('No vira: the manilhas are always 7o, Ae, 7c and 4p, from low to high'),
    firstHand: z
      .enum(['smallest', 'largest'])
      .default(defaults.firstHand)
      .describe('The first hand has one card, or the most'),
    points: z
      .boolean()
      .default(defaults.points)
      .describe('Nobody is eliminated: one run of hands is played, and the fewest misses win'),
  });
}
