import { WebSocket } from 'ws';
import { hostAndPort } from '../../../node/config/address.js';
import type { NamedAddress } from '../../../node/config/index.js';
import { proofOf } from '../common/key.js';
import {
  challengeSchema,
  type Order,
  PATIENCE_MS,
  PING_MS,
  REFUSED,
  read,
  type StatusReport,
  statusReportSchema,
} from '../common/protocol.js';

const RETRY_MS = 150;
/** A node that refuses will not soon think otherwise. */
const RETRY_REFUSED_MS = 3000;
const MAX_REPORT_BYTES = 4 * 2 ** 20;
/** A node that is slower than this to move its clock is left behind. */
const ANSWER_MS = 3000;

export type Refusal = keyof typeof REFUSED | 'otherSeat';

export interface ProbeListener {
  joined(probe: ProbeConnection): void;
  heard(probe: ProbeConnection, report: StatusReport): void;
  left(probe: ProbeConnection): void;
  refused(why: Refusal): void;
}

/** The lab's connection to one node's probe, made again for as long as the lab runs. */
export class ProbeConnection {
  everAnswered = false;
  holding = false;
  #answering = false;
  #socket: WebSocket | undefined;
  #retry: NodeJS.Timeout | undefined;
  #refusal: Refusal | undefined;
  #closed = false;
  #asked = 0;
  readonly #answers = new Map<number, () => void>();

  constructor(
    readonly seat: NamedAddress,
    private readonly key: string,
    private readonly listener: ProbeListener,
  ) {
    this.#dial();
  }

  order(order: Order): void {
    if (this.#answering) this.#socket?.send(JSON.stringify(order));
  }

  /** Resolves once the node has moved its clock, and has said what came of it. */
  advance(ms: number, admit: boolean): Promise<void> {
    if (!this.#answering) return Promise.resolve();
    const id = ++this.#asked;
    this.order({ order: 'advance', id, ms, admit });
    return new Promise((resolve) => {
      const timeout = setTimeout(() => this.#answers.get(id)?.(), ANSWER_MS);
      this.#answers.set(id, () => {
        clearTimeout(timeout);
        this.#answers.delete(id);
        resolve();
      });
    });
  }

  close(): void {
    this.#closed = true;
    clearTimeout(this.#retry);
    this.#socket?.terminate();
  }

  #dial(): void {
    const { addr, port, id } = this.seat;
    const socket = new WebSocket(`ws://${hostAndPort(addr.replace(/%.*/, ''), port)}`, {
      maxPayload: MAX_REPORT_BYTES,
    });
    this.#socket = socket;
    const silence = setTimeout(() => socket.terminate(), PATIENCE_MS);
    const pings = setInterval(() => this.#answering && socket.ping(), PING_MS);
    let refusal: Refusal | undefined;
    socket.on('error', () => {});
    socket.once('message', (first) => {
      const challenge = read(challengeSchema, first);
      if (challenge?.seat !== id) {
        refusal = 'otherSeat';
        return socket.terminate();
      }
      socket.send(JSON.stringify({ order: 'join', proof: proofOf(this.key, challenge.nonce) } satisfies Order));
      socket.on('message', (data) => {
        const report = read(statusReportSchema, data);
        silence.refresh();
        if (report) this.#hear(report);
      });
    });
    socket.on('close', (code) => {
      clearTimeout(silence);
      clearInterval(pings);
      this.#hangUp(code === REFUSED.wrongKey ? 'wrongKey' : code === REFUSED.busy ? 'busy' : refusal);
    });
  }

  #hear(report: StatusReport): void {
    const first = !this.#answering;
    this.#answering = true;
    this.everAnswered = true;
    this.holding = report.holding;
    if (first) this.listener.joined(this);
    this.listener.heard(this, report);
    if (report.done !== undefined) this.#answers.get(report.done)?.();
  }

  #hangUp(refusal: Refusal | undefined): void {
    if (this.#answering && !this.#closed) this.listener.left(this);
    this.#answering = false;
    this.holding = false;
    for (const answer of this.#answers.values()) answer();
    if (this.#closed) return;
    if (refusal && refusal !== this.#refusal) this.listener.refused(refusal);
    this.#refusal = refusal;
    this.#retry = setTimeout(() => this.#dial(), refusal ? RETRY_REFUSED_MS : RETRY_MS);
  }
}
