/** Scripted lies in the log. Each was once enough to win, to frame a player, or to void a game unnamed. */
import { decode, encode, KEY_BYTES, multiply, split } from '../../../core/dealing/primitives.js';
import type { Content } from '../../../core/ring/index.js';
import type { Message } from '../../../core/table/index.js';
import { data, type Kit, membersOf, messageOf, type Trick } from './trick.js';

/** Tells one lie, at the first entry for which `lie` has one. Each visit of the token takes one message of it. */
function once(kit: Kit, what: string, lie: (message: Message) => Content[] | undefined): Trick {
  let rest: Content[] | undefined;
  return {
    entry(_, message) {
      if (rest === undefined) {
        rest = message && lie(message);
        if (rest) kit.strike(what);
      }
      if (!rest?.length) return undefined;
      const now = rest.splice(0, rest.findIndex(({ kind }) => kind === 'data') + 1 || rest.length);
      if (rest.length > 0) kit.speak();
      return now;
    },
  };
}

function rigged(message: Message, rig: (points: Uint8Array[]) => Uint8Array[]): Content[] | undefined {
  if (message.type !== 'shuffle' && message.type !== 'mix') return undefined;
  return [data({ ...message, part: [encode(...rig(split(decode(message.part[0]), KEY_BYTES)))] })];
}

const TWO = new Uint8Array(KEY_BYTES).with(0, 2);

export const ENTRY_TRICKS = {
  'false-ring': (kit) => {
    kit.speak();
    return once(kit, 'appends a ring of its own making, and forfeits those left out', () => {
      const { seat, seats, victim, random } = kit;
      const members = random.pick([[seat], seats.filter((other) => other !== victim)]);
      const leftOut = seats.filter((other) => !members.includes(other));
      const since = kit.log().length;
      return [
        { kind: 'ring', body: members },
        ...leftOut.map((other) => data({ type: 'forfeit', seat: other, since })),
      ];
    });
  },

  'false-overdue': (kit) =>
    once(kit, "calls another's disclosure overdue at once", ({ type }) => {
      if (type !== 'disclose') return undefined;
      const members = membersOf(kit.log());
      const next = members[(members.indexOf(kit.seat) + 1) % members.length] ?? kit.victim;
      const ring: Content[] = kit.random.below(3) === 0 ? [] : [{ kind: 'ring', body: [kit.seat, next] }];
      return [...ring, data({ type: 'overdue', seat: next })];
    }),

  'marked-card': (kit) =>
    once(kit, 'marks a card, by making one point twice another', (message) =>
      rigged(message, (points) => points.with(-1, multiply(TWO, points[0] ?? TWO) ?? TWO)),
    ),

  'rig-and-run': (kit) => {
    const rigging = once(kit, 'stacks the deck, and will vanish before the audit', (message) =>
      rigged(message, (points) => points.toReversed()),
    );
    const { random } = kit;
    return {
      entry(content, message) {
        if (message?.type !== 'disclose' && (message?.type !== 'move' || random.below(12) > 0))
          return rigging.entry?.(content, message);
        kit.kill(kit.seat);
        return [];
      },
    };
  },

  'false-result': (kit) =>
    once(kit, 'announces a false result with a wrong digest', (message) => {
      if (message.type !== 'announce') return undefined;
      const says = kit.random.pick([message.says, { ...message.says, seat: kit.seat }]);
      return [data({ ...message, says, log: '0'.repeat(16) })];
    }),

  'false-dispute': (kit) => {
    const deals = (): number => kit.log().filter((entry) => messageOf(entry)?.type === 'shuffle').length;
    // A player that dies takes its secret with it, so this deal can never be audited.
    const deal = Math.max(deals(), 1);
    const waits = deals() > 0 && kit.seats.length > 2;
    if (waits) kit.kill(kit.victim);
    else kit.speak();
    return once(kit, `disputes deal ${deal}`, () =>
      waits && deals() <= deal ? undefined : [data({ type: 'dispute', deal })],
    );
  },

  'false-claim': (kit) =>
    once(kit, 'lies about its tantos or its flor', (message) => {
      if (message.type !== 'move') return undefined;
      const { type, call, tantos } = message.move;
      if (type === 'tantos') return [data({ ...message, move: { type, tantos: tantos === 33 ? 32 : 33 } })];
      return call === 'flor' ? [data({ ...message, move: { type, call: 'sin flor' } })] : undefined;
    }),
} satisfies Record<string, (kit: Kit) => Trick>;
