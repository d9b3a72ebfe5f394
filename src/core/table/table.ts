import { decode, encode, Foul, hashText, isUsable, type PublicKeys, type Self } from '../dealing/index.js';
import { stated } from '../reasons.js';
import { audit, type Finding, judgeDispute, undisclosed } from './audit.js';
import { openWhisper, plainText, sealWhisper } from './chat.js';
import type { TableEvent } from './events.js';
import type { Game, Seat, SeatView } from './game.js';
import { type Message, type MessageOf, messageSchema } from './messages.js';
import { Play } from './play.js';
import { Roster } from './roster.js';
import type { TableSettings } from './settings.js';

export interface TableOptions {
  game: Game;
  gameId: string;
  settings: TableSettings;
  keys: ReadonlyMap<Seat, PublicKeys>;
  /** The dealing is `fair`, and no node is of the first release. */
  guarded: boolean;
  /** The seat whose view goes with each event. */
  seat: Seat;
  self: Self | undefined;
  emit(event: TableEvent, view: () => SeatView): void;
  onApplied?: ((applied: Applied) => void) | undefined;
}

/** One step of the table, for whoever follows the log itself. */
export interface Applied {
  index: number;
  /** Undefined for what follows later from the entry at `index`, such as the audit's verdict. */
  entry: Delivered | undefined;
  /** The entry's message, unless it was stale. */
  counted: Message | undefined;
  /** Those that every node hears: no hand, and no whisper. */
  events: TableEvent[];
  view(): SeatView;
}

/** A delivered entry of the ring. */
export type Delivered = { epoch: readonly number[]; from: Seat; seq: number } & (
  | { kind: 'data'; body: unknown }
  | { kind: 'ring'; body: Seat[] }
  | { kind: 'remove'; body: Seat }
);

/** Of entries that move no game on, from one node. All the chat that a node lets its player send is less. */
const MAX_IDLE_BYTES = 6_000_000;
/** What a journal adds to an entry's body. */
const ENTRY_OVERHEAD_BYTES = 300;

/** Why play stopped. The audit then has the last word. */
type Ending =
  | { kind: 'over'; winners: readonly Seat[] }
  | { kind: 'foul'; foul: Foul }
  | { kind: 'dispute'; accuser: Seat; deal: number };

/** The state that every node derives from the log: the game, who is still in it, and how it ended. */
export class Table {
  readonly play: Play;
  readonly roster: Roster;
  /** How many entries have been applied. */
  applied = 0;
  digest: string;
  result: 'over' | 'cheating' | undefined;
  readonly #idleBytes = new Map<Seat, number>();
  #ending: Ending | undefined;
  #audit: Generator<void, Finding> | undefined;
  /** While an entry is being applied: its public events. */
  #caused: TableEvent[] | undefined;

