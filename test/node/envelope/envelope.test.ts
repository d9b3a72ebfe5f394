import { scryptSync } from 'node:crypto';
import { crc32 } from 'node:zlib';
import sodium from 'libsodium-wrappers-sumo';
import { describe, expect, it } from 'vitest';
import { seededRandom } from '../../../src/core/random.js';
import { Envelope, sealedBy } from '../../../src/node/envelope/index.js';
import { stretch } from '../../../src/node/envelope/key.js';
import { ReplayWindow, WINDOW_SIZE } from '../../../src/node/envelope/window.js';

const KEY = await stretch('pão de queijo');
const SEATS = [0, 7, 65534];
const [ANA, BIA, CAIO] = SEATS;

/** Envelopes joined by an instant network, which records all that is sent. */
class Table {
  nodes = new Map();
  capture = [];
  heard = [];
  cut = new Set();
  now = 0;

  constructor(seed = 0, seats = SEATS) {
    this.dice = seededRandom('envelope', seed);
    this.seats = seats;
    for (const seat of seats) this.start(seat);
  }
  random = (length) => Uint8Array.from({ length }, () => this.dice.below(256));
  start(seat, key = KEY) {
    this.nodes.set(seat, new Envelope(key, { seat, seats: this.seats, random: this.random }));
  }
  seal(from, to, text) {
    this.now += 50;
    return this.nodes.get(from).seal(to, Buffer.from(text), this.now);
  }
  open(seat, bytes) {
    const opened = this.nodes.get(seat).open(bytes, this.now);
    if (opened.payload) this.heard.push(Buffer.from(opened.payload).toString());
    return opened;
  }
  send(from, to, bytes) {
    this.capture.push({ to, bytes });
    if (this.cut.has(`${from}>${to}`)) return;
    for (const reply of this.open(to, bytes).replies) this.send(to, reply.to, reply.bytes);
  }
  /** Whether the text arrived. */
  say(from, to, text) {
    for (const bytes of this.seal(from, to, text)) this.send(from, to, bytes);
    return this.heard.includes(text);
  }
  /** A handshake may cost the first datagram each way, and no more. */
  link(one, other) {
    this.say(one, other, `hello ${this.now}`);
    this.say(other, one, `hello ${this.now}`);
    expect(this.say(one, other, `there ${this.now}`) && this.say(other, one, `back ${this.now}`)).toBe(true);
    return this;
  }
  /** What the nodes take from `capture`, played to every seat with all their handshakes answered. */
  replay(capture) {
    const before = this.heard.length;
    for (const { bytes } of [...capture, ...capture]) {
      this.now += 50;
      for (const seat of this.seats) this.send('outsider', seat, bytes);
    }
    return this.heard.slice(before);
  }
}

function withChecksum(bytes) {
  bytes.writeUInt32BE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}

describe('a sealed datagram', () => {
  it('has the documented bytes, and opens with the documented key', () => {
    const text = 'ANEL three of clubs';
    const bytes = Buffer.from(new Table().seal(BIA, CAIO, text).at(-1));
    expect(bytes.subarray(0, 10).toString('hex')).toBe('53454c4f01000007fffe');
    expect(bytes.includes('clubs')).toBe(false);
    expect(withChecksum(Buffer.from(bytes))).toEqual(bytes);
    const key = scryptSync('pão de queijo', 'anel table password 1', 32, { N: 16384, r: 8, p: 5 });
    const [body, head, nonce] = [bytes.subarray(40, -4), bytes.subarray(0, 40), bytes.subarray(8, 32)];
    expect(sodium.crypto_aead_xchacha20poly1305_ietf_decrypt(null, body, head, nonce, key, 'text')).toBe(text);
  });

  it('carries up to 1,140 bytes in at most 1,200', () => {
    const table = new Table().link(ANA, BIA);
    expect(table.say(ANA, BIA, 'x'.repeat(1140))).toBe(true);
    expect(table.capture.at(-1).bytes).toHaveLength(1200);
    expect(() => table.seal(ANA, BIA, 'x'.repeat(1141))).toThrow('at most 1140');
  });

  it('costs no further datagram once both ends have proved themselves', () => {
    const table = new Table().link(ANA, BIA);
    const before = table.capture.length;
    for (let count = 0; count < 10; count++) table.say(ANA, BIA, `move ${count}`);
    expect(table.capture.length - before).toBe(10);
  });

  it('opens under the same password however its accents and edges were typed', async () => {
    const table = new Table();
    table.start(BIA, await stretch('pa\u0303o de queijo '));
    table.say(ANA, BIA, 'first');
    expect(table.say(ANA, BIA, 'second')).toBe(true);
  });

  it('names its seat to a node without a password, unless it is damaged', () => {
    const [bytes] = new Table().seal(BIA, ANA, 'hello');
    expect(sealedBy(bytes)).toBe(BIA);
    expect(sealedBy(bytes.with(7, 0))).toBeUndefined();
    expect(sealedBy(Buffer.from('ANEL'.padEnd(80)))).toBeUndefined();
  });
});

