import type { Texts } from '../../core/language.js';
import type { Lobby } from '../../core/lobby/index.js';
import type { Wish } from '../../core/lobby/view.js';
import { CATALOG } from '../../games/catalog.js';
import { LOBBY, REFUSALS, type TableView } from '../../ui/lobby/index.js';
import type { Grant } from '../../ui/terminal/lobby/index.js';
import type { Screens } from '../screens.js';
import { linkAdvice, olderAdvice } from './advice.js';
import { Owner } from './owner.js';
import type { Table } from './table.js';

/** The people of this process. It keeps the lobby told how they are, shows each of them the lobby, and takes their wishes. */
export class Company {
  /** Its user has chosen to leave the table. */
  leaving = false;
  /** What the ring or the last game has to say in the lobby. */
  notices: Texts[] = [];
  /** Whoever must leave the running game when they leave the table. */
  onLeave: ((name: string) => void) | undefined;
  #owner: Owner | undefined;
  #inGame = false;
  #last: Omit<TableView, 'you'> | undefined;
  readonly #shown = new WeakMap<object, string>();
  readonly #lobby: Lobby;
  readonly #listeners = new Set<() => void>();

  constructor(private readonly table: Table) {
    this.#lobby = table.driver.lobby;
    table.driver.onChange = () => this.refresh();
  }

  async open(screens: Screens): Promise<Owner> {
    this.#owner = await Owner.open(this.table, screens, this.#grantTo(this.table.names[0]));
    return this.#owner;
  }

  /** Calls `listener` after every step of the lobby. Returns a function that stops it. */
  listen(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** A game has begun on these screens, or has ended there. */
  setInGame(inGame: boolean): void {
    this.#inGame = inGame;
    if (inGame) this.notices = [];
    this.#show();
    this.table.driver.poke();
  }

  leave(name: string): void {
    if (name === this.table.names[0]) this.leaving = true;
    else {
      this.#lobby.wish(name, { type: 'leave' });
      this.table
        .phones()
        .find((phone) => phone.name === name)
        ?.pages.farewell(LOBBY.left, true);
    }
    this.onLeave?.(name);
    this.table.driver.poke();
    // A silent lobby takes no steps, and this may be called from inside a node.
    setImmediate(() => this.refresh());
  }

  refresh(): void {
    const kind = this.#owner?.attended ? 'person' : 'script';
    const [own] = this.table.names;
    if (this.#lobby.people.some((person) => person.name === own && person.kind !== kind)) {
      this.#lobby.update(own, { kind });
      this.table.driver.speak();
    }
    this.#show();
    for (const listener of [...this.#listeners]) listener();
  }

  #show(): void {
    const view = this.#view();
    const [own] = this.table.names;
    if (!view || !this.#owner) return;
    const isNews = (screen: object, shown: TableView): boolean => {
      const [before, text] = [this.#shown.get(screen), JSON.stringify(shown)];
      this.#shown.set(screen, text);
      return text !== before;
    };
    if (isNews(this.#owner, { ...view, you: own })) this.#owner.show({ ...view, you: own });
    for (const { name, pages } of this.table.phones()) {
      // A page travels unencrypted, so it is never sent the code, nor advice that has the code in it.
      const notices = view.notices.filter(({ en }) => !view.code || !en.includes(view.code));
      const shown = { ...view, notices, you: name, code: undefined, servedBy: own };
      if (isNews(pages, shown)) pages.showLobby(shown, this.#grantTo(name));
    }
  }

  #view(): Omit<TableView, 'you'> | undefined {
    const { table } = this;
    const view = this.#lobby.view();
    if (!view) return undefined;
    const signs = table.signs();
    const portOf = ({ to, port }: TableView['faults'][number]): number =>
      table.configured?.config.players.find(({ name }) => name === to)?.port ?? Number(port ?? table.port.main.port);
    const notices = [
      ...signs.notices,
      ...linkAdvice(view.faults, table.names[0], portOf),
      ...olderAdvice(view),
      ...this.notices,
    ];
    // Another machine may know the result first, and must not spoil it.
    const { score, results } = (this.#inGame && this.#last) || view;
    // A phone of this machine, which stays only for the game's end, takes over nothing.
    const formerHost = this.leaving ? undefined : view.formerHost;
    const [rules, inGame] = [translated(view), this.#inGame];
    this.#last = { ...view, ...signs, notices, score, results, formerHost, rules, inGame };
    return this.#last;
  }

  #grantTo(name: string): Grant {
    return (wish: Wish) => {
      if (wish.type === 'leave') return void this.leave(name);
      if (this.#lobby.people.find((person) => person.name === name)?.state === 'left') return LOBBY.left;
      const refusal = this.#lobby.wish(name, wish);
      this.table.driver.speak();
      // The next key may be in the same burst, and must act on what this one did.
      this.#show();
      return refusal && REFUSALS[refusal];
    };
  }
}

export function translated({ game, rules }: Pick<TableView, 'game' | 'rules'>): TableView['rules'] {
  const { rulesInPortuguese, valuesInPortuguese } =
    CATALOG.find(({ games }) => games.some(({ name }) => name === game)) ?? {};
  return rules.map((rule) => ({
    ...rule,
    name: { ...rule.name, pt: rulesInPortuguese?.[rule.key]?.name ?? rule.key },
    about: { ...rule.about, pt: rulesInPortuguese?.[rule.key]?.about ?? rule.about.en },
    valuesInPortuguese: typeof rule.usual === 'string' ? valuesInPortuguese : undefined,
  }));
}
