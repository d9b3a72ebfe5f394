/** `--messages` on a running node. */

import type { Writable } from 'node:stream';
import type { Applied, Report, TableSettings, Trace } from '../../core/peer/index.js';
import type { Seat } from '../../core/table/game.js';
import { CATALOG } from '../../games/catalog.js';
import type { StartNode } from '../../hosting/local-nodes.js';
import type { ScreenOptions } from '../../hosting/screens.js';
import type { Observer } from '../../node/index.js';
import { narrate } from '../../ui/words/index.js';
import { languageOf, makeVoice, type Voice } from '../../ui/words/voice.js';
import { Chronicle, type Entry, typeOf } from './chronicle.js';
import { Filter, type MessageOptions, NOTICES } from './filter.js';
import { hopLine } from './hops.js';
import { type Line, lineFormatter } from './line.js';

/** Nodes that start together miss each other for a moment, which is no news. */
const WAITING_NEWS_MS = 3000;

/**
 * A way to start nodes that tell their messages, and what that asks of the screens. The log takes standard output from
 * a bot's narration, but leaves it to a person or a program.
 */
export function withMessages(
  start: StartNode,
  options: MessageOptions & ScreenOptions & { bot?: string | undefined },
): { start: StartNode; quiet?: true; noisy?: true } {
  const { bot, json, web, plain } = options;
  if (json || (bot === undefined && (web === undefined || plain)))
    return { start: logging(start, options, process.stderr), noisy: true };
  return { start: logging(start, options, process.stdout), ...(bot !== undefined && { quiet: true }) };
}

/** Of several seats in one process, the first tells the whole story. */
function logging(start: StartNode, options: MessageOptions, output: Writable): StartNode {
  let first: Seat | undefined;
  return async (node) => {
    first ??= node.seat;
    const part = options.messagesOwn ? 'own' : node.seat === first ? 'all' : 'hops';
    const log = new LiveLog(node.seat, node.settings, options, part, output);
    const running = await start({ ...node, observers: [...(node.observers ?? []), log] });
    const close = (): void => log.close();
    running.outcome.then(close, close);
    return running;
  };
}

class LiveLog implements Observer {
  readonly #voice: Voice;
  readonly #filter: Filter;
  readonly #format: (line: Line) => string;
  #chronicle: Chronicle;
  /** When each of this node's entries that is not delivered yet was sent. */
  readonly #sent = new Map<number, { entry: Entry; at: number }>();
  #waiting: NodeJS.Timeout | undefined;

  constructor(
    private readonly seat: Seat,
    private readonly settings: TableSettings,
    options: MessageOptions,
    private readonly part: 'all' | 'own' | 'hops',
    private readonly output: Writable,
  ) {
    this.#voice = makeVoice(languageOf(options.lang), settings.seats, true);
    this.#filter = new Filter(options, settings);
    this.#format = lineFormatter(settings.seats, this.#voice);
    this.#chronicle = new Chronicle(settings, this.#voice);
  }

  applied(applied: Applied, before: boolean): void {
    const { index, entry } = applied;
    // An old game that cannot go on gives way to a new one in the same node.
    if (entry && index === 0) this.#chronicle = new Chronicle(this.settings, this.#voice);
    const heldAt = Date.now();
    const sent = this.#sent.get(index);
    this.#sent.delete(index);
    const lapMs = entry && sent && isSame(sent.entry, entry) ? Math.max(heldAt - sent.at, 0) : undefined;
    // A line bears the time at which it is told, so that those of several processes stay in order.
    const lines = this.#chronicle.follow(applied, { seenAt: heldAt, heldAt, lapMs });
    const followed = entry && this.#filter.wantsHops && this.#filter.follows(index, entry.from, typeOf(entry));
    if (before) return;
    if (followed && lapMs !== undefined) {
      const { seat } = this;
      this.#tell(hopLine({ at: heldAt, number: index, sender: seat, type: typeOf(entry), seat }, this.#voice));
    }
    for (const line of lines) this.#tell(line);
  }

  trace({ direction, resend, frame }: Trace): void {
    if (frame.kind !== 'token' || direction !== 'out') return;
    const { seat } = this;
    const at = Date.now();
    for (const [offset, entry] of frame.body.entries.entries()) {
      const number = frame.body.after.count + offset;
      const known = this.#sent.get(number);
      if (entry.from === seat && !(known && isSame(known.entry, entry))) this.#sent.set(number, { entry, at });
      if (!this.#filter.wantsHops) continue;
      const hop = { at, number, sender: entry.from, type: typeOf(entry), seat, to: frame.to, via: frame.via };
      if (this.#filter.follows(number, hop.sender, hop.type))
        this.#tell(hopLine({ ...hop, again: resend }, this.#voice));
    }
  }

  report({ event }: Report): void {
    if (event.event === 'waiting' || event.event === 'start') clearTimeout(this.#waiting);
    const resumed = event.event === 'start' && event.resumed;
    const text = (resumed || NOTICES.includes(event.event)) && narrate(CATALOG, event, undefined, this.#voice);
    if (!text) return;
    const { seat } = this;
    // Every member hears of an absence, so one speaks for all.
    const shared = event.event === 'absent' || event.event === 'returned';
    const teller = shared ? (this.#chronicle.members[0] ?? seat) : seat;
    const tell = (): void => this.#tell({ kind: 'notice', at: Date.now(), seat, teller, type: event.event, text });
    if (event.event === 'waiting') this.#waiting = setTimeout(tell, WAITING_NEWS_MS).unref();
    else tell();
  }

  close(): void {
    clearTimeout(this.#waiting);
  }

  #tell(line: Line): void {
    const mine = this.part === 'hops' ? line.kind === 'hop' : this.part === 'all' || line.teller === this.seat;
    if (mine && this.#filter.shows(line)) this.output.write(`${this.#format(line)}\n`);
  }
}

/** A relink may put another entry at the same index. */
function isSame(a: Entry, b: Entry): boolean {
  return a.from === b.from && a.seq === b.seq && a.epoch.join() === b.epoch.join();
}