describe('a datagram that fails', () => {
  it('is reported as a wrong password, with its seat and no reply', async () => {
    const table = new Table();
    table.start(BIA, await stretch('Pão de queijo'));
    const fault = { kind: 'wrong-password', seat: BIA };
    expect(table.seal(BIA, ANA, 'hello').map((bytes) => table.open(ANA, bytes))).toEqual([
      { replies: [], fault },
      { replies: [], fault },
    ]);
  });

  it('is reported as having no password when it is a plain frame', () => {
    expect(new Table().open(ANA, Buffer.from('ANEL and a frame'))).toEqual({
      replies: [],
      fault: { kind: 'no-password' },
    });
  });

  it('is junk, never a wrong password, with any bit flipped or any tail cut off', () => {
    const table = new Table();
    const bytes = table.seal(ANA, BIA, 'hello').at(-1);
    const damaged = [...bytes].flatMap((byte, at) => [
      bytes.subarray(0, at),
      ...[0, 1, 2, 3, 4, 5, 6, 7].map((bit) => bytes.with(at, byte ^ (1 << bit))),
    ]);
    for (const one of [...damaged, table.random(65000)]) {
      expect(table.open(BIA, one)).toEqual({ replies: [], fault: { kind: 'junk' } });
    }
  });

  it('gives nothing and spoils nothing when any byte is altered and the checksum mended', () => {
    const table = new Table().link(ANA, BIA);
    const [bytes] = table.seal(ANA, BIA, 'bid 2');
    for (let at = 0; at < bytes.length - 4; at++) {
      const opened = table.open(BIA, withChecksum(Buffer.from(bytes.with(at, bytes[at] ^ 1))));
      expect(opened).toEqual({ replies: [], fault: expect.anything() });
      if (at >= 26) expect(opened.fault.kind).toBe('junk');
    }
    expect(table.open(BIA, bytes).payload).toHaveLength(5);
  });

  it('draws no reply from a seat that is not configured, even with the password', () => {
    const stranger = new Envelope(KEY, { seat: 3, seats: [3, ANA] });
    for (const bytes of stranger.seal(ANA, Buffer.from('hello'), 0)) {
      expect(new Table().open(ANA, bytes)).toEqual({ replies: [], fault: { kind: 'junk' } });
    }
  });
});

