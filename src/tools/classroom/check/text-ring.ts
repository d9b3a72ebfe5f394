/** The steps of which the text ring's checks are made: send this, expect that, and say how what came differs. */

import { joined, type Phrase, type Texts } from '../../../core/language.js';
import type { Dialect } from '../text/dialect.js';
import { type Draft, readPacket, writeFrame } from '../text/packet.js';
import { shown } from '../text/shown.js';
import { QUIRK_WORDS, whyUnreadable } from '../text/words.js';
import type { Arrival, Bench } from './bench.js';
import { type Evidence, Failed, nothingIn } from './verdict.js';

/** The lanes of the diagram: the program stands between two of our stations. */
export const LANE = { before: 0, subject: 1, after: 2 } as const;
/** How long to listen for a second copy of what has just come. */
const ECHO_MS = 300;

export interface TextSetup {
  readonly dialect: Dialect;
  readonly names: { readonly before: string; readonly subject: string; readonly after: string };
  readonly holdMs: number;
  readonly patienceMs: number;
  readonly maker: boolean;
  /** The longest that a maker may take to replace a lost token. */
  readonly timeoutMs: number;
  /** How long our stations keep a maker's token, so that it is not back too soon. */
  readonly lapMs: number;
}

/** Padding and a line end have a check of their own, so that they do not fail every other. */
function trimmed(bytes: Buffer): Buffer {
  const [raw = ''] = bytes.toString('latin1').split('\0', 1);
  return Buffer.from(raw.replace(/\r?\n$/, ''), 'latin1');
}

export class TextRing {
  readonly token: Buffer;
  /** The first datagram that had something after its end. */
  untidy: Buffer | undefined;
  /** When the program's latest token reached us. */
  tokenAt: number | undefined;
  /** The program's own frame, until it is given back. */
  unreturned: Draft | undefined;

  constructor(
    readonly bench: Bench,
    readonly setup: TextSetup,
  ) {
    this.token = Buffer.from(setup.dialect.token);
  }

  /** The time that the program has for any one step. */
  get waitMs(): number {
    return this.setup.holdMs + this.setup.patienceMs;
  }

  frame(draft: Draft): Buffer {
    return writeFrame(this.setup.dialect, draft);
  }

  isToken(bytes: Buffer): boolean {
    return trimmed(bytes).equals(this.token);
  }

  send(bytes: Buffer): void {
    this.bench.awaiting = { ...this.bench.awaiting, sent: shown(bytes) };
    this.bench.send(LANE.before, bytes);
  }

  giveBack(frame: Draft, status: Draft['status']): void {
    this.unreturned = undefined;
    this.send(this.frame({ ...frame, status }));
  }

  /** A maker's token is first kept for a lap. */
  async giveToken(): Promise<void> {
    while (this.setup.maker) {
      const left = (this.tokenAt ?? 0) + this.setup.lapMs - performance.now();
      if (!(await this.next(Math.max(0, left), (bytes) => !this.isToken(bytes)))) break;
    }
    this.send(this.token);
  }

  /** The program's next datagram, without padding. Announcements never count. */
  async next(ms: number, ignored: (bytes: Buffer) => boolean = () => false): Promise<Buffer | undefined> {
    const skip = ({ bytes }: Arrival): boolean => !this.#note(bytes) || ignored(trimmed(bytes));
    const arrival = await this.bench.next(ms, skip);
    if (arrival?.lane === LANE.before) {
      const { before, after } = this.setup.names;
      this.fail(shown(arrival.bytes), {
        en: `It went back to ${before}. A station sends only to its successor, ${after}.`,
        pt: `Voltou para ${before}. Uma estação só envia para a sucessora, ${after}.`,
      });
    }
    return arrival && trimmed(arrival.bytes);
  }

  async expect(wanted: Buffer, { ms = this.waitMs, ignored, hint }: Expectation = {}): Promise<void> {
    this.expecting(shown(wanted));
    const came = await this.next(ms, ignored);
    if (!came) this.fail(nothingIn(ms), hint);
    if (!came.equals(wanted)) this.fail(shown(came), this.difference(wanted, came) ?? hint);
  }

