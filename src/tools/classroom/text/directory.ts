export const MAX_STATIONS = 64;

/** With discovery: the stations that have announced themselves, which form a ring in alphabetical order. */
export class Directory {
  readonly #addresses: Map<string, string>;

  constructor(
    private readonly nick: string,
    ip: string,
  ) {
    this.#addresses = new Map([[nick, ip]]);
  }

  /** Letter case does not count, except between names that differ in nothing else. */
  get members(): string[] {
    const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);
    return [...this.#addresses.keys()].sort((a, b) => compare(a.toLowerCase(), b.toLowerCase()) || compare(a, b));
  }

  get successor(): { nick: string; ip: string } {
    const { members } = this;
    const nick = members[(members.indexOf(this.nick) + 1) % members.length] ?? this.nick;
    return { nick, ip: this.#addresses.get(nick) ?? '' };
  }

  /** A broadcast comes back to its sender too. */
  isOwn(nick: string, ip: string): boolean {
    return nick === this.nick && ip === this.#addresses.get(nick);
  }

  admit(nick: string, ip: string): 'known' | 'changed' | 'name_taken' | 'full' {
    if (nick === this.nick) return 'name_taken';
    if (this.#addresses.get(nick) === ip) return 'known';
    // All listen on one port, so a new name at an old address is a station that was started again.
    for (const [old, address] of this.#addresses) if (address === ip && old !== this.nick) this.#addresses.delete(old);
    if (!this.#addresses.has(nick) && this.#addresses.size >= MAX_STATIONS) return 'full';
    this.#addresses.set(nick, ip);
    return 'changed';
  }
}