  constructor(private readonly options: TableOptions) {
    const { settings, keys, self, game, gameId } = options;
    this.digest = hashText(gameId);
    this.roster = new Roster(
      settings.seats.map(({ id }) => id),
      options.guarded,
    );
    this.play = new Play({ game, settings, keys, self, digest: () => this.digest, emit: (event) => this.#emit(event) });
  }

  get playing(): boolean {
    return this.#ending === undefined && this.result === undefined;
  }

  /** The audit is running: call `work` until it is not, and apply nothing meanwhile. */
  get busy(): boolean {
    return this.#audit !== undefined;
  }

  /** Applies the next entry. Returns its message if that counted, rather than being stale. */
  apply(entry: Delivered): Message | undefined {
    const index = this.applied++;
    const events: TableEvent[] = [];
    this.#caused = events;
    this.digest = hashText(JSON.stringify([this.digest, entry.epoch, entry.from, entry.seq, entry.kind, entry.body]));
    let counted: Message | undefined;
    if (entry.kind === 'ring') this.#relink(entry, index);
    else if (entry.kind === 'remove') {
      if (!this.roster.couldRemove(entry.body) || this.isNeeded(entry.body))
        this.convict(new Foul(entry.from, { code: 'false_removal' }));
      this.roster.remove(entry.body);
    } else {
      const message = messageSchema.safeParse(entry.body).data;
      if (message === undefined) this.convict(new Foul(entry.from, { code: 'meaningless_entry' }));
      else if (this.#hear(entry.from, message)) counted = message;
      if (!(counted && 'step' in counted)) this.#meter(entry.from, entry.body);
    }
    if (index === 0) this.#checkKeys();
    this.#settle();
    this.#caused = undefined;
    this.options.onApplied?.({ index, entry, counted, events, view: this.play.snapshot(this.options.seat) });
    return counted;
  }

  /** Does one bounded piece of the audit. */
  work(): void {
    const piece = this.#audit?.next();
    if (piece?.done) this.#conclude(piece.value);
  }

  /** Stops the game on proof. */
  convict({ node, reason, suspects }: Foul): void {
    if (this.result) return;
    this.#audit = undefined;
    this.result = 'cheating';
    this.#emit({
      event: 'cheating',
      seat: node,
      ...(suspects.length > 0 && { suspects: [...suspects] }),
      ...stated(reason),
    });
  }

  isActive(node: Seat): boolean {
    return this.play.playedBy(node) === node;
  }

  /** A secret is due once it hides nothing that matters: its owner is out, or play has stopped. */
  owesDisclosure(node: Seat): boolean {
    const { roots, forfeited } = this.roster;
    if ((this.playing && this.isActive(node)) || roots.has(node) || forfeited.has(node)) return false;
    return this.play.deals.some((deal) => deal.audit !== undefined && deal.order.nodes.includes(node));
  }

  /** The game still waits, or will wait, for this node. */
  isNeeded(node: Seat): boolean {
    if (!this.roster.nodes.includes(node) || this.roster.forfeited.has(node)) return false;
    return this.isActive(node) || this.owesDisclosure(node);
  }

  /** Whether this node owes an entry that takes no player and no clock. */
  get owes(): boolean {
    const { self } = this.options;
    if (self === undefined || this.result) return false;
    return this.owesDisclosure(self.node) || (this.playing && (this.play.owes || this.play.deal?.spoiled === true));
  }

  /** That entry. It can be costly, so ask only when it can be sent. */
  owed(): Message | undefined {
    const { self } = this.options;
    const { deal } = this.play;
    if (self === undefined || !this.owes) return undefined;
    if (this.owesDisclosure(self.node)) return { type: 'disclose', root: encode(self.root) };
    return (deal?.spoiled ? undefined : this.play.owed()) ?? { type: 'dispute', deal: deal?.order.number ?? 1 };
  }

  whisperMessage(text: string, to: Seat): Message | undefined {
    const { self, keys } = this.options;
    const reader = keys.get(to);
    const sealed = self && reader && sealWhisper(text, self.keyring, reader, this.digest);
    return sealed === undefined ? undefined : { type: 'whisper', to, sealed };
  }

  #relink({ epoch, from, body: members }: Delivered & { kind: 'ring' }, index: number): void {
    if (!this.roster.couldForm(members, epoch, from)) {
      this.convict(new Foul(from, { code: 'false_ring' }));
      return;
    }
    this.roster.relink(members, epoch, index);
    this.#emit({ event: 'ring', members, epoch: epoch.join('.') });
  }

  /** Nobody may fill the others' journals. */
  #meter(from: Seat, body: unknown): void {
    const bytes = (this.#idleBytes.get(from) ?? 0) + Buffer.byteLength(JSON.stringify(body)) + ENTRY_OVERHEAD_BYTES;
    this.#idleBytes.set(from, bytes);
    if (this.options.guarded && bytes > MAX_IDLE_BYTES) this.convict(new Foul(from, { code: 'flooding' }));
  }

