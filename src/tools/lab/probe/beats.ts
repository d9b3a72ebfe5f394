import type { Report } from '../../../core/peer/index.js';
import { makeVoice, type NamedSeat, type Voice } from '../../../ui/words/voice.js';
import { scoreText } from '../../messages/score.js';
import type { Beat } from '../common/protocol.js';

/** Finds the turns of a game that get a sentence: the score of each hand, and the baton's move to the next dealer. */
export class Beats {
  /** What ended the last hand, which tells this one from all others. A node that has just resumed does not know. */
  #hand: string | undefined = 'first';
  #dealer: number | undefined;

  constructor(private readonly seats: readonly NamedSeat[]) {}

  of({ event, view }: Report): Omit<Beat, 'at'> | undefined {
    const scored = String(event.event) === 'update_hp';
    if (event.event === 'start' && event.resumed) [this.#hand, this.#dealer] = [undefined, view()?.dealer];
    if (scored || event.event === 'eliminated') {
      const after = view();
      this.#hand = JSON.stringify([event, after && 'handNumber' in after && after.handNumber]);
    }
    if (scored) return this.#beat('score', (voice) => scoreText(event, view(), voice));
    if (event.event !== 'shuffle' || event.dealer === this.#dealer) return undefined;
    const before = this.#dealer;
    this.#dealer = event.dealer;
    return this.#beat('baton', (voice) => baton(before, event.dealer, voice));
  }

  #beat(kind: Beat['kind'], write: (voice: Voice) => string): Omit<Beat, 'at'> | undefined {
    if (this.#hand === undefined) return undefined;
    const text = { en: write(makeVoice('en', this.seats)), pt: write(makeVoice('pt', this.seats)) };
    return { kind, key: `${kind} ${this.#hand}`, text };
  }
}

function baton(from: number | undefined, to: number, { t, name }: Voice): string {
  if (from === undefined) {
    return t({ en: `${name(to)} holds the baton, and deals.`, pt: `${name(to)} tem o bastão, e dá as cartas.` });
  }
  return t({
    en: `The baton passes from ${name(from)} to ${name(to)}, who deals.`,
    pt: `O bastão passa de ${name(from)} para ${name(to)}, que dá as cartas.`,
  });
}
