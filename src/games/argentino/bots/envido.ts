// The envido: what the calls say of each count, and the best call against the counts and styles that are imagined.

import { memoized } from '../../../bots/search/memo.js';
import { softStep } from '../../../bots/search/opponent-model.js';
import type { Sampler } from '../../../bots/search/sampler.js';
import type { Position } from '../../shared/bots/position.js';
import { BETTORS, type Bettor, styleAt } from '../../shared/bots/styles.js';
import { gameChances } from '../../shared/bots/worth.js';
import { type BetCall, paysAccepted, paysDeclined, raisesAfter } from '../rules/calls.js';
import { DECK, tantosOf } from '../rules/deck.js';
import type { ArgentinoView } from '../rules/index.js';
import { lackingIn, SIGNALLED_TANTOS } from './position.js';

/** To say nothing, or to refuse, is `pass`. */
export type Reply = BetCall | 'quiero' | 'pass';

const DEALS = 160;
/** A call points to a few rare counts, which the sampler is slow to leave. */
const SWEEPS = 6;
/** The counts with which a steady player makes each call, and accepts it. Styles shift these by their nerve. */
const USUAL = new Map<BetCall | undefined, { makes: number; accepts: number }>([
  ['envido', { makes: 26, accepts: 24.5 }],
  ['real envido', { makes: 29.5, accepts: 27 }],
  ['falta envido', { makes: 32, accepts: 30 }],
]);
const SOFTNESS = 0.9;
const POINTS_FOR_NERVE = 8;
/** A count that a claim rules out is not quite impossible, since a claim is proved only later. */
const LIE = 1e-10;
/** How often a partner signals tantos that it hardly has. */
const LOOSE_SIGNAL = 0.01;
/** One who suspects a bluff answers a falta envido as if its count were this much higher. */
const SUSPICION = 5;
const COUNTS = [...Array(34 + SUSPICION).keys()];

/** What each two cards count. Any hand counts as its best two cards do. */
const pairCounts = memoized(
  () => '',
  () => Int8Array.from(DECK.flatMap((one) => DECK.map((other) => tantosOf(one === other ? [one] : [one, other])))),
);

/** Reads a place's count from a sampled deal. */
function counter({ seats, hands, plays }: Position): (place: number, cards: Int8Array, from: number) => number {
  const counts = pairCounts();
  const pair = (one = 0, other = 0): number => counts[one * DECK.length + other] ?? 0;
  const visible = seats.map((seat, place) =>
    [...(hands[place] ?? []), ...plays.filter((play) => play.seat === seat)].flatMap(({ card }) =>
      card === null ? [] : [DECK.indexOf(card)],
    ),
  );
  return (place, cards, from) => {
    const seen = visible[place] ?? [];
    const first = seen[0] ?? cards[from + 2];
    const second = seen[1] ?? cards[from + 1];
    const third = seen[2] ?? cards[from];
    return Math.max(pair(first, second), pair(first, third), pair(second, third));
  };
}

/** The chance of `reply` to the calls in `chain`, from a player of this style and count. */
function replyOdds(style: Bettor, chain: readonly BetCall[], count: number, reply: Reply): number {
  const raises = raisesAfter(chain);
  if (style.careless) return chain.length === 0 ? (reply === 'pass' ? 0.55 : 0.15) : 1 / (raises.length + 2);
  const nerve = (styleAt(0).caution - style.caution) * POINTS_FOR_NERVE;
  const above = (needed = 0): number => softStep(count + nerve + 0.5 - needed, SOFTNESS);
  const [bluffs, dares] = chain.length === 0 ? style.raises : style.counters;
  let left = 1;
  for (const call of raises.toReversed()) {
    const whim = call === raises[0] ? bluffs : bluffs / 3;
    const odds = left * (whim + Math.max(0, dares - whim) * above(USUAL.get(call)?.makes));
    if (call === reply) return odds;
    left -= odds;
  }
  if (chain.length === 0) return left;
  const [least, most] = style.stays;
  const accepts = least + (most - least) * above(USUAL.get(chain.at(-1))?.accepts);
  return left * (reply === 'quiero' ? accepts : 1 - accepts);
}

/** `replyOdds` by count, then way of betting. */
const oddsOf = memoized(
  (chain: readonly BetCall[], reply: Reply) => `${chain}/${reply}`,
  (chain, reply) =>
    Float64Array.from(COUNTS.flatMap((count) => BETTORS.map((bettor) => replyOdds(bettor, chain, count, reply)))),
);

/** What a place is known to have said. At a larger table, the view names only the last caller. */
function repliesOf(view: ArgentinoView, { seats, plays }: Position, place: number): { to: BetCall[]; reply: Reply }[] {
  const { bet } = view;
  if (!bet)
    return plays.some(({ seat }) => seat === seats[place]) && view.truco.stake === 1 ? [{ to: [], reply: 'pass' }] : [];
  const answer: Reply[] = bet.accepted ? ['quiero'] : bet.award ? ['pass'] : [];
  const said = [...bet.chain, ...answer].map((reply, at) => ({ to: bet.chain.slice(0, at), reply }));
  const [last, isCaller] = [bet.chain.length - 1, seats[place] === bet.caller];
  if (seats.length > 2) return isCaller ? said.slice(last, last + 1) : [];
  const own = said.filter((_, at) => ((last - at) % 2 === 0) === isCaller);
  const manoPassed = place === 0 && own[0]?.to.length !== 0;
  return manoPassed ? [{ to: [], reply: 'pass' }, ...own] : own;
}