  #hear(from: Seat, message: Message): boolean {
    const { roster, play } = this;
    switch (message.type) {
      case 'quit':
        if (this.playing && this.isActive(from)) play.leave(from, 'left');
        return true;
      case 'forfeit':
        return this.#forfeit(from, message);
      case 'dispute':
        if (!play.mayDispute(from, message.deal))
          this.convict(new Foul(from, { code: 'idle_dispute', deal: message.deal }));
        else if (this.playing) this.#ending = { kind: 'dispute', accuser: from, deal: message.deal };
        return true;
      case 'disclose':
        if (this.owesDisclosure(from)) roster.roots.set(from, decode(message.root));
        return true;
      case 'overdue': {
        const suspects = this.owesDisclosure(message.seat) ? roster.accuse(from, message.seat) : undefined;
        if (suspects)
          this.convict(Foul.among(suspects, { code: suspects.length > 1 ? 'word_against_word' : 'no_disclosure' }));
        return true;
      }
      case 'chat':
      case 'whisper':
        this.#chat(from, message);
        return true;
      default:
        return this.playing && play.answer(from, message);
    }
  }

  #forfeit(from: Seat, { seat, since }: MessageOf<'forfeit'>): boolean {
    if (!this.roster.forfeit(from, seat, since)) return false;
    if (!this.isActive(seat)) return true;
    if (this.playing) this.play.leave(seat, 'absent');
    else this.#emit({ event: 'eliminated', seat, reason: 'absent' });
    return true;
  }

  #chat(seat: Seat, message: MessageOf<'chat' | 'whisper'>): void {
    const { self } = this.options;
    const { to } = message;
    if (to !== null && !this.roster.nodes.includes(to)) return;
    const said =
      message.type === 'chat' ? message.text : to === self?.node && openWhisper(message.sealed, self.keyring);
    if (said) this.#emit({ event: 'chat', seat, to, text: plainText(said), private: message.type === 'whisper' });
  }

  /** An honest dealer could seal nothing to such a key, and would look like the cheat. */
  #checkKeys(): void {
    for (const [node, keys] of this.options.keys) {
      if (!isUsable(keys)) this.convict(new Foul(node, { code: 'unusable_key' }));
    }
  }

  #settle(): void {
    const { wait } = this.play;
    if (this.result) return;
    if (wait.kind === 'foul' && wait.foul.node !== null) {
      this.convict(wait.foul);
      return;
    }
    if (wait.kind === 'over' || wait.kind === 'foul') this.#ending ??= wait;
    if (this.#ending === undefined || this.roster.nodes.some((node) => this.owesDisclosure(node))) return;
    this.#audit = audit(this.play.deals, this.play.claims, this.roster.roots);
    this.work();
  }

  #conclude({ foul, audited, unaudited }: Finding): void {
    const ending = this.#ending;
    const { play, roster } = this;
    this.#audit = undefined;
    if (foul) this.convict(foul);
    else if (ending?.kind === 'foul')
      this.convict(Foul.among(undisclosed(play.deal, roster.roots), ending.foul.reason));
    else if (ending?.kind === 'dispute') {
      const deal = play.deals.find(({ order }) => order.number === ending.deal);
      this.convict(judgeDispute(ending.accuser, ending.deal, deal, roster.roots));
    } else if (ending) {
      if (audited + unaudited.length > 0) this.#emit({ event: 'audit', audited, unaudited });
      this.result = 'over';
      this.#emit({
        event: 'game_over',
        winners: ending.winners.filter((seat) => !this.#dodged(seat)),
        digest: this.digest,
      });
    }
  }

  /** Dodging the audit must not win. The first release still lets a seat that a stand-in saw through share its team's win. */
  #dodged(seat: Seat): boolean {
    const { play, roster, options } = this;
    const unaudited = options.guarded && play.deals.some((deal) => undisclosed(deal, roster.roots).includes(seat));
    return roster.forfeited.has(seat) && (this.isActive(seat) || unaudited);
  }

  #emit(event: TableEvent): void {
    const view = this.play.snapshot(this.options.seat);
    this.options.emit(event, view);
    if (event.event === 'hand' || (event.event === 'chat' && event.private)) return;
    if (this.#caused) this.#caused.push(event);
    else
      this.options.onApplied?.({
        index: this.applied - 1,
        entry: undefined,
        counted: undefined,
        events: [event],
        view,
      });
  }
}
