/** Lies that nobody thought of: what an honest peer would send is changed, replayed, held back or made up, at random. */
import type { Random } from '../../../core/random.js';
import type { Content } from '../../../core/ring/index.js';
import { MAX_COUNT } from '../../../core/ring/wire/entry.js';
import type { Frame } from '../../../core/ring/wire/frames.js';
import { data, type Kit, messageOf, type Trick } from './trick.js';

const WORDS = [
  'seeking',
  'forming',
  'linked',
  'out',
  'stranger',
  'leaving',
  'move',
  'open',
  'keys',
  'ring',
  'remove',
  '',
];

/** Changes one part of any JSON, however deep. Most changes keep its shape, so that they get past the schemas. */
function mutated(value: unknown, random: Random, seats: readonly number[]): unknown {
  if (random.below(40) === 0) return random.pick([null, 'x', -1, 0.5, [], {}]);
  if (typeof value === 'boolean') return !value;
  if (typeof value === 'number')
    return random.pick([value + 1, value - 1, value + 2, 0, random.pick(seats), value + 500, MAX_COUNT - 2]);
  if (typeof value === 'string') {
    const at = random.below(value.length + 1);
    const letter = value[at] === 'A' ? 'B' : 'A';
    return value.length < 12 ? random.pick(WORDS) : value.slice(0, at) + letter + value.slice(at + 1);
  }
  if (Array.isArray(value)) {
    const at = random.below(value.length + 1);
    if (at < value.length && random.below(2) === 0) return value.with(at, mutated(value[at], random, seats));
    return random.pick([value.toSpliced(at, 1), [...value, value[at] ?? random.pick(seats)], value.toReversed(), []]);
  }
  if (typeof value !== 'object' || value === null) return random.pick([true, random.pick(seats), [random.pick(seats)]]);
  const fields = Object.entries(value);
  const at = random.below(Math.max(fields.length, 1));
  return Object.fromEntries(
    fields.map(([key, field], place) => [key, place === at ? mutated(field, random, seats) : field]),
  );
}

/** Types are no bar to a liar. */
function changed<Value extends object>(value: Value, { random, seats }: Kit): Value {
  return Object.assign({ ...value }, mutated(value, random, seats));
}

function invented(kit: Kit, step: number): Content {
  const { random, seats } = kit;
  const seat = random.pick(seats);
  const log = kit.log();
  const old = messageOf(random.pick(log));
  return random.pick<Content>([
    data(old ?? null),
    data(old && 'step' in old ? { ...old, step } : { type: 'move', step, seat, move: { type: 'play', slot: 0 } }),
    data({ type: 'forfeit', seat, since: log.findLastIndex(({ kind }) => kind === 'ring') }),
    data({ type: 'overdue', seat }),
    data({ type: 'dispute', deal: 1 + random.below(4) }),
    data({ type: 'disclose', root: 'A'.repeat(43) }),
    data({ type: 'whisper', to: seat, sealed: 'A'.repeat(random.below(200)) }),
    { kind: 'remove', body: seat },
    { kind: 'ring', body: random.shuffled(seats).slice(random.below(seats.length)) },
  ]);
}

export const MUTATIONS = {
  'random-entries': (kit) => {
    const { random } = kit;
    let left = 1 + random.below(4);
    return {
      entry(content, message) {
        if (left === 0 || random.below(3) > 0) return undefined;
        left--;
        const step = message && 'step' in message ? message.step : 0;
        const altered = (): Content =>
          content.kind === 'data' ? data(mutated(content.body, random, kit.seats)) : changed(content, kit);
        const lie = random.pick([
          () => [altered()],
          () => [altered()],
          () => [invented(kit, step)],
          () => [invented(kit, step), content],
        ])();
        kit.strike(`signs ${JSON.stringify(lie).slice(0, 200)}`);
        return lie;
      },
    };
  },

  'random-frames': (kit) => {
    const { random, seats } = kit;
    const oneIn = random.pick([2, 5, 15]);
    let left = random.pick([5, 30, 100]);
    /** A frame of any kind, from anyone, made to look like ours and like today's. */
    const borrowed = ({ epoch, hop }: Frame): Frame => ({
      ...random.pick(kit.frames()),
      from: kit.seat,
      to: random.pick(seats),
      ...(random.below(4) > 0 && { epoch, hop: hop + random.below(2) }),
    });
    const inBody = (frame: Frame): Frame => Object.assign({ ...frame }, { body: changed(frame.body, kit) });
    const lies: Record<string, (frame: Frame) => Frame[]> = {
      changes: (frame) => [inBody(frame)],
      'changes twice': (frame) => [inBody(inBody(frame))],
      'changes the header of': (frame) => [changed(frame, kit)],
      'sends two versions of': (frame) => random.shuffled([frame, inBody(frame)]),
      'replays another frame with': (frame) => [random.pick(kit.frames()), frame],
      'makes one up with': (frame) => [borrowed(frame), frame],
      'makes one up and changes it with': (frame) => [inBody(borrowed(frame)), frame],
      "speaks in another's name with": (frame) => [{ ...borrowed(frame), from: random.pick(seats) }, frame],
      'proves a forgery with': (frame) => {
        const batch = kit.frames().findLast((old) => old.kind === 'token' && old.body.entries.length > 0);
        if (batch?.kind !== 'token') return [frame];
        const body = { ...batch.body, by: batch.from, twin: kit.log()[batch.body.after.count + random.below(3)] };
        return [inBody({ ...frame, kind: 'forgery', body }), frame];
      },
      'holds back': (frame) => {
        kit.after(random.pick([5, 100, 1500]), () => kit.send(frame));
        return [];
      },
    };
    return {
      frame(frame) {
        if (left === 0 || random.below(oneIn) > 0) return undefined;
        left--;
        const [what, lie] = random.pick(Object.entries(lies));
        kit.strike(`${what} a ${frame.kind}`);
        return lie(frame);
      },
    };
  },
} satisfies Record<string, (kit: Kit) => Trick>;
