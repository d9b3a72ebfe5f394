import type { Timers } from '../time/timers.js';
import type { Epoch, NodeId } from '../wire/entry.js';
import { type FrameOf, isOutside, type Status } from '../wire/frames.js';

/** Another node, as its last `status` described it. */
export interface PeerStatus extends Omit<Status, 'ask' | 'life'> {
  id: NodeId;
  incarnation: string;
  promised: Epoch;
  heardAt: number;
  /** When a status last came without a detour. */
  heardDirectlyAt: number;
}

export type Link = readonly [from: NodeId, to: NodeId];

/** Who has lately said what, and which links work. As in OSPF's hello, a link works if each end lists the other. */
export class PeerTable {
  /** Members that were removed from under us, and have not yet shown that they know. */
  readonly justRemoved = new Set<NodeId>();
  readonly #peers = new Map<NodeId, PeerStatus>();
  /** When a node last showed that it is in another game, or in none. */
  readonly #strangers = new Map<NodeId, number>();
  /** Nodes whose machine has said, since we last heard them, that nothing listens on their port. */
  readonly #refusing = new Set<NodeId>();
  /** Incarnations that spoke after such a refusal, which must have come from a firewall. */
  readonly #falselyRefusing = new Map<NodeId, string>();
  /** When we first and last asked a node for its status, since it last said that it would join a ring with us. */
  readonly #unanswered = new Map<NodeId, { since: number; last: number }>();
  #relaysChosen = 0;

  constructor(
    private readonly self: NodeId,
    private readonly timers: Timers,
  ) {}

  get(node: NodeId): PeerStatus | undefined {
    return this.#peers.get(node);
  }

  note({ from: id, via, epoch: promised, body }: FrameOf<'status'>, now: number): void {
    const known = this.#peers.get(id);
    const heardDirectlyAt = via === null ? now : (known?.heardDirectlyAt ?? -Infinity);
    // Echoing an old clock would make the sender take our pause for a slow link.
    const clock = this.timers.isReadingBacklog(now) ? undefined : body.clock;
    this.#peers.set(id, { ...body, id, clock, incarnation: body.life, promised, heardAt: now, heardDirectlyAt });
    this.#strangers.delete(id);
    if (this.#refusing.delete(id) && known?.incarnation === body.life) this.#falselyRefusing.set(id, body.life);
    if (isOutside(body.state)) this.justRemoved.delete(id);
    else if (!body.sitsOut && body.hears.includes(this.self)) this.#unanswered.delete(id);
  }

  /**
   * `leaving` is the last state of an incarnation, so any other that arrives after it was overtaken on the way. And
   * anyone can speak as a stranger, so that counts only once the seat's own node is silent.
   */
  isOutdated({ from, body }: FrameOf<'status'>, now: number): boolean {
    const known = this.#peers.get(from);
    if (known === undefined || known.state === body.state) return false;
    if (body.state === 'stranger') return now - known.heardAt <= this.timers.ms('fresh');
    return known.state === 'leaving' && known.incarnation === body.life;
  }

  noteAsked(node: NodeId, now: number): void {
    this.#unanswered.set(node, { since: this.#askingSince(node, now) ?? now, last: now });
  }

  /** By this node's own asking, and on nobody else's word: that node is gone, or cannot join a ring. */
  isAbsent(node: NodeId, now: number): boolean {
    return this.#refusing.has(node) || now >= (this.#askingSince(node, now) ?? Infinity) + this.timers.ms('gather');
  }

  /** Its answer is overdue, by the round trip of its own link. */
  isLate(node: NodeId, now: number): boolean {
    return now >= (this.#askingSince(node, now) ?? Infinity) + this.timers.ms('fetch', node);
  }

  #askingSince(node: NodeId, now: number): number | undefined {
    const asked = this.#unanswered.get(node);
    return asked && now - asked.last <= this.timers.ms('linger') ? asked.since : undefined;
  }

  noteRemoved(node: NodeId): void {
    const known = this.#peers.get(node)?.state;
    if (known === undefined || !isOutside(known)) this.justRemoved.add(node);
  }

  noteStranger(node: NodeId, now: number): void {
    this.#strangers.set(node, now);
    this.#refusing.delete(node);
  }

  noteRefusal(node: NodeId): void {
    const spokeAfter = this.#falselyRefusing.get(node);
    if (spokeAfter === undefined || spokeAfter !== this.#peers.get(node)?.incarnation) this.#refusing.add(node);
  }

  /** The node's process is probably gone, so there is no need to wait for it. */
  isRefusing(node: NodeId): boolean {
    return this.#refusing.has(node);
  }

  /** The nodes that we have lately heard. */
  heard(now: number, withinMs: number = this.timers.ms('fresh')): PeerStatus[] {
    return [...this.#peers.values()].filter(({ id, heardAt }) => now - heardAt <= withinMs && !this.#refusing.has(id));
  }

  heardDirectly(now: number): PeerStatus[] {
    const freshMs = this.timers.ms('fresh');
    return this.heard(now).filter(({ heardDirectlyAt }) => now - heardDirectlyAt <= freshMs);
  }

  /** The voters that we hear, and that could join a ring. */
  candidates(voters: readonly NodeId[], now: number, withinMs?: number): PeerStatus[] {
    return this.heard(now, withinMs).filter(({ id, state }) => voters.includes(id) && !isOutside(state));
  }

  /** Those of them that hear us too. */
  reachable(voters: readonly NodeId[], now: number): PeerStatus[] {
    return this.candidates(voters, now).filter(({ hears }) => hears.includes(this.self));
  }

  /** The links over which others have reported, in the last few relinks, that they cannot pass a token. */
  brokenLinks(now: number): Link[] {
    const reporters = this.heard(now, this.timers.ms('linger')).filter(({ state }) => state !== 'stranger');
    return reporters.flatMap(({ id, unreached = [] }) => unreached.map((to): Link => [id, to]));
  }

  /** The node runs, in this game or not. */
  isPresent(node: NodeId, now: number): boolean {
    const at = Math.max(this.#peers.get(node)?.heardAt ?? -Infinity, this.#strangers.get(node) ?? -Infinity);
    return now - at <= this.timers.ms('fresh') && !this.#refusing.has(node);
  }

  /** A third node through which `to` may be reached, a different one each time; none where the link is known to work. */
  relayTo(to: NodeId, now: number): NodeId | undefined {
    const peers = this.heard(now);
    const target = peers.find(({ id }) => id === to);
    if (target?.direct.includes(this.self)) return undefined;
    const reachable = peers.filter(({ id, direct }) => id !== to && direct.includes(this.self));
    const proven = reachable.filter(({ id }) => target?.direct.includes(id));
    // Only a guess, through a node that hears `to`, can make the first contact.
    const choices = proven.length > 0 ? proven : reachable.filter(({ hears }) => target || hears.includes(to));
    // A watcher may go at any time, so it relays only where no player can.
    const players = choices.filter(({ state }) => !isOutside(state));
    const relays = players.length > 0 ? players : choices.filter(({ state }) => state !== 'leaving');
    return relays[this.#relaysChosen++ % relays.length]?.id;
  }
}
