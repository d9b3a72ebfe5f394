import { attempt } from '../../../core/attempt.js';
import { keyringOf, type Secrets } from '../../../core/peer/secrets.js';
import { entrySignerOf } from '../../../core/peer/setup.js';
import type { Content, Entry, EntrySigner, Genesis, LogPosition } from '../../../core/ring/index.js';
import { testify } from '../../../core/ring/token/witness.js';
import { encodeFrame } from '../../../core/ring/wire/datagram.js';
import { type Batch, type Frame, NO_GAME } from '../../../core/ring/wire/frames.js';
import type { Seat } from '../../../core/table/game.js';

/** Signs anything at all with one seat's real keys, so that a lie is never given away by its signature. */
export class Forger {
  readonly #signer: EntrySigner;

  constructor(
    private readonly seat: Seat,
    genesis: Genesis,
    secrets: Secrets,
  ) {
    this.#signer = entrySignerOf(genesis, keyringOf(secrets));
  }

  /** An entry of ours that follows `before`, in the same epoch. */
  entry(before: LogPosition, content: Content): Entry {
    return this.#signer.signed(before, { epoch: before.epoch, from: this.seat, seq: before.count, ...content });
  }

  get start(): LogPosition {
    return this.#signer.start;
  }

  end({ after, entries }: Batch): LogPosition {
    return entries.reduce((before, entry) => this.#signer.next(before, entry), after);
  }

  /** Its datagrams; none if it has been mangled beyond what can be written. `members`: of the ring that it is meant for. */
  encode(frame: Frame, members: readonly Seat[]): Uint8Array[] {
    const mac = frame.game === NO_GAME ? undefined : this.#signer.mac;
    return attempt(() => encodeFrame(attempt(() => this.#signed(frame, members)) ?? frame, undefined, mac)) ?? [];
  }

  #signed(frame: Frame, members: readonly Seat[]): Frame {
    const signer = this.#signer;
    if (frame.kind === 'promise') return { ...frame, body: signer.signedPromise(frame.epoch, members, frame.body) };
    if (frame.kind === 'log') return { ...frame, body: this.#vouched(frame.body) };
    if (frame.kind === 'forgery') return { ...frame, body: this.#vouched(frame.body) };
    if (frame.kind !== 'token') return frame;
    const body = this.#vouched(frame.body);
    const place = { self: this.seat, epoch: frame.epoch, members };
    const onward = signer.mac && testify(signer.mac, place, frame.hop, body.after.count, this.end(body));
    return { ...frame, body: { ...body, onward } };
  }

  #vouched<Body extends Batch>(body: Body): Body {
    const signer = this.#signer;
    const entries = [...signer.walk(body)].map(([before, entry]) =>
      entry.from === this.seat ? signer.signed(before, entry) : entry,
    );
    return { ...body, entries, vouch: signer.batchSignature({ ...body, entries }) };
  }
}
