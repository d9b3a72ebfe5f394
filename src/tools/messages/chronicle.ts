import { attempt } from '../../core/attempt.js';
import { ROUND_TYPES } from '../../core/dealing/index.js';
import type { Applied, TableSettings } from '../../core/peer/index.js';
import type { Card, Seat, SeatView } from '../../core/table/game.js';
import { labelOf, type Message, type TableEvent } from '../../core/table/index.js';
import { messageSchema } from '../../core/table/messages.js';
import { CATALOG } from '../../games/catalog.js';
import type { CardWords, GameWords } from '../../ui/words/game-words.js';
import { entryFor, narrate } from '../../ui/words/index.js';
import type { Voice } from '../../ui/words/voice.js';
import { type Line, ringText } from './line.js';
import { valuesText } from './values.js';

export type Entry = NonNullable<Applied['entry']>;

/** What is known of an entry's times, in Unix milliseconds. */
export interface Times {
  /** When it was first seen, and when every node was known to hold it. */
  seenAt?: number | undefined;
  heldAt?: number | undefined;
  /** From its sender round to its sender. */
  lapMs?: number | undefined;
}

/** An entry's protocol name. */
export const typeOf = (entry: Entry): string => (entry.kind === 'data' ? labelOf(entry.body) : entry.kind);

/** Whether entries of this type are steps of a deal, an opening or a draw. The `shuffle` stands for its deal. */
export const isFolded = (type: string): boolean => type !== 'shuffle' && ROUND_TYPES.some((round) => round === type);

/** The table's own events, which read better as sentences than as fields. */
const NARRATED = new Set(['eliminated', 'audit', 'cheating', 'game_over']);

const hasCards = (words: GameWords): words is CardWords => 'face' in words;

/**
 * Turns each step of a table into lines. It is told only what every node hears, and never prints an entry's keys,
 * secrets or sealed text, so no line shows a hidden card.
 */
export class Chronicle {
  /** The latest ring. */
  members: readonly Seat[] = [];
  /** Counts the deals, void ones too, as the audit does. */
  hand = 0;
  #dealer: Seat;
  #batonToldAt: Seat | undefined;
  #dealSteps = 0;
  #lastSender: Seat;
  /** A play whose card takes other nodes' keys to open. */
  #unopened: { line: Line; move: object; ack: Line } | undefined;

  constructor(
    private readonly settings: TableSettings,
    private readonly voice: Voice,
  ) {
    this.#dealer = settings.dealer;
    this.#lastSender = settings.dealer;
  }

