import { type Bytes, type Deal, Foul } from '../dealing/index.js';
import type { Seat } from '../games/game.js';

export interface Finding {
  foul: Foul | undefined;
  audited: number;
  unaudited: number[];
}

/** Checks every deal against the disclosed secrets, pausing often so that the ring is never kept waiting. */
export function* audit(deals: readonly Deal[], roots: ReadonlyMap<Seat, Bytes>): Generator<void, Finding> {
  const finding: Finding = { foul: undefined, audited: 0, unaudited: [] };
  for (const deal of deals) {
    if (deal.audit === undefined) continue;
    finding.foul = yield* deal.audit(roots);
    if (finding.foul) break;
    if (deal.order.nodes.every((node) => roots.has(node))) finding.audited++;
    else finding.unaudited.push(deal.order.number);
  }
  return finding;
}

/** What stopped a game whose audit finds nothing: a complaint about a deal that proves sound is itself the foul. */
export function judgeDispute(accuser: Seat, deal: number, finding: Finding): Foul {
  return finding.audited > 0 && !finding.unaudited.includes(deal)
    ? new Foul(accuser, `disputed deal ${deal}, which was sound`)
    : new Foul(null, `a card of deal ${deal} was unreadable or a repeat`);
}
