/** With no page open for this long, nobody is coming back for another game. A phone's nap is well within it. */
export const OFFER_LAPSES_MS = 5 * 60_000;
/** If no page was ever opened, nobody is coming at all. */
const UNSEEN_OFFER_LAPSES_MS = 5000;

/** The offer of another game, which stands while a page is open. */
export class RematchOffer {
  #answer: ((wanted: boolean) => void) | undefined;
  #lapse: NodeJS.Timeout | undefined;
  #attended = false;
  #seen = false;

  constructor(private readonly changed: () => void) {}

  get open(): boolean {
    return this.#answer !== undefined;
  }

  /** True once a page takes it. */
  async make(signal: AbortSignal): Promise<boolean> {
    if (signal.aborted) return false;
    const withdraw = (): void => this.answer(false);
    signal.addEventListener('abort', withdraw);
    const wanted = await new Promise<boolean>((resolve) => {
      this.#answer = resolve;
      this.attended(this.#attended);
      this.changed();
    });
    signal.removeEventListener('abort', withdraw);
    return wanted;
  }

  answer(wanted: boolean): void {
    const answer = this.#answer;
    if (!answer) return;
    clearTimeout(this.#lapse);
    this.#answer = undefined;
    this.changed();
    answer(wanted);
  }

  /** Whether any page is open. */
  attended(present: boolean): void {
    this.#attended = present;
    this.#seen ||= present;
    clearTimeout(this.#lapse);
    const lapseMs = this.#seen ? OFFER_LAPSES_MS : UNSEEN_OFFER_LAPSES_MS;
    if (this.open && !present) this.#lapse = setTimeout(() => this.answer(false), lapseMs);
  }
}