/** The `hint` of a position: how well a count fits the calls, claims and signals of its holder. */
export function envidoHint(view: ArgentinoView, position: Position): Position['hint'] {
  if (view.bet?.kind === 'flor') return undefined;
  const countOf = counter(position);
  const declared = view.bet?.declared ?? [];
  const known = position.seats.map((seat, place) => {
    const at = declared.findIndex((claim) => claim.seat === seat);
    const highest = Math.max(...declared.slice(0, at).map(({ tantos }) => tantos ?? 0));
    const claim = declared[at]?.tantos;
    return {
      fits: (count: number): boolean => claim === undefined || (claim === null ? count <= highest : count === claim),
      signalled: position.signals.some((signal) => signal.place === place && signal.text === '#tantos'),
      tables: repliesOf(view, position, place).map(({ to, reply }) => oddsOf(to, reply)),
    };
  });
  return (place, cards, from, odds) => {
    const count = countOf(place, cards, from);
    const said = known[place];
    if (!said) return;
    let told = said.fits(count) ? 1 : LIE;
    if (said.signalled) told *= softStep(count + 1.5 - SIGNALLED_TANTOS, SOFTNESS) + LOOSE_SIGNAL;
    for (let style = 0; style < odds.length; style++) {
      let chance = told;
      for (const table of said.tables) chance *= table[count * BETTORS.length + styleAt(style).bettor] ?? 0;
      odds[style] = (odds[style] ?? 0) * chance;
    }
  };
}

/** Imagined deals that look alike. `kind` is the opponents' best count and its holder's way of betting, as `oddsOf` has them. */
interface Case {
  readonly kind: number;
  readonly weWin: boolean;
  readonly weight: number;
}

function imagineCases(position: Position, sampler: Sampler, chain: readonly BetCall[]): Case[] {
  const countOf = counter(position);
  const cases = new Map<number, Case>();
  for (let deal = 0; deal < DEALS; deal++) {
    sampler.next(chain.length > 0 ? SWEEPS : 1);
    const counts = position.seats.map((_, place) => countOf(place, sampler.cards, sampler.from(place)));
    const theirs = counts.map((count, place) => ((place ^ position.me) & 1 ? count : -1));
    const count = Math.max(...theirs);
    const { bettor } = styleAt(sampler.styles[theirs.indexOf(count)]);
    const weWin = ((counts.indexOf(Math.max(...counts)) ^ position.me) & 1) === 0;
    const kind = count * BETTORS.length + bettor;
    const key = 2 * kind + Number(weWin);
    cases.set(key, { kind, weWin, weight: 1 + (cases.get(key)?.weight ?? 0) });
  }
  return [...cases.values()];
}

/** Looks ahead through every chain of calls. `theyMayOpen`: if we pass, an opponent still has its say. */
export function bestReply(
  position: Position,
  sampler: Sampler,
  start: readonly BetCall[],
  theyMayOpen: boolean,
): Reply {
  const { ours, theirs } = lackingIn(position);
  // A falta envido stakes the game, so claiming an edge over a sound player would mean refusing it with 33.
  const [sound, easy] = [gameChances(position, 'level'), gameChances(position, 'easy')];
  /** `ifWon` and `ifLost` are our points if our count is the best, and if not; the opponents' are negative. */
  function worth(cases: readonly Case[], ifWon: number, ifLost = ifWon): number {
    const after = (chances: typeof sound, gain: number): number =>
      chances(ours - Math.max(0, gain), theirs + Math.min(0, gain));
    const [won, lost] = [ifWon, ifLost].map((gain) =>
      BETTORS.map(({ ease }) => ease * after(easy, gain) + (1 - ease) * after(sound, gain)),
    );
    return cases.reduce(
      (sum, { kind, weWin, weight }) => sum + weight * ((weWin ? won : lost)?.[kind % BETTORS.length] ?? 0),
      0,
    );
  }
  const replies = (chain: readonly BetCall[]): Reply[] => [
    'pass',
    ...(chain.length > 0 ? ['quiero' as const] : []),
    ...raisesAfter(chain),
  ];

  function outcome(cases: readonly Case[], chain: readonly BetCall[], reply: Reply, byUs: boolean): number {
    if (reply === 'quiero') {
      const points = paysAccepted(chain, { leader: Math.min(ours, theirs), winner: 0 });
      return worth(cases, points, -points);
    }
    if (reply !== 'pass') return byUs ? theirTurn(cases, [...chain, reply]) : ourTurn(cases, [...chain, reply]).worth;
    if (chain.length > 0) return worth(cases, paysDeclined(chain) * (byUs ? -1 : 1));
    return byUs && theyMayOpen ? theirTurn(cases, chain) : worth(cases, 0);
  }

  function theirTurn(cases: readonly Case[], chain: readonly BetCall[]): number {
    function against(suspicion: number): number {
      const given = (odds: Float64Array): Case[] =>
        cases.map((one) => ({ ...one, weight: one.weight * (odds[one.kind + suspicion * BETTORS.length] ?? 0) }));
      return replies(chain).reduce((sum, reply) => sum + outcome(given(oddsOf(chain, reply)), chain, reply, false), 0);
    }
    // A falta that is called ends the game, too soon to learn from. So it must pay whether or not we are believed.
    return chain.at(-1) === 'falta envido' ? Math.min(against(0), against(SUSPICION)) : against(0);
  }

  function ourTurn(cases: readonly Case[], chain: readonly BetCall[]): { reply: Reply; worth: number } {
    return replies(chain)
      .map((reply) => ({ reply, worth: outcome(cases, chain, reply, true) }))
      .reduce((leader, other) => (other.worth > leader.worth ? other : leader));
  }

  return ourTurn(imagineCases(position, sampler, start), start).reply;
}