  follow({ index, entry, counted, events, view: viewNow }: Applied, times: Times): Line[] {
    const view = viewNow();
    const seat = entry?.from ?? this.#lastSender;
    const stamp = { at: times.heldAt, seat, teller: seat };
    const lines: Line[] = [];
    const untold = [...events];
    const placeOf = (type: string): number => untold.findIndex(({ event }) => event === type);
    /** The event that only repeats a message, with what the table adds to it. */
    const echo = (type: string): object => {
      const at = placeOf(type);
      return at < 0 ? {} : (untold.splice(at, 1)[0] ?? {});
    };
    if (entry) {
      const type = typeOf(entry);
      const kind = isFolded(type) ? 'step' : 'message';
      const line: Line = { ...stamp, kind, at: times.seenAt, number: index, type, text: '' };
      const isGameStep = counted !== undefined && 'step' in counted;
      if (isGameStep) lines.push(...this.#baton(line));
      const opensPlay = type === 'open' && placeOf('play') >= 0;
      if (type !== 'open' || opensPlay) lines.push(...this.#release(opensPlay ? echo('play') : {}, view));
      const fields = echo(type);
      line.text = this.#describe(entry, counted, fields, view);
      if (counted?.type === 'move' && type === 'play') {
        const ack: Line = { ...stamp, kind: 'remark', number: index, type: 'ack_play', text: this.#ack(times) };
        this.#unopened = { line, move: moveFields(counted, seat), ack };
        if ('card' in fields) lines.push(...this.#release(fields, view));
      } else lines.push(line);
    }
    // Every node has a part in turning up a card, but it is the dealer's doing.
    const author = entry && isFolded(typeOf(entry)) ? this.#dealer : seat;
    for (const event of untold)
      lines.push({ ...stamp, kind: 'remark', teller: author, ...this.#remark(event, author, view) });
    this.#dealer = view.dealer;
    this.#lastSender = seat;
    return lines;
  }

  /** What is still held back when a journal ends. */
  finish(): Line[] {
    const held = this.#unopened;
    this.#unopened = undefined;
    return held ? [held.line, held.ack] : [];
  }

  #release(opened: object, view: SeatView): Line[] {
    const held = this.#unopened;
    if (held && 'card' in opened) held.line.text = this.#values({ card: opened.card, ...held.move }, view);
    return this.finish();
  }

  /** It is told when its holder first needs it, so the pass that follows a game's last hand is not. */
  #baton({ at, teller }: Line): Line[] {
    const { t, name } = this.voice;
    const [from, seat] = [this.#batonToldAt, this.#dealer];
    if (from === seat) return [];
    this.#batonToldAt = seat;
    const text =
      from === undefined
        ? t({ en: `${name(seat)} starts with the baton`, pt: `${name(seat)} começa com o bastão` })
        : t({
            en: `the baton passes: ${name(from)} → ${name(seat)}`,
            pt: `o bastão passa: ${name(from)} → ${name(seat)}`,
          });
    return [{ kind: 'remark', at, seat, teller, type: 'baton', text }];
  }

  #ack({ lapMs }: Times): string {
    return this.voice.t(
      lapMs === undefined
        ? { en: 'every node holds it', pt: 'todos os nós a têm' }
        : { en: `back in ${lapMs} ms, and taken off the ring`, pt: `voltou em ${lapMs} ms, e saiu do anel` },
    );
  }

  #describe(entry: Entry, message: Message | undefined, echo: object, view: SeatView): string {
    const { t, name } = this.voice;
    if (entry.kind === 'ring') return this.#relink(entry.body, entry.epoch.join('.'));
    if (entry.kind === 'remove') return this.#removal(entry.body);
    const sent = message ?? messageSchema.safeParse(entry.body).data;
    // Under fair dealing a forfeit is a vote, and only the one that makes the majority counts.
    if (!message && sent?.type === 'forfeit')
      return `seat=${name(sent.seat)} ${t({ en: '(a vote, which does not decide)', pt: '(um voto, que não decide)' })}`;
    if (!message) return t({ en: 'came too late, and is ignored', pt: 'chegou tarde, e é ignorada' });
    switch (message.type) {
      case 'move':
        return this.#values({ ...echo, seat: undefined, ...moveFields(message, entry.from) }, view);
      case 'announce':
        return message.says.type === 'end_shuffle' ? this.#dealt() : this.#values({ ...message.says, ...echo }, view);
      case 'shuffle':
        return this.#shuffle();
      case 'forfeit':
      case 'overdue':
        return this.#values({ seat: message.seat }, view);
      case 'dispute':
        return this.#values({ deal: message.deal }, view);
      case 'disclose':
        return t({ en: 'its secret, for the audit of the deals', pt: 'o seu segredo, para a auditoria das mãos' });
      case 'chat': {
        const to = message.to === null ? '' : `to=${name(message.to)} `;
        return `${to}text=${JSON.stringify('text' in echo ? echo.text : '')}`;
      }
      case 'whisper':
        return `to=${name(message.to)} ${t({ en: '(sealed)', pt: '(cifrado)' })}`;
      case 'quit':
        return '';
      default:
        this.#dealSteps++;
        return `parts=${message.part.length}`;
    }
  }

  #shuffle(): string {
    this.#dealSteps = 1;
    const how =
      this.settings.dealing === 'fair'
        ? {
            en: 'a fair deal: all mix, lock and swap keys',
            pt: 'distribuição justa: todos misturam, trancam e trocam chaves',
          }
        : { en: 'each hand sealed for its owner', pt: 'cada mão cifrada para o seu dono' };
    return `hand=${++this.hand} (${this.voice.t(how)})`;
  }

  #dealt(): string {
    const steps = this.voice.count(this.#dealSteps, { en: ['step', 'steps'], pt: ['passo', 'passos'] });
    return `hand=${this.hand} (${steps})`;
  }

  #relink(members: readonly Seat[], epoch: string): string {
    const { t } = this.voice;
    const [before, after] = [ringText(this.members, this.voice), ringText(members, this.voice)];
    this.members = members;
    const change = before
      ? { en: `a new token; was ${before}, now ${after}`, pt: `um token novo; era ${before}, agora ${after}` }
      : { en: `the token is made: ${after}`, pt: `o token é criado: ${after}` };
    return `epoch=${epoch} ${t(change)}`;
  }

  #removal(gone: Seat): string {
    const { t, name } = this.voice;
    const before = ringText(this.members, this.voice);
    const after = ringText(
      this.members.filter((member) => member !== gone),
      this.voice,
    );
    const change =
      before === after
        ? { en: `already off the ring ${after}`, pt: `já fora do anel ${after}` }
        : { en: `was ${before}, next ${after}`, pt: `era ${before}, será ${after}` };
    return `seat=${name(gone)} (${t(change)})`;
  }

  #remark(event: TableEvent, author: Seat, view: SeatView): Pick<Line, 'seat' | 'type' | 'text'> {
    const seat = 'seat' in event && typeof event.seat === 'number' ? event.seat : author;
    const sentence = NARRATED.has(event.event) ? narrate(CATALOG, event, view, this.voice) : undefined;
    return { seat, type: event.event, text: sentence ?? this.#values(event, view) };
  }

  #values(fields: object, view: SeatView): string {
    return valuesText(fields, this.voice, (card: Card) => {
      const words = entryFor(CATALOG, view).words(view, this.voice);
      // A cheat's move may name anything.
      return (hasCards(words) && attempt(() => words.face(card).short)) || card;
    });
  }
}

/** The seat is named only if another node moves for it. */
function moveFields({ seat, move }: Message & { type: 'move' }, sender: Seat): object {
  return { ...move, ...(seat !== sender && { seat }) };
}
