import type { PeerEvent, Report, SeatControls, TurnEvent } from '../../core/peer/events.js';
import type { TimedReport } from '../../core/peer/player.js';
import { explain, type Reason } from '../../core/reasons.js';
import type { Act, Seat, SeatView } from '../../core/table/game.js';
import type { Choice, GameWords, Prompt, Summary, Wording } from '../words/game-words.js';
import { entryFor, isInPlainSight, narrate } from '../words/index.js';
import { LABELS, notSent, stillUnsent } from '../words/labels.js';
import { isAdvice, isSignal, readWhisper } from '../words/signals.js';
import { inert, type Language, makeVoice, type NamedSeat, type Voice } from '../words/voice.js';
import { NODE_NEWS, RingHealth } from './health.js';
import { isTableNews, NEWS_HOLD_MS, type Notice, Notices, noticesOf, summaryMs } from './notices.js';
import { Pacer } from './pacer.js';
import { Unsent } from './unsent.js';

const MOST_LINES = 300;
/** With this many events waiting, bots are playing on faster than a watcher can follow. */
const WORTH_SKIPPING = 20;
/** A watcher has no turns of its own to slow the game down, so each move is held at least this long. */
const WATCHED_MOVE_MS = 600;
/** The timer that ends a turn is not this feed's, and may be this much ahead of it. */
const TIMER_SLACK_MS = 100;

export interface Line {
  readonly text: string;
  readonly event: PeerEvent['event'];
  /** `table`: every seat is told it, in the same order. `seat`: a secret. `node`: this node's own news. */
  readonly scope: 'table' | 'seat' | 'node';
}

export interface FeedOptions {
  catalog: readonly Wording[];
  language: Language;
  /** The names, for the time before the game tells them. */
  seats?: readonly NamedSeat[] | undefined;
  /** For a drawn table: events are held long enough to read, and cards are written briefly. */
  drawn: boolean;
  onLine?(line: Line): void;
  onSummary?(summary: Summary): void;
  /** A move that was no choice has been made without asking. */
  onForced?(prompt: Prompt): void;
  onChange(): void;
}

/** One seat's game as a screen shows it. It may run behind the node, and offers a turn only once it has caught up. */
export class SeatFeed {
  voice: Voice;
  view: SeatView | undefined;
  turn: (TurnEvent & { prompt: Prompt }) | undefined;
  /** What a bot would choose on the open question, once the player has asked. */
  hinted: Choice | undefined;
  /** How the last hand went. The game is held on it, and it stays until the next is dealt: after the last, for good. */
  summary: Summary | undefined;
  /** The sentence that ended the game. */
  ending: string | undefined;
  /** It was ended by cheating, and has no winner. */
  voided = false;
  /** The sentence that says so, if the player quit and the ring could not be told. */
  withdrawn: string | undefined;
  /** The last finished trick is still on the table. */
  lingering = false;
  readonly lines: Line[] = [];
  /** What seats have called since the last card. */
  readonly calls = new Map<Seat, string>();
  /** Each partner's latest signal in this hand. It is a secret. */
  readonly signals = new Map<Seat, string>();
  /** Each partner's word on the open question. */
  readonly advice = new Map<Seat, string>();
  readonly health = new RingHealth();
  readonly #pacer: Pacer;
  readonly #notices = new Notices();
  readonly #unsent = new Unsent();
  /** When each open turn runs out. Its time runs even while it waits behind held events. */
  readonly #deadlines = new Map<number, number>();
  #latest: PeerEvent['event'] | undefined;