  async expectNothing(ms: number, why: Texts, ignored?: (bytes: Buffer) => boolean): Promise<void> {
    this.expecting(why);
    const came = await this.next(ms, ignored);
    if (came) this.fail(shown(came));
  }

  /** Sends each frame, and expects it back under `status`, once. A maker's tokens may come at any time. */
  async exchange(drafts: readonly Draft[], status?: Draft['status']): Promise<void> {
    const ignored = (bytes: Buffer): boolean => this.setup.maker && this.isToken(bytes);
    for (const draft of drafts) {
      this.send(this.frame(draft));
      await this.expect(this.frame({ ...draft, status: status ?? draft.status }), { ignored });
    }
    await this.expectNothing(
      ECHO_MS,
      { en: 'that frame once, and nothing more', pt: 'o quadro uma vez, e nada mais' },
      ignored,
    );
  }

  /** Waits until the program has sent all that it had to. */
  async settle(): Promise<void> {
    const quietMs = this.setup.holdMs + ECHO_MS;
    const giveUpAt = performance.now() + 5 * this.waitMs;
    while (await this.bench.next(quietMs, ({ bytes }) => !this.#note(bytes))) {
      if (performance.now() < giveUpAt) continue;
      const came = { en: 'datagrams without end', pt: 'datagramas sem fim' };
      const expected = { en: 'silence, while nothing is sent to it', pt: 'silêncio, enquanto nada lhe é enviado' };
      throw new Failed({ sent: this.bench.awaiting.sent, expected, came }, true);
    }
  }

  expecting(expected: Phrase): void {
    this.bench.awaiting = { ...this.bench.awaiting, expected };
  }

  fail(came: Phrase, hint?: Evidence['hint']): never {
    throw new Failed({ ...this.bench.awaiting, came, hint });
  }

  /** Why `came` is not `wanted`, where that can be said better than by showing both. */
  difference(wanted: Buffer, came: Buffer): Texts | undefined {
    const [right, wrong] = [wanted, came].map((bytes) => readPacket(this.setup.dialect, bytes));
    if (wrong?.kind === 'unreadable') {
      return joined([{ en: 'It cannot be read: ', pt: 'Não dá para ler: ' }, whyUnreadable(wrong)]);
    }
    if (wrong?.kind !== 'frame' || right?.kind !== 'frame') return undefined;
    const cut = wrong.text !== right.text && right.text.startsWith(wrong.text);
    const quirks = [...wrong.quirks, ...(cut ? (['text_cut'] as const) : [])].map((quirk) => QUIRK_WORDS[quirk]);
    const at = [...came, -1].findIndex((byte, index) => byte !== wanted[index]);
    return joined([
      { en: `They differ from byte ${at}`, pt: `Diferem a partir do byte ${at}` },
      quirks.length > 0 ? joined([': ', joined(quirks, '; ')]) : '',
      '.',
      right.status === 'good' && wrong.status === 'damaged' ? CRC_HINT : '',
    ]);
  }

  /** Keeps what a later check needs to know of a datagram. False for an announcement. */
  #note(bytes: Buffer): boolean {
    const packet = readPacket(this.setup.dialect, bytes);
    if (packet.kind === 'discover' || packet.kind === 'hello') return false;
    if (packet.kind === 'token') this.tokenAt = performance.now();
    if (packet.kind === 'frame' && packet.from === this.setup.names.subject)
      this.unreturned = { ...packet, crc: packet.crc ?? '' };
    if (packet.kind !== 'unreadable' && !trimmed(bytes).equals(bytes)) this.untidy ??= bytes;
    return true;
  }
}

interface Expectation {
  ms?: number;
  ignored?: (bytes: Buffer) => boolean;
  hint?: Texts;
}

export const CRC_HINT: Texts = {
  en: " The CRC is zlib's CRC-32 of the UTF-8 bytes of the whole text and nothing else, as an unsigned decimal.",
  pt: ' O CRC é o CRC-32 da zlib sobre os bytes UTF-8 do texto inteiro e nada mais, em decimal sem sinal.',
};
