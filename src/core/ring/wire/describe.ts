import { type Entry, formatEpoch, type NodeId } from './entry.js';
import type { Trace } from './frame-transport.js';
import type { Frame } from './frames.js';

export interface Vocabulary {
  nameOf(node: NodeId): string;
  /** A word or two for a data entry's body. */
  labelOf(body: unknown): string;
}

/** One frame in words. */
export function describeFrame({ direction, resend, frame, datagrams }: Trace, words: Vocabulary): string {
  const { nameOf } = words;
  const way = direction === 'in' ? `<- ${nameOf(frame.from)}` : `-> ${nameOf(frame.to)}`;
  const via = frame.via === null ? '' : ` (via ${nameOf(frame.via)})`;
  const parts = datagrams.length > 1 ? `, in ${datagrams.length} datagrams` : '';
  return `${way}${via}: ${describeBody(frame, words)}${resend ? ', sent again' : ''}${parts}`;
}

function describeBody(frame: Frame, words: Vocabulary): string {
  const { nameOf } = words;
  const ring = `ring ${formatEpoch(frame.epoch)}`;
  switch (frame.kind) {
    case 'token': {
      const { entries, beat } = frame.body;
      const load = entries.map((entry) => describeEntry(entry, words)).join(', ');
      return `token, ${ring} hop ${frame.hop}, ${load ? `carrying ${load}` : beat ? 'empty, on a quick lap' : 'empty'}`;
    }
    case 'ack':
      return `got the token of hop ${frame.hop}`;
    case 'wake':
      return `wake the token: ${nameOf(frame.body.origin)} wants to speak`;
    case 'hello':
      return 'hello, with keys and settings';
    case 'welcome':
      return 'a game has begun; these are its greetings';
    case 'status': {
      const { ask, state, delivered } = frame.body;
      return `${ask ? 'who is there?' : 'here;'} I am ${state}, with ${delivered.count} entries delivered`;
    }
    case 'propose':
      return `I propose ${ring}: ${frame.body.members.map(nameOf).join(', ')}`;
    case 'promise':
      return `I promise ${ring}, and hold ${frame.body.log.count} entries`;
    case 'fetch':
      return `send me the log from entry ${frame.body.from}`;
    case 'log':
      return `${frame.body.entries.length} entries of the log, from entry ${frame.body.after.count}`;
    case 'forgery':
      return `proof that ${nameOf(frame.body.by)} passed on a forged entry`;
  }
}

function describeEntry(entry: Entry, { nameOf, labelOf }: Vocabulary): string {
  switch (entry.kind) {
    case 'data':
      return `${nameOf(entry.from)}'s ${labelOf(entry.body)}`;
    case 'ring':
      return `the new ring (${entry.body.map(nameOf).join(' > ')})`;
    case 'remove':
      return `the removal of ${nameOf(entry.body)}`;
  }
}
