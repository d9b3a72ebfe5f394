import { type Datagram, HEADER_BYTES, readDatagram } from '../../../core/ring/wire/datagram.js';
import { type Arrival, keyOf, withFlip } from '../common/protocol.js';
import type { TokenFault } from '../common/scene.js';

const MAX_WAITING = 256;
const MAX_ARMED = 16;

type HandOn = (datagram: Uint8Array) => void;

export interface Strike {
  readonly fault: TokenFault;
  /** It strikes the token that is this many to reach the node, from 1. */
  readonly nth: number;
}

/** Where datagrams enter a node. Here a token can be made to wait, or be lost, doubled or corrupted. */
export class TokenGate {
  /** While it is shut, tokens wait. Other frames pass. */
  shut = false;
  #waiting: { datagram: Datagram; handOn: HandOn }[] = [];
  #armed: Strike[];
  #tokens = 0;
  /** The game and epoch whose tokens are all lost here. */
  #doomed: string | undefined;

  constructor(
    private readonly seat: number,
    planned: readonly Strike[],
    private readonly node: {
      /** What the node has dropped so far, which shows what it made of a datagram. */
      drops(): { duplicates: number; checksum: number };
      arrived(arrival: Omit<Arrival, 'at'>): void;
    },
  ) {
    this.#armed = [...planned];
  }

  get holding(): boolean {
    return this.#waiting.length > 0;
  }

  /** Strikes the next token that fits in one datagram. */
  arm(fault: TokenFault): void {
    if (this.#armed.length < MAX_ARMED) this.#armed.push({ fault, nth: 0 });
  }

  receive(bytes: Uint8Array, handOn: HandOn): void {
    const datagram = readDatagram(bytes);
    if (typeof datagram === 'string' || datagram.header.to !== this.seat) handOn(bytes);
    else if (datagram.kind !== 'token') this.#handOver(datagram, handOn);
    else if (!this.shut) this.#enter(datagram, handOn);
    else if (this.#isDoomed(datagram)) this.#note(datagram, 'destroyed');
    else if (this.#waiting.length < MAX_WAITING) this.#waiting.push({ datagram, handOn });
  }

  admit(): void {
    for (const { datagram, handOn } of this.#waiting.splice(0)) this.#enter(datagram, handOn);
  }

  #isDoomed({ header }: Datagram): boolean {
    return this.#doomed === ringOf(header);
  }

  #enter(token: Datagram, handOn: HandOn): void {
    if (token.part === 0) this.#tokens++;
    const due = token.parts === 1 ? this.#armed.find(({ nth }) => nth <= this.#tokens) : undefined;
    this.#armed = this.#armed.filter((strike) => strike !== due);
    if (due?.fault === 'destroy') this.#doomed = ringOf(token.header);
    if (this.#isDoomed(token)) this.#note(token, 'destroyed');
    else if (due?.fault === 'drop') this.#note(token, 'dropped');
    else if (due?.fault === 'corrupt') this.#corrupt(token, handOn);
    else {
      this.#handOver(token, handOn);
      if (due?.fault === 'double') this.#handOver(token, handOn, 'doubled');
    }
  }

  #handOver(datagram: Datagram, handOn: HandOn, ifSeenBefore: Arrival['fate'] = 'duplicate'): void {
    const before = this.node.drops().duplicates;
    handOn(datagram.bytes);
    this.#note(datagram, this.node.drops().duplicates > before ? ifSeenBefore : 'taken');
  }

  #corrupt(token: Datagram, handOn: HandOn): void {
    const flipped = Math.min(HEADER_BYTES + 3, token.bytes.length - 1);
    const before = this.node.drops().checksum;
    handOn(withFlip(token.bytes, flipped));
    this.node.arrived({
      key: keyOf(token),
      fate: this.node.drops().checksum > before ? 'corrupted' : 'taken',
      flipped,
    });
  }

  #note(datagram: Datagram, fate: Arrival['fate']): void {
    if (datagram.part === datagram.parts - 1) this.node.arrived({ key: keyOf(datagram), fate });
  }
}

function ringOf({ game, epoch }: Datagram['header']): string {
  return `${game} ${epoch}`;
}
