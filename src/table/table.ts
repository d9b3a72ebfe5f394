import { decode, encode, Foul, hashText, isUsable, type PublicKeys, type Self } from '../dealing/index.js';
import type { Seat } from '../games/game.js';
import type { View } from '../games/index.js';
import { audit, type Finding, judgeDispute } from './audit.js';
import { openWhisper, plainText, sealWhisper } from './chat.js';
import type { TableEvent } from './events.js';
import { type Message, type MessageOf, messageSchema } from './messages.js';
import { Play } from './play.js';
import { Roster } from './roster.js';
import type { TableSettings } from './settings.js';

export interface TableOptions {
  game: string;
  settings: TableSettings;
  keys: ReadonlyMap<Seat, PublicKeys>;
  /** The seat whose view goes with each event. */
  seat: Seat;
  self: Self | undefined;
  emit(event: TableEvent, view: () => View): void;
}

/** A delivered entry of the ring. */
export type Delivered = { epoch: readonly number[]; from: Seat; seq: number } & (
  | { kind: 'data'; body: unknown }
  | { kind: 'ring'; body: Seat[] }
  | { kind: 'remove'; body: Seat }
);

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
  #ending: Ending | undefined;
  #audit: Generator<void, Finding> | undefined;

  constructor(private readonly options: TableOptions) {
    const { settings, keys, self, game } = options;
    this.digest = hashText(game);
    this.roster = new Roster(settings.seats.map(({ id }) => id));
    this.play = new Play({ settings, keys, self, digest: () => this.digest, emit: (event) => this.#emit(event) });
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
    this.digest = hashText(JSON.stringify([this.digest, entry.epoch, entry.from, entry.seq, entry.kind, entry.body]));
    let counted: Message | undefined;
    if (entry.kind === 'ring') {
      this.roster.relink(entry.body, index);
      this.#emit({ event: 'ring', members: entry.body, epoch: entry.epoch.join('.') });
    } else if (entry.kind === 'remove') {
      if (this.isNeeded(entry.body)) this.convict(new Foul(entry.from, 'removed a node that was still playing'));
      this.roster.remove(entry.body);
    } else {
      const message = messageSchema.safeParse(entry.body).data;
      if (message === undefined) this.convict(new Foul(entry.from, 'sent an entry that means nothing'));
      else if (this.#hear(entry.from, message)) counted = message;
    }
    if (index === 0) this.#checkKeys();
    this.#settle();
    return counted;
  }

  /** Does one bounded piece of the audit. */
  work(): void {
    const piece = this.#audit?.next();
    if (piece?.done) this.#conclude(piece.value);
  }

  /** Stops the game on proof. */
  convict({ node, reason }: Foul): void {
    if (this.result) return;
    this.#audit = undefined;
    this.result = 'cheating';
    this.#emit({ event: 'cheating', seat: node, reason });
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

  #hear(from: Seat, message: Message): boolean {
    const { roster, play } = this;
    switch (message.type) {
      case 'quit':
        if (this.playing && this.isActive(from)) play.leave(from, 'left');
        return true;
      case 'forfeit':
        return this.#forfeit(message);
      case 'dispute':
        if (this.playing) this.#ending = { kind: 'dispute', accuser: from, deal: message.deal };
        return true;
      case 'disclose':
        if (this.owesDisclosure(from)) roster.roots.set(from, decode(message.root));
        return true;
      case 'overdue':
        if (this.owesDisclosure(message.seat) && roster.accuse(from, message.seat)) {
          this.convict(new Foul(message.seat, 'would not disclose its shuffles for the audit'));
        }
        return true;
      case 'chat':
      case 'whisper':
        this.#chat(from, message);
        return true;
      default:
        return this.playing && play.answer(from, message);
    }
  }

  #forfeit({ seat, since }: MessageOf<'forfeit'>): boolean {
    if (!this.roster.forfeit(seat, since)) return false;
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
      if (!isUsable(keys)) this.convict(new Foul(node, 'greeted with an unusable key'));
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
    this.#audit = audit(this.play.deals, this.roster.roots);
    this.work();
  }

  #conclude(finding: Finding): void {
    const ending = this.#ending;
    const { foul, audited, unaudited } = finding;
    this.#audit = undefined;
    if (foul) this.convict(foul);
    else if (ending?.kind === 'foul') this.convict(ending.foul);
    else if (ending?.kind === 'dispute') this.convict(judgeDispute(ending.accuser, ending.deal, finding));
    else if (ending) {
      if (audited + unaudited.length > 0) this.#emit({ event: 'audit', audited, unaudited });
      // Dodging the audit must not win. A seat that a stand-in saw through still shares its team's win.
      const dodged = (seat: Seat): boolean => this.isActive(seat) && this.roster.forfeited.has(seat);
      this.result = 'over';
      this.#emit({ event: 'game_over', winners: ending.winners.filter((seat) => !dodged(seat)), digest: this.digest });
    }
  }

  #emit(event: TableEvent): void {
    this.options.emit(event, this.play.snapshot(this.options.seat));
  }
}
