import { isDeepStrictEqual } from 'node:util';
import { type Deal, Foul, type Roots } from '../dealing/index.js';
import type { Act, Known, Seat } from './game.js';

export interface Finding {
  foul: Foul | undefined;
  audited: number;
  unaudited: number[];
}

/** A move that says something about hidden cards. It may never be tested in play. */
export interface Claim {
  node: Seat;
  deal: Deal;
  move: Act;
  /** The moves that were legal, for one who knew these cards. */
  legal(cards: Known): readonly Act[];
}

/** Checks every deal and claim against the disclosed secrets, pausing often so that the ring is never kept waiting. */
export function* audit(deals: readonly Deal[], claims: readonly Claim[], roots: Roots): Generator<void, Finding> {
  const finding: Finding = { foul: undefined, audited: 0, unaudited: [] };
  for (const deal of deals) {
    if (deal.audit === undefined) continue;
    finding.foul = (yield* deal.audit.check(roots)) ?? (yield* falseClaim(deal, claims, roots));
    if (finding.foul) break;
    if (undisclosed(deal, roots).length === 0) finding.audited++;
    else finding.unaudited.push(deal.order.number);
  }
  return finding;
}

function* falseClaim(deal: Deal, claims: readonly Claim[], roots: Roots): Generator<void, Foul | undefined> {
  for (const { node, move, legal } of claims.filter((claim) => claim.deal === deal)) {
    const read = [...(deal.audit?.cardsOf(node, roots) ?? [])];
    const cards = new Map(read.flatMap(([slot, card]) => (card === undefined ? [] : [[slot, card]])));
    if (!legal(cards).some((other) => isDeepStrictEqual(other, move)))
      return new Foul(node, { code: 'false_claim', deal: deal.order.number });
    yield;
  }
  return undefined;
}

/** Those who took part in a deal and left with their secret. Where the audit finds nothing, only they can have spoiled it. */
export function undisclosed(deal: Deal | undefined, roots: Roots): Seat[] {
  return deal?.audit ? deal.order.nodes.filter((node) => !roots.has(node)) : [];
}

/** What stopped a game whose audit finds nothing: a complaint about a deal that proves sound is itself the foul. */
export function judgeDispute(accuser: Seat, number: number, deal: Deal | undefined, roots: Roots): Foul {
  if (deal?.audit === undefined) return new Foul(null, { code: 'spoiled_deal', deal: number });
  const others = undisclosed(deal, roots).filter((node) => node !== accuser);
  const sound = others.length === 0 || !deal.order.nodes.includes(accuser) || deal.audit.wasSoundFor(accuser, roots);
  if (sound) return new Foul(accuser, { code: 'false_dispute', deal: number });
  return Foul.among(sound === false ? others : [accuser, ...others], { code: 'spoiled_deal', deal: number });
}
