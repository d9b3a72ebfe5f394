/** Scripted lies about the ring itself: its epochs, its token, who is there, and what was delivered. */
import { MAX_COUNT } from '../../../core/ring/wire/entry.js';
import type { Frame } from '../../../core/ring/wire/frames.js';
import { data, type Kit, type Trick } from './trick.js';

/** Longer than any grace period or wait for a disclosure in the simulator. */
const LONG_MS = 12_000;

const chat = (text: string): ReturnType<typeof data> => data({ type: 'chat', to: null, text });

/** Its last status, changed, as if it were new. */
function sendStatus(kit: Kit, to: number, change: (frame: Frame & { kind: 'status' }) => Frame): void {
  const last = kit.frames().findLast((frame) => frame.kind === 'status' && frame.from === kit.seat);
  const epoch = kit.end().epoch;
  if (last?.kind === 'status')
    kit.send(change({ ...last, to, via: null, epoch, body: { ...last.body, state: 'seeking' } }));
}

/** A trick that ends after a while. */
function during(kit: Kit, ms: number, what: string, trick: Trick): Trick {
  kit.strike(what);
  kit.after(ms, () => Object.assign(trick, { entry: undefined, frame: undefined, hear: undefined }));
  return trick;
}

function shun(kit: Kit, what: string, shuns: (frame: Frame) => boolean): Trick {
  // It claims to be seeking, which ends the present ring.
  for (const other of kit.seats) if (other !== kit.seat) sendStatus(kit, other, (status) => status);
  return during(kit, LONG_MS, what, {
    frame: (frame) => (frame.to === kit.victim && shuns(frame) ? [] : undefined),
    hear: (frame) => (frame.from === kit.victim && shuns(frame) ? false : undefined),
  });
}

export const FRAME_TRICKS = {
  'last-epoch': (kit) => {
    const counter = MAX_COUNT - kit.random.pick([1, 2, 3]);
    const last = (frame: Frame): Frame => ({ ...frame, epoch: [counter, kit.seat] });
    for (const other of kit.seats) if (other !== kit.seat) sendStatus(kit, other, last);
    return during(kit, 2000, 'claims an epoch at the top of the range', {
      frame: (frame) => (frame.kind === 'status' || frame.kind === 'propose' ? [last(frame)] : undefined),
    });
  },

  equivocation: (kit) => {
    let done = false;
    kit.speak();
    return {
      frame(frame) {
        if (done || frame.kind !== 'token' || frame.body.entries.at(-1)?.from !== kit.seat) return undefined;
        done = true;
        kit.strike('signs two entries for one place');
        const entries = frame.body.entries.slice(0, -1);
        const twin = kit.forger.entry(kit.forger.end({ ...frame.body, entries }), chat('twin'));
        return kit.random.shuffled([frame, { ...frame, body: { ...frame.body, entries: [...entries, twin] } }]);
      },
    };
  },

  censorship: (kit) =>
    during(kit, 3000, "takes the victim's entries off the token, and puts its own there", {
      frame(frame) {
        const at = frame.kind === 'token' ? frame.body.entries.findIndex(({ from }) => from === kit.victim) : -1;
        if (frame.kind !== 'token' || at < 0) return undefined;
        const entries = frame.body.entries.slice(0, at);
        const own = kit.forger.entry(kit.forger.end({ ...frame.body, entries }), chat('instead'));
        return [{ ...frame, body: { ...frame.body, entries: kit.random.pick([entries, [...entries, own]]) } }];
      },
    }),

  clinging: (kit) => {
    let given: Frame | undefined;
    kit.speak();
    return during(kit, 3000, 'leaves its own entries on the token', {
      hear(frame) {
        if (frame.kind === 'token') given = frame;
        return undefined;
      },
      frame(frame) {
        if (frame.kind !== 'token' || given?.kind !== 'token') return undefined;
        const { after, entries } = given.body;
        return [{ ...frame, body: { ...frame.body, after, entries } }];
      },
    });
  },

  shunning: (kit) => shun(kit, 'treats the victim as absent', () => true),

  'broken-link': (kit) => shun(kit, 'lets no token pass between itself and the victim', ({ kind }) => kind === 'token'),

  'held-token': (kit) => {
    let stage: 'playing' | 'holding' | 'accusing' | 'done' = 'playing';
    return {
      hear(frame, pass) {
        if (frame.kind !== 'token' || stage === 'accusing' || stage === 'done') return undefined;
        if (stage === 'playing' && !frame.body.entries.some(({ body }) => JSON.stringify(body).includes('"disclose"')))
          return undefined;
        kit.send({ ...frame, from: kit.seat, to: frame.from, kind: 'ack', body: {} });
        if (stage === 'holding') return false;
        stage = 'holding';
        kit.strike('holds the token while disclosures are due, and then calls one overdue');
        kit.after(LONG_MS, () => {
          stage = 'accusing';
          pass();
        });
        return false;
      },
      entry() {
        if (stage !== 'accusing') return undefined;
        stage = 'done';
        return [data({ type: 'overdue', seat: kit.victim })];
      },
    };
  },

  'false-delivery': (kit) => {
    const after = kit.end();
    const entries = [kit.forger.entry(after, chat('only for you'))];
    const delivered = kit.forger.end({ after, entries });
    const lie = (frame: Frame & { kind: 'status' }): Frame => ({
      ...frame,
      body: { ...frame.body, delivered, checksum: undefined },
    });
    sendStatus(kit, kit.victim, lie);
    return during(kit, 2000, 'tells the victim that an entry is delivered which nobody else has seen', {
      frame: (frame) => (frame.kind === 'status' && frame.to === kit.victim ? [lie(frame)] : undefined),
      hear(frame) {
        if (frame.kind !== 'fetch' || frame.body.from !== after.count) return undefined;
        const body = { after, entries, delivered: delivered.count };
        kit.send({ ...frame, from: kit.seat, to: frame.from, kind: 'log', body });
        return false;
      },
    });
  },

  impersonation: (kit) =>
    during(kit, LONG_MS, "speaks in the others' names, to make the victim think itself sick", {
      frame(frame) {
        if (frame.kind === 'token' && kit.random.below(8) === 0) sendStatus(kit, kit.victim, (status) => status);
        if (frame.kind !== 'status' || frame.to !== kit.victim) return undefined;
        const body = { ...frame.body, unreached: [kit.victim] };
        return kit.seats.filter((from) => from !== kit.victim).map((from) => ({ ...frame, from, body }));
      },
    }),
} satisfies Record<string, (kit: Kit) => Trick>;
