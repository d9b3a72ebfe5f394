import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { MAX_BODY_BYTES, MAX_NODES, payloadSchema } from '../core/ring/wire/entry.js';
import { machineOf, parseAddress } from '../node/config/address.js';
import { quote, refuse } from '../node/config/error.js';
import { Driver } from '../node/driver.js';
import { Network } from '../node/network.js';
import type { NodeAddress } from '../node/system/addresses.js';
import { systemClock } from '../node/system/clock.js';
import { check, functionSchema } from './check.js';
import { Messenger, type News } from './messenger.js';
import { emitWarning } from './warning.js';

export interface RingOptions {
  /** Every node's `HOST:PORT`, in ring order and the same on all of them. A node's id is its position, from 0. */
  nodes: readonly string[];
  /** This node's id. */
  self: number;
  /** A password, the same on all nodes, which encrypts every datagram. */
  secret?: string | undefined;
  /** Every node keeps all messages. Once they come to this many bytes, `send` rejects. Default: 256 MiB. */
  maxHistoryBytes?: number | undefined;
  /** Every message from the first on, this node's own too, in the same order on every node. */
  onMessage(message: unknown, from: number): void;
  /** The nodes now linked, on every link and relink. */
  onRing?(members: number[]): void;
  /** No ring can form until some of these nodes answer. */
  onWaiting?(missing: number[]): void;
}

export interface RingHandle {
  /** Queues a JSON value. Resolves once it is delivered here, by when every member of the ring holds it. */
  send(message: unknown): Promise<void>;
  /** Rejects the sends that still wait, and returns `closed`. */
  close(): Promise<void>;
  /** Settles once the port is free. Rejects if a callback threw, which closes the node. */
  readonly closed: Promise<void>;
}

const MAX_WAITING = 1024;
const MAX_HISTORY_BYTES = 256 * 1024 * 1024;

/** For callers that no compiler has checked. */
const optionsSchema = z.object({
  nodes: z.array(z.string()),
  self: z.number(),
  secret: z.string().optional(),
  maxHistoryBytes: z.number().positive().or(z.literal(Infinity)).optional(),
  onMessage: functionSchema,
  onRing: functionSchema.nullish(),
  onWaiting: functionSchema.nullish(),
});

/** Joins a ring that carries JSON messages and no game. Resolves once it listens, which is before any ring forms. */
export async function joinRing(options: RingOptions): Promise<RingHandle> {
  check(options, optionsSchema, 'joinRing cannot take these options');
  const { self, secret } = options;
  const addresses = readAddresses(options.nodes);
  if (!addresses.some(({ id }) => id === self)) {
    misuse('self', `there is no node ${self}. Give a position in "nodes", from 0 to ${addresses.length - 1}.`);
  }
  if (secret === '') misuse('secret', 'the password is empty. Give one, or leave it out.');
  const network = await Network.open({ seat: self, addresses, secret, clock: systemClock, onNotice: emitWarning });
  const node = new RingNode(options, network);
  return { send: (message) => node.send(message), close: () => node.close(), closed: node.closed };
}

/** Only the calling program reads this, and no screen. */
function misuse(place: string, message: string): never {
  refuse(place, { en: message, pt: message });
}

function readAddresses(nodes: readonly string[]): NodeAddress[] {
  if (nodes.length < 2 || nodes.length > MAX_NODES) {
    misuse('nodes', `a ring cannot have ${nodes.length}. List from 2 to ${MAX_NODES} addresses.`);
  }
  const seen = new Set<string>();
  return nodes.map((text, id) => {
    const place = `nodes[${id}]`;
    const { addr, port } = parseAddress(text, place);
    if (port === undefined) misuse(place, `${quote(text)} has no port. Write HOST:PORT.`);
    const endpoint = `${machineOf({ addr })} ${port}`;
    if (seen.has(endpoint)) misuse(place, `${quote(text)} is listed twice. Give each node its own port.`);
    seen.add(endpoint);
    return { id, addr, port };
  });
}

/** A copy, so that the caller's later changes are not sent. Whatever JSON would change on the way is refused. */
function copyOf(message: unknown): unknown {
  const copy: unknown = payloadSchema.safeParse(message).success ? JSON.parse(JSON.stringify(message)) : undefined;
  if (copy !== undefined && isDeepStrictEqual(copy, structuredClone(message))) return copy;
  throw new TypeError(`A message is plain JSON of at most ${MAX_BODY_BYTES} bytes. Convert this one, or split it.`);
}

class RingNode {
  readonly closed: Promise<void>;
  readonly #driver: Driver<News, Messenger>;
  readonly #waiting: { resolve(): void; reject(error: Error): void }[] = [];
  #open = true;

  constructor(
    private readonly options: RingOptions,
    private readonly network: Network,
  ) {
    const { self, nodes, maxHistoryBytes = MAX_HISTORY_BYTES } = options;
    let end = (): void => {};
    let fail = (_error: unknown): void => {};
    this.closed = new Promise<void>((resolve, reject) => {
      end = resolve;
      fail = reject;
    }).finally(() => network.close());
    const incarnation = randomBytes(8).toString('hex');
    const messenger = new Messenger(
      { self, order: [...nodes.keys()], incarnation, maxHistoryBytes },
      systemClock.now(),
    );
    this.#driver = new Driver<News, Messenger>(messenger, {
      clock: systemClock,
      hear: (news) => this.#hear(news),
      send: (to, bytes) => network.send(to, bytes),
      append: () => {},
      trace: () => {},
      onTimer: () => {},
      onOutcome: () => end(),
      onFailure: (error) => {
        this.#stopSending();
        fail(error);
      },
    });
    network.listen({ receive: (frame) => this.#driver.receive(frame), refused: (node) => this.#driver.refused(node) });
  }

  async send(message: unknown): Promise<void> {
    if (!this.#open) throw new Error('This node is closed. Join the ring again to send.');
    if (this.#waiting.length >= MAX_WAITING) {
      throw new RangeError(`${MAX_WAITING} messages are still waiting to go round. Await one before sending more.`);
    }
    const body = copyOf(message);
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject });
      this.#driver.act((messenger) => messenger.send(body));
    });
  }

  close(): Promise<void> {
    this.#stopSending();
    this.#driver.act((messenger) => messenger.close());
    return this.closed;
  }

  #stopSending(): void {
    this.#open = false;
    for (const { reject } of this.#waiting.splice(0)) {
      reject(new Error('The node was closed before this message came back. The others may still get it.'));
    }
  }

  /** The caller gets copies, since the log is served to nodes that catch up. */
  #hear(news: News): void {
    if (!this.#open) return;
    switch (news.kind) {
      case 'message':
        if (news.sent) this.#waiting.shift()?.resolve();
        this.options.onMessage(structuredClone(news.body), news.from);
        break;
      case 'unsent':
        this.#waiting
          .shift()
          ?.reject(
            new RangeError(
              `The ring's history has reached ${news.limit} bytes. Start a new ring, or raise maxHistoryBytes.`,
            ),
          );
        break;
      case 'ring':
        this.network.book.setLinked(news.members);
        this.options.onRing?.([...news.members]);
        break;
      case 'waiting':
        this.network.book.setLinked([]);
        this.options.onWaiting?.(news.missing);
        break;
      case 'disagreement':
        emitWarning(`Node ${news.node} has another list of nodes, or plays a game. Give every node the same list.`);
    }
  }
}
