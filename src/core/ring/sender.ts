import { stateOnWire } from './state.js';
import type { Parts, StateMachine } from './state-machine.js';
import type { ToNeighbour } from './token/token-passing.js';
import type { NodeId } from './wire/entry.js';
import type { Control } from './wire/frames.js';

/** Gives a message its header and its way, and queues it. Where a part had nothing to send, it does nothing. */
export class Sender {
  constructor(
    private readonly game: string,
    private readonly parts: Parts,
    private readonly machine: StateMachine,
  ) {}

  send(frame: ToNeighbour | undefined, now: number): void {
    if (frame === undefined) return;
    const { route, message, hop, resend } = frame;
    if (message.kind === 'token' && !resend) this.machine.watchdog?.expectAck(now);
    const { self: from, output } = this.parts;
    const { to, via } = route;
    output.transport.send({ game: this.game, from, to, via, epoch: this.machine.promised, hop, ...message }, resend);
  }

  /** A control frame goes directly, and also through a third node where the link is not known to work. */
  sendControl(control: Control | undefined, now: number): void {
    if (control === undefined) return;
    const { to, ...message } = control;
    const via = this.parts.peers.relayTo(to, now);
    this.send({ route: { to, via: null }, message, hop: 0 }, now);
    if (via !== undefined) this.send({ route: { to, via }, message, hop: 0 }, now);
  }

  /** Says where this node stands. With `ask`, it wants the same in return. A seeker also knocks where it has heard nothing yet. */
  sendStatus(to: NodeId, ask: boolean, now: number, forked?: true): void {
    const { log, peers, detours, output } = this.parts;
    const { state, vote } = this.machine;
    const peer = peers.get(to);
    const body = {
      life: this.parts.incarnation,
      state: stateOnWire(state),
      vote,
      delivered: log.position(log.delivered),
      hears: peers.heard(now).map(({ id }) => id),
      direct: peers.heardDirectly(now).map(({ id }) => id),
      ask,
      clock: Math.floor(now),
      echo: peer?.clock === undefined ? undefined : Math.floor(peer.clock + now - peer.heardAt),
      checksum: log.checksum(log.delivered),
      unreached: detours.unreached(now),
      sitsOut: state.name === 'sittingOut' || undefined,
      forked,
    };
    this.sendControl({ to, kind: 'status', body }, now);
    if (ask) peers.noteAsked(to, now);
    if (ask && state.name === 'seeking' && (peer?.heardAt ?? -Infinity) < state.since && !peers.isRefusing(to))
      output.transport.knock(to);
  }
}
