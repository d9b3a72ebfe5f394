import { inert, makeVoice, type NamedSeat, type Voice } from '../../../ui/words/voice.js';
import type { Incident, NewsItem } from '../common/scene.js';
import { bound } from './lines.js';
import { FEW_NODES, type Sentence } from './sentences.js';
import { type Ring, type Subject, Timeline } from './timeline.js';

export const MAX_NEWS = 10_000;

interface Telling {
  /** When it happened. Default: now. */
  at?: number;
  /** It came before this sentence, whatever the clocks say. */
  before?: NewsItem | undefined;
  /** It begins an incident, or ends the open ones that fit, or tells of one that goes on. */
  begins?: Subject | undefined;
  ends?(subject: Subject): boolean;
  during?(subject: Subject): boolean;
  /** The ring with which it ends them. */
  ring?: Ring;
  /** The incident that it tells of, if no open one fits. */
  after?: Incident | undefined;
  /** When the frame was sent with which the incident begins or ends. Default: `at`. */
  sentAt?: number;
}

/** The lesson's sentences in the order of what they tell, which is not the order in which the nodes report. */
export class News {
  readonly items: NewsItem[] = [];
  readonly timeline = new Timeline();
  readonly #voices: readonly [Voice, Voice];
  #ids = 0;

  constructor(
    seats: readonly NamedSeat[],
    private readonly now: () => number,
  ) {
    this.#voices = [terse(makeVoice('en', seats)), terse(makeVoice('pt', seats))];
  }

  tell(tone: NewsItem['tone'], sentence: Sentence, telling: Telling = {}): NewsItem {
    const { items, timeline } = this;
    const { before, begins, ends, during = ends } = telling;
    const earlier = (during && timeline.find(during)) ?? telling.after;
    // No clock may put a repair before its fault.
    const cause = earlier && items.findLast(({ id }) => id === earlier.id);
    const at = Math.max(0, Math.min(Math.max(telling.at ?? this.now(), cause?.at ?? 0), before?.at ?? Infinity));
    const [en, pt] = this.#voices;
    const id = ++this.#ids;
    const incident = begins ? id : earlier?.id;
    const item = { id, at, tone, text: { en: inert(sentence(en)), pt: inert(sentence(pt)) }, incident };
    const last = before ? items.lastIndexOf(before) : items.length;
    items.splice(items.findLastIndex((other, place) => place < last && other.at <= at) + 1, 0, item);
    bound(items, MAX_NEWS);
    if (ends) timeline.end(ends, telling.sentAt ?? at, item, telling.ring);
    if (begins) timeline.begin(item, telling.sentAt ?? at, begins);
    return item;
  }
}

/** A long list of names is cut short. */
function terse(voice: Voice): Voice {
  const names: Voice['names'] = (seats) => {
    if (seats.length <= FEW_NODES) return voice.names(seats);
    const more = seats.length - 3;
    return voice.list([...seats.slice(0, 3).map(voice.name), voice.t({ en: `${more} more`, pt: `mais ${more}` })]);
  };
  return { ...voice, names };
}