  constructor(
    readonly controls: SeatControls,
    private readonly options: FeedOptions,
  ) {
    this.voice = makeVoice(options.language, options.seats ?? [], options.drawn);
    this.#pacer = new Pacer(options.drawn ? 'player' : 'none', {
      show: (report) => this.#show(report),
      dueAt: () => Math.min(...this.#deadlines.values()),
      changed: () => options.onChange(),
    });
  }

  /** The view on show, in words. */
  get words(): GameWords | undefined {
    return this.view && entryFor(this.options.catalog, this.view).words(this.view, this.voice);
  }

  /** The view on show may hold what only this seat should see. */
  get hasSecrets(): boolean {
    return this.view !== undefined && !isInPlainSight(this.options.catalog, this.view.game);
  }

  /** The table as lines that read well aloud. `covered`: with no secret in them. */
  tableText(covered: boolean, view = this.view): string[] {
    if (!view) return [];
    const wording = entryFor(this.options.catalog, view);
    return [`${wording.words(view, this.voice).facts.join(', ')}.`, ...wording.text(view, this.voice, covered)];
  }

  /** An event is being held, and later ones may wait behind it. */
  get holding(): boolean {
    return this.#pacer.holding;
  }

  /** The game has ended, whether or not that is shown yet. */
  get over(): boolean {
    return this.ending !== undefined || this.#pacer.waiting.some(({ event }) => isEnding(event));
  }

  /** How long the turn on show will wait, if there is a limit. */
  get msLeft(): number | undefined {
    const deadline = this.turn && this.#deadlines.get(this.turn.turn);
    return deadline === undefined ? undefined : deadline - performance.now();
  }

  /** The most pressing first: troubles, how things stand, the news from the oldest, and a reply. */
  get notices(): Notice[] {
    const now = performance.now();
    const unsent = this.#unsent.overdue(now).map((text) => stillUnsent(this.#quoted(text), this.voice));
    return [
      ...noticesOf(this.health.gathering ? 'status' : 'trouble', this.troubles()),
      ...noticesOf('status', unsent),
      ...this.#notices.at(now),
    ];
  }

  /** The sentence that says why, if this seat plays no more and only watches. */
  get watching(): string | undefined {
    return this.#notices.watching;
  }

  /** What to say once the player has quit, and the others were told. */
  get farewell(): string {
    return this.voice.t(this.voice.neutral ? LABELS.stoppedWatching : LABELS.left);
  }

  /** Something counts down or will go away by itself, and nothing will say when: paint again in a moment. */
  get ticking(): boolean {
    return this.#unsent.any || this.msLeft !== undefined || this.notices.some(({ kind }) => kind !== 'status');
  }

  /** The game has run on ahead of what is shown, and will ask this seat nothing more. */
  get maySkipToResult(): boolean {
    if (this.ending !== undefined) return false;
    const { waiting } = this.#pacer;
    // A player who is about to go out is first shown why.
    if (waiting.slice(0, WORTH_SKIPPING).some(isViewerOut)) return false;
    const farAhead = waiting.length >= WORTH_SKIPPING;
    return this.watching === undefined ? this.over && farAhead : this.over || farAhead;
  }

  /** One that is `past` happened before this screen was opened: it is shown at once, and is no news. */
  hear(report: TimedReport & { readonly past?: true | undefined }): void {
    const { event } = report;
    this.health.hear(event, performance.now());
    if (event.event === 'turn' && report.dueAt !== undefined) this.#deadlines.set(event.turn, report.dueAt);
    if (event.event === 'chat' && isAboutViewer(report)) this.#unsent.delivered(event.private);
    if (isViewerOut(report) && this.options.drawn) this.#pacer.pace = 'watcher';
    if (event.event === 'turn_over') this.#withdraw(event.turn);
    else if (event.event === 'withdrawn') this.withdrawn = this.#tell(event, undefined);
    else if (NODE_NEWS.includes(event.event) || (event.event === 'chat' && !event.private))
      this.#tell(event, undefined);
    else this.#pacer.add(report);
    if (isEnding(event) || event.event === 'withdrawn') this.giveUpUnsent();
    this.#pacer.drain();
    if (!report.past) return;
    this.flush();
    this.#notices.clearPassing();
  }

  /** Ends the present hold. */
  skip(): void {
    this.#pacer.skip();
  }

  /** Holds nothing more in this game. */
  skipToResult(): void {
    this.#pacer.pace = 'none';
    this.skip();
    this.#notices.clearPassing();
  }

  /** Shows all that waits, and leaves no timer. */
  flush(): void {
    while (this.holding) this.skip();
  }

  /** Answers the turn numbered `turn`, if that is the one on show. */
  answer(turn: number, move: Act): void {
    if (this.turn?.turn !== turn) return;
    this.#closeTurn();
    this.#notices.playerMoved();
    if (!this.#move(turn, move)) this.note(this.voice.t(LABELS.overtaken));
    this.options.onChange();
  }

  /** Answers what the player just did, such as with why a move is refused. Undefined takes the last reply away. */
  reply(text: string | undefined): void {
    this.#notices.reply(text, performance.now());
    this.options.onChange();
  }

  /** To everybody, or in secret to the seat's partners. Returns why it was not sent. */
  say(text: string, audience: 'all' | 'partners'): string | undefined {
    const { t } = this.voice;
    const partners = this.words?.partners ?? [];
    if (audience === 'partners' && partners.length === 0) return t(LABELS.noPartner);
    for (const to of audience === 'all' ? [undefined] : partners) {
      this.#unsent.add(text, to !== undefined, performance.now());
      const refusal = to === undefined ? this.controls.say(text) : this.controls.whisper(text, to);
      if (refusal) return this.refusal(refusal);
    }
    return undefined;
  }

  /** The node would not take the last thing that it was given. Returns that in words. */
  refusal(reason: Reason): string {
    this.#unsent.dropLast();
    return `${this.voice.t(LABELS.notSent)}: ${this.voice.t(explain(reason))}`;
  }

  /** The game or its node has ended: tells the player of each message that never got round the ring. */
  giveUpUnsent(): void {
    for (const text of this.#unsent.dropAll()) this.note(notSent(this.#quoted(text), this.voice));
  }

  /** What is wrong with the ring, with the time that is left. */
  troubles(): string[] {
    return this.health
      .troubles(performance.now())
      .flatMap((event) => narrate(this.options.catalog, event, undefined, this.voice) ?? []);
  }

  /** Returns how long it is held. */
  #show(report: Report): number {
    const { event } = report;
    const view = event.event === 'turn' ? event.view : report.view();
    if (event.event === 'start') {
      this.voice = makeVoice(this.options.language, event.settings.seats, this.options.drawn);
      this.#closeTurn();
    }
    if (event.event === 'watching' && event.reason === 'stranger') this.voice = { ...this.voice, neutral: true };
    const wording = view && entryFor(this.options.catalog, view);
    const style = wording?.events[event.event];
    const before = this.view;
    const follows = this.#latest !== undefined && this.#latest === style?.keepsViewOf;
    // Those who go out are told while the summary of their last hand is still up.
    const keepsTable = follows || (this.summary !== undefined && event.event === 'eliminated');
    if (!(keepsTable && this.options.drawn)) this.view = view ?? this.view;
    this.#latest = event.event;
    this.#followFate(report, this.#tell(event, view, style?.news));
    if (event.event === 'turn') this.#offer(event);
    if (event.event === 'chat' && event.private && !isAboutViewer(report)) this.#hearWhisper(event.seat, event.text);
    if (event.event === 'shuffle') this.signals.clear();
    if (style?.trick || event.event === 'shuffle') {
      this.lingering = style?.trick === 'ends';
      this.calls.clear();
    }
    const call = style && wording?.exclaim?.(event, this.voice);
    if (call) this.calls.set(call.seat, call.says);
    const summary = view && style && wording?.summarize?.(event, this.voice, view, before ?? view);
    if (summary) {
      this.summary = summary;
      this.calls.clear();
      this.options.onSummary?.(summary);
      return summaryMs(summary);
    }
    const holdMs = style?.holdMs ?? (style?.news || isTableNews(event) ? NEWS_HOLD_MS : 0);
    return holdMs > 0 && this.watching ? Math.max(holdMs, WATCHED_MOVE_MS) : holdMs;
  }

  /** What becomes of the hand, of this seat and of the game. */
  #followFate(report: Report, text: string | undefined): void {
    const { event } = report;
    const out = isViewerOut(report);
    if (event.event === 'shuffle' || event.event === 'turn') this.summary = undefined;
    if (out) this.#notices.watching ??= this.voice.t(LABELS.out);
    if (isEnding(event)) this.ending = text;
    if (event.event === 'cheating') this.voided = true;
    if (isEnding(event) || out || event.event === 'watching') this.#closeTurn();
  }

  #hearWhisper(seat: Seat, text: string): void {
    const said = this.#quoted(text);
    if (isSignal(text)) this.signals.set(seat, said);
    else if (isAdvice(text) && this.turn) this.advice.set(seat, `${this.voice.name(seat)}: “${said}”`);
  }

  #offer(event: TurnEvent): void {
    const prompt = entryFor(this.options.catalog, event.view).words(event.view, this.voice).prompt(event.moves);
    if (prompt.forced && this.#move(event.turn, prompt.forced)) {
      this.options.onForced?.(prompt);
      return;
    }
    this.#closeTurn();
    this.turn = { ...event, prompt };
  }

  #move(turn: number, move: Act): boolean {
    this.#deadlines.delete(turn);
    return this.controls.move(turn, move) === undefined;
  }

  #withdraw(turn: number): void {
    const timedOut = performance.now() > (this.#deadlines.get(turn) ?? Infinity) - TIMER_SLACK_MS;
    this.#deadlines.delete(turn);
    this.#pacer.drop(({ event }) => event.event === 'turn' && event.turn === turn);
    const shown = this.turn?.turn === turn;
    if (shown) this.#closeTurn();
    if (timedOut) this.note(this.voice.t(LABELS.timedOut));
    else if (shown && !this.options.drawn) this.note(this.voice.t(LABELS.overtaken));
  }

  #closeTurn(): void {
    this.turn = undefined;
    this.advice.clear();
    if (this.hinted) this.#notices.reply(undefined, performance.now());
    this.hinted = undefined;
  }

  #quoted(text: string): string {
    return inert(readWhisper(text, this.voice));
  }

  /** News that no event tells. */
  note(text: string): void {
    this.#notices.announce(text, performance.now());
    this.#add({ text, event: 'turn_over', scope: 'node' });
  }

  #tell(event: PeerEvent, view: SeatView | undefined, gameNews = false): string | undefined {
    const text = narrate(this.options.catalog, event, view, this.voice);
    const secret = event.event === 'hand' || (event.event === 'chat' && event.private);
    const own = NODE_NEWS.includes(event.event) || event.event === 'watching' || event.event === 'withdrawn';
    this.#notices.shown(event, text, gameNews, performance.now());
    if (text !== undefined) this.#add({ text, event: event.event, scope: secret ? 'seat' : own ? 'node' : 'table' });
    return text;
  }

  #add(line: Line): void {
    this.lines.push(line);
    if (this.lines.length > MOST_LINES) this.lines.shift();
    this.options.onLine?.(line);
  }
}

function isAboutViewer(report: Report): boolean {
  return 'seat' in report.event && report.event.seat === report.view()?.seat;
}

function isViewerOut(report: Report): boolean {
  return report.event.event === 'eliminated' && isAboutViewer(report);
}

function isEnding({ event }: PeerEvent): boolean {
  return event === 'game_over' || event === 'cheating';
}