describe('a replayed capture', () => {
  it.each([
    ['nobody has', []],
    ['the receiver has', [BIA]],
    ['the sender has', [ANA]],
    ['everybody has', SEATS],
  ])('gives nothing to any seat when %s restarted, and the link still works', (_who, restarted) => {
    const table = new Table().link(ANA, BIA).link(BIA, CAIO).link(CAIO, ANA);
    // Datagrams that came before a handshake were never taken, and must not be later.
    const capture = [...table.capture];
    for (const seat of restarted) table.start(seat);
    expect(table.replay(capture)).toEqual([]);
    table.link(ANA, BIA);
    expect(table.replay(capture)).toEqual([]);
    expect(table.say(ANA, BIA, 'after')).toBe(true);
  });

  it('is named as a replay, at its own seat and at another', () => {
    const table = new Table().link(ANA, BIA).link(ANA, CAIO);
    const [bytes] = table.seal(ANA, BIA, 'once');
    const refused = { replies: [], fault: { kind: 'replay', seat: ANA } };
    expect(table.open(CAIO, bytes)).toEqual(refused);
    expect(table.open(BIA, bytes).payload).toHaveLength(4);
    expect(table.open(BIA, bytes)).toEqual(refused);
  });

  it('draws one challenge in 20 ms, however often it is sent', () => {
    const table = new Table();
    const bytes = table.seal(ANA, BIA, 'old').at(-1);
    const replies = Array.from({ length: 100 }, (_, now) => table.nodes.get(BIA).open(bytes, now).replies);
    expect(replies.flat()).toHaveLength(5);
  });
});

describe('a link that works one way only', () => {
  it('goes on carrying data if it was cut after the handshake', () => {
    const table = new Table(0, [ANA, BIA]).link(ANA, BIA);
    table.cut.add(`${BIA}>${ANA}`);
    expect(table.say(ANA, BIA, 'still here')).toBe(true);
  });

  it('opens through whichever third seat can pass the challenge on', () => {
    const table = new Table(0, [0, 1, 2, 3]);
    table.cut = new Set(['1>0', '2>0']);
    expect([1, 2, 3, 4, 5].map((count) => table.say(0, 1, `try ${count}`))).toEqual([false, false, false, false, true]);
  });
});

describe('under loss, duplication, reordering, restarts and replays', () => {
  it.each(Array.from({ length: 12 }, (_, seed) => seed))(
    'nothing arrives twice, and links recover (seed %i)',
    (seed) => {
      const table = new Table(seed);
      const { dice } = table;
      const flying = [];
      const nonces = new Set();
      const launch = (to, bytes) => {
        table.capture.push({ to, bytes });
        nonces.add(Buffer.from(bytes).toString('hex', 8, 32));
        for (let copies = dice.pick([0, 1, 1, 1, 2]); copies > 0; copies--) flying.push({ to, bytes });
      };
      for (let step = 0; step < 400; step++) {
        if (dice.below(40) === 0) table.start(dice.pick(SEATS));
        const [from, to] = dice.shuffled(SEATS);
        for (const bytes of table.seal(from, to, `message ${step}`)) launch(to, bytes);
        flying.push(dice.pick(table.capture), { ...dice.pick(table.capture), to: dice.pick(SEATS) });
        while (flying.length > 6) {
          const [{ to, bytes }] = flying.splice(dice.below(flying.length), 1);
          const { replies } = table.open(to, bytes);
          expect(replies.reduce((sum, reply) => sum + reply.bytes.length, 0)).toBeLessThanOrEqual(bytes.length);
          for (const reply of replies) launch(reply.to, reply.bytes);
        }
      }
      expect(new Set(table.heard).size).toBe(table.heard.length);
      expect(table.heard.length).toBeGreaterThan(200);
      expect(nonces.size).toBe(table.capture.length);
      for (const from of SEATS) {
        for (const to of SEATS.filter((seat) => seat !== from)) {
          table.say(from, to, `calm ${from} ${to}`);
          expect(table.say(from, to, `healed ${from} ${to}`)).toBe(true);
        }
      }
    },
  );
});

describe('the replay window', () => {
  it('takes a late counter once, and none from before its floor or beyond its reach', () => {
    const window = new ReplayWindow(10);
    const admitted = (...counters) => counters.map((counter) => window.admit(counter));
    expect(admitted(10, 9, 13, 11, 11, 13)).toEqual([false, false, true, true, false, false]);
    expect(admitted(14 + WINDOW_SIZE, 12, 14, 15, 15)).toEqual([true, false, false, true, false]);
  });
});
