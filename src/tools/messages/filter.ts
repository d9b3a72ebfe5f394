/** Which lines the flags of `--messages` ask for. */

import { ROUND_TYPES } from '../../core/dealing/index.js';
import type { TableSettings } from '../../core/peer/index.js';
import type { Seat } from '../../core/table/game.js';
import { CATALOG } from '../../games/catalog.js';
import { UsageError } from '../../hosting/process/failure.js';
import { findSeat } from '../../node/config/index.js';
import { isFolded } from './chronicle.js';
import type { Line } from './line.js';

export interface MessageOptions {
  messages?: boolean | undefined;
  /** Only this node's part of the story. */
  messagesOwn?: boolean | undefined;
  messagesType?: string[] | undefined;
  messagesSeat?: string[] | undefined;
  /** A message's number, a type for the first of that type, or empty for every message that is shown. */
  messagesHops?: string | undefined;
  lang?: string | undefined;
}

/** The events that a node tells of itself. */
export const NOTICES = [
  'waiting',
  'disagreement',
  'weakened',
  'relinking',
  'absent',
  'returned',
  'stalled',
  'delayed',
  'detour',
  'sitting_out',
  'forked',
  'watching',
  'withdrawn',
];

/** In every game. A game adds its own events, after which it names its moves and announcements. */
const COMMON_TYPES = [
  ...ROUND_TYPES,
  ...NOTICES,
  ...['ring', 'remove', 'baton', 'hop', 'end_shuffle', 'move', 'ack_play', 'chat', 'whisper', 'quit', 'forfeit'],
  ...['disclose', 'dispute', 'overdue', 'eliminated', 'audit', 'cheating', 'game_over', 'start'],
];

export class Filter {
  readonly #types: string[];
  readonly #seats: Seat[];
  /** A type becomes the number of the first message that has it. */
  #followed: string | number | undefined;

  /** Throws a `UsageError` for a type or a seat that this table does not have. */
  constructor({ messagesType, messagesSeat, messagesHops: hops }: MessageOptions, settings: TableSettings) {
    this.#types = items(messagesType).map((type) => knownType('--messages-type', type, settings.game));
    this.#seats = items(messagesSeat).map((seat) => findSeat({ players: settings.seats }, seat, '--messages-seat'));
    if (this.#types.includes('hop') && hops === undefined) {
      throw new UsageError({
        en: '--messages-type hop: say which message to follow, as with --messages-hops play.',
        pt: '--messages-type hop: diga qual mensagem seguir, como em --messages-hops play.',
      });
    }
    const number = /^#?(\d{1,9})$/.exec(hops ?? '')?.[1];
    this.#followed = number === undefined ? hops && knownType('--messages-hops', hops, settings.game) : Number(number);
  }

  get wantsHops(): boolean {
    return this.#followed !== undefined;
  }

  shows({ kind, seat, type }: Pick<Line, 'kind' | 'seat' | 'type'>): boolean {
    if (kind === 'hop') return true;
    if (this.#seats.length > 0 && !this.#seats.includes(seat)) return false;
    return this.#types.length > 0 ? this.#types.includes(type) : kind !== 'step';
  }

  /** Whether this message is shown hop by hop. Ask in the order of the log. */
  follows(number: number, seat: Seat, type: string): boolean {
    if (this.#followed === '') return this.shows({ kind: isFolded(type) ? 'step' : 'message', seat, type });
    if (this.#followed === type && (this.#seats.length === 0 || this.#seats.includes(seat))) this.#followed = number;
    return this.#followed === number;
  }
}

function items(lists: readonly string[] = []): string[] {
  return lists.flatMap((list) => list.split(',').map((item) => item.trim())).filter(Boolean);
}

function knownType(flag: string, given: string, game: string): string {
  const manifest = CATALOG.find(({ games }) => games.some(({ name }) => name === game));
  const types = [...new Set([...Object.keys(manifest?.events ?? {}), ...COMMON_TYPES])];
  const type = given.toLowerCase().replaceAll('-', '_');
  if (types.includes(type)) return type;
  const [wrong, known] = [JSON.stringify(given.slice(0, 60)), types.sort().join(', ')];
  throw new UsageError({
    en: `${flag}: ${game} has no message of the type ${wrong}. It has ${known}.`,
    pt: `${flag}: ${game} não tem mensagem do tipo ${wrong}. Os tipos são ${known}.`,
  });
}
