/** What a seed makes go wrong: faults that strike and heal, and ailments that last for the whole game. */
import type { Random } from '../../core/random.js';
import type { Seat } from '../../core/table/game.js';
import type { Link } from './network.js';

/**
 * What survives a crash: everything written; what was synced, and perhaps some more; any first part, as when a file is
 * cut short; or only the secrets.
 */
export type Disk = 'intact' | 'unsynced' | 'cut' | 'lost';

/** `forMs` may be Infinity. */
export type Fault = { atMs: number } & (
  | { kind: 'crash'; node: Seat; disk: Disk; forMs: number }
  | { kind: 'pause'; node: Seat; forMs: number }
  | { kind: 'cut'; links: readonly Link[]; forMs: number }
  | { kind: 'quit'; node: Seat }
  | { kind: 'slow'; links: readonly Link[]; latencyMs: number; forMs: number }
  /** The links drop datagrams of over `bytes`. */
  | { kind: 'mtu'; links: readonly Link[]; bytes: number; forMs: number }
  /** The node is cut off for `downMs`, back for `upMs`, and so on for ever. */
  | { kind: 'flap'; node: Seat; downMs: number; upMs: number }
  /** The node's small talk passes, but no token reaches it, or none leaves it. */
  | { kind: 'black-hole'; node: Seat; way: 'in' | 'out' }
);

const WEATHERS = ['loss', 'duplication', 'delay', 'corruption', 'latency', 'timings'] as const;
const STRIKES = ['crash', 'unsynced', 'lost-journal', 'cut-journal', 'pause', 'partition', 'quit'] as const;
const AILMENTS = ['uneven', 'slow', 'mtu', 'flapping', 'black-hole'] as const;
/** What a seed picks from, unless it is told otherwise. */
export const MISHAPS = [...WEATHERS, ...STRIKES, ...AILMENTS] as const;
export const FAULT_KINDS = [...MISHAPS, 'cheat'] as const;
export type FaultKind = (typeof FAULT_KINDS)[number];

const DISKS = { crash: 'intact', unsynced: 'unsynced', 'lost-journal': 'lost', 'cut-journal': 'cut' } as const;

export function partition(side: readonly Seat[], others: readonly Seat[]): Link[] {
  return side.flatMap((a) =>
    others.flatMap((b): Link[] => [
      [a, b],
      [b, a],
    ]),
  );
}

/** Up to eight, timed to strike during one another's relinks. On a slow network, all times are `stretch` times as long. */
export function makeStrikes(
  random: Random,
  kinds: readonly FaultKind[],
  nodes: readonly Seat[],
  stretch: number,
): Fault[] {
  const chosen = STRIKES.filter((kind) => kinds.includes(kind));
  const faults: Fault[] = [];
  let atMs = random.below(2500) * stretch;
  for (let left = chosen.length > 0 ? 1 + random.below(8) : 0; left > 0; left--) {
    const kind = random.pick(chosen);
    const node = random.pick(nodes);
    const forMs = random.pick([50, 700, 2000, 5000, 12_000]) * (0.5 + random.fraction()) * stretch;
    if (kind === 'partition') faults.push({ atMs, kind: 'cut', links: makeCut(random, nodes), forMs });
    else if (kind === 'pause') faults.push({ atMs, kind, node, forMs });
    else if (kind === 'quit') faults.push({ atMs, kind, node });
    else
      faults.push({ atMs, kind: 'crash', node, disk: DISKS[kind], forMs: random.below(12) === 0 ? Infinity : forMs });
    // The next one strikes at once, in the relink that this one causes, as it heals, or in ordinary play.
    atMs += random.pick([0, 100, 1000 * stretch, 1300 * stretch, forMs, 2500 * stretch]) + random.below(120);
  }
  return faults;
}

function makeCut(random: Random, nodes: readonly Seat[]): Link[] {
  const mixed = random.shuffled(nodes);
  const size = 1 + random.below(nodes.length - 1);
  const links = partition(mixed.slice(0, size), mixed.slice(size));
  const oneWay = links.filter((_, at) => at % 2 === 0);
  const ragged = partition(nodes, nodes).filter(() => random.fraction() < 0.15);
  return random.pick([links, links, links, oneWay, links.slice(0, 2), links.slice(0, 1), ragged]);
}

/** One fault that never heals, from the start or from some time into the game. */
export function makeAilment(random: Random, kinds: readonly FaultKind[], nodes: readonly Seat[]): Fault[] {
  const chosen = AILMENTS.filter((kind) => kinds.includes(kind));
  if (chosen.length === 0) return [];
  const node = random.pick(nodes);
  const both = partition(
    [node],
    nodes.filter((other) => other !== node),
  );
  const links = random.pick([both, both.filter(([from]) => from === node), both.filter(([, to]) => to === node)]);
  const lasting = { atMs: random.pick([0, random.below(4000)]), forMs: Infinity };
  const { atMs } = lasting;
  const kind = random.pick(chosen);
  switch (kind) {
    case 'uneven':
      return Array.from({ length: 1 + random.below(3) }, () => {
        const link = random.pick(partition(nodes, nodes).filter(([from, to]) => from !== to));
        return { ...lasting, kind: 'slow', links: [link], latencyMs: random.pick([100, 400, 1200]) };
      });
    case 'slow':
      return [{ ...lasting, kind, links, latencyMs: random.pick([200, 600, 1000]) }];
    case 'mtu':
      return [{ ...lasting, kind, links, bytes: random.pick([1000, 576, 500]) }];
    case 'flapping':
      return [
        { atMs, kind: 'flap', node, downMs: random.pick([600, 1200, 2500]), upMs: random.pick([100, 500, 2000, 5000]) },
      ];
    case 'black-hole':
      return [{ atMs, kind, node, way: random.pick(['in', 'out'] as const) }];
  }
}

/** The node from which nothing can be demanded, since its ailment may keep it off every ring. */
export function sickNode(fault: Fault): Seat | undefined {
  return fault.kind === 'flap' || fault.kind === 'black-hole' ? fault.node : undefined;
}
