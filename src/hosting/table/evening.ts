import type { Texts } from '../../core/language.js';
import type { Duty } from '../../core/lobby/index.js';
import { NodeError } from '../../node/index.js';
import { LOBBY, REFUSALS } from '../../ui/lobby/index.js';
import { EXIT } from '../process/failure.js';
import { LAUNCHER_MESSAGE, whenAborted } from '../process/interrupts.js';
import { warn } from '../process/messages.js';
import { Screens } from '../screens.js';
import { Company } from './company.js';
import { ABANDONED, type Conclusion, stopped } from './endings.js';
import { attendGame } from './game.js';
import type { Owner } from './owner.js';
import type { Table } from './table.js';

const DESERTED = {
  en: 'Everyone else has left the table, or does not answer.',
  pt: 'Todos os outros saíram da mesa ou não respondem.',
};
const CLOSED = (owner: string): Texts => ({
  en: `${owner}'s machine, which ran your seat, has left the table. To play on, open the link that the new host shows, and give the same name.`,
  pt: `A máquina de ${owner}, que cuidava do seu lugar, saiu da mesa. Para continuar, abra o link que o novo anfitrião mostra e dê o mesmo nome.`,
});

const ENDED = (owner: string): Texts => ({
  en: `The table has closed: ${owner} left, and no other computer is at it.`,
  pt: `A mesa fechou: ${owner} saiu, e não há outro computador nela.`,
});

const wayBack = (code: string): Texts => ({
  en: `The table goes on. To come back, under the same name: anel join ${code}`,
  pt: `A mesa continua. Para voltar, com o mesmo nome: anel join ${code}`,
});

/** Stays at the table, game after game, for as long as this process's user wants. Returns the exit status. */
export async function spendEvening(table: Table): Promise<number> {
  const { options, interrupts, memory, driver } = table;
  const screens = new Screens({ ...options, oneGame: true }, interrupts.signal, memory);
  const company = new Company(table);
  let owner: Owner | undefined;
  try {
    owner = await company.open(screens);
    const conclusions = await new Evening(table, screens, company, owner).run();
    owner.close();
    return depart(table, owner, conclusions);
  } catch (error) {
    if (error instanceof NodeError) owner?.farewell(error.texts, false);
    throw error;
  } finally {
    owner?.close();
    driver.close();
    await screens.close();
  }
}

class Evening {
  #played: number;
  #failure: { error: unknown } | undefined;
  #aloneSince: number | undefined;

  constructor(
    private readonly table: Table,
    private readonly screens: Screens,
    private readonly company: Company,
    private readonly owner: Owner,
  ) {
    this.#played = table.options.games === undefined ? 0 : (table.memory.evening.played ?? 0);
    table.driver.onFailure = (error) => {
      this.#failure ??= { error };
      company.leave(table.names[0]);
    };
  }

  async run(): Promise<Conclusion[]> {
    const { table, screens, company, owner } = this;
    const { options, driver, memory } = table;
    if (owner.attended || options.games !== undefined || !table.configured || memory.evening.lobby) driver.speak();
    for (;;) {
      const next = await this.#inLobby();
      if (this.#failure) throw this.#failure.error;
      if (!('kind' in next)) return [next];
      const seed = options.seed === undefined ? undefined : options.seed + this.#played;
      const { played, conclusions } = await attendGame(next, { table, screens, company, owner, seed });
      if (played) this.#played++;
      if (played && options.games !== undefined) memory.note({ played: this.#played });
      const mishap = conclusions.find(({ status, why }) => status !== EXIT.ok || why);
      if (mishap && !this.#outlives(mishap)) return conclusions;
      if (mishap) {
        driver.lobby.ended();
        company.notices = [mishap.status === EXIT.abandoned ? ABANDONED : (mishap.why ?? ABANDONED)];
      }
      // `anel ring` starts again any bot that has died.
      if (played && process.connected && !this.#isDone) process.send?.(LAUNCHER_MESSAGE.rematch, () => {});
    }
  }

  /** Whether the table goes on after a game that ended so. */
  #outlives({ status }: Conclusion): boolean {
    const { company, owner, table } = this;
    if (!owner.attended || company.leaving || table.interrupts.signal.aborted) return false;
    // A config's game may be resumed at any time, so it is not given up.
    return status === EXIT.cheating || (status === EXIT.abandoned && !table.configured);
  }

  get #isDone(): boolean {
    const { games = this.owner.attended ? Infinity : 1 } = this.table.options;
    return this.company.leaving || this.table.interrupts.quit.aborted || this.#played >= games;
  }

  /** Waits for a game in which this process has a part, or for a reason to go. */
  #inLobby(): Promise<Duty | Conclusion> {
    const { table, company, owner } = this;
    if (!this.#isDone && !table.interrupts.signal.aborted) owner.enterLobby();
    return new Promise((resolve) => {
      const stops: (() => void)[] = [];
      const look = (): void => {
        const next = this.#reasonToGo() ?? this.#duty();
        if (!next) return;
        for (const stop of stops) stop();
        resolve(next);
      };
      stops.push(
        company.listen(look),
        whenAborted(table.interrupts.signal, () => setImmediate(look)),
      );
      company.refresh();
    });
  }

  #reasonToGo(): Conclusion | undefined {
    const { interrupts, names, driver, configured } = this.table;
    if (interrupts.stop.aborted) return stopped(names[0]);
    if (this.#isDone) return { status: EXIT.ok };
    if (driver.lobby.isOusted(names[0]) && !configured) return { status: EXIT.usage, why: REFUSALS.name_taken };
    return this.#isDeserted() ? { status: EXIT.abandoned, why: DESERTED } : undefined;
  }

  /** A person sees that nobody is left, but a script would wait for ever. It does wait for its first company. */
  #isDeserted(): boolean {
    const { names, driver, patience, configured } = this.table;
    const { present = [], absent = [], results = [], setup } = driver.lobby.situation ?? {};
    const hadCompany = configured ? this.#played > 0 : results.length > 0 || setup?.opener !== names[0];
    const alone = hadCompany && !this.owner.attended && (configured ? absent.length > 0 : present.length <= 1);
    this.#aloneSince = alone ? (this.#aloneSince ?? performance.now()) : undefined;
    return performance.now() - (this.#aloneSince ?? Infinity) > patience.graceSeconds * 1000;
  }

  /** Whoever is not to be asked is ready for the next game at once. */
  #duty(): Duty | undefined {
    const { options, names, driver } = this.table;
    const asked = this.owner.attended && (options.games === undefined || this.#played === 0);
    const between = driver.lobby.situation?.machine(this.table.machine)?.game?.over !== false;
    for (const { name, state } of driver.lobby.people) {
      if (!between || state !== 'thinking' || !names.includes(name) || (asked && name === names[0])) continue;
      driver.lobby.update(name, { state: 'ready' });
      driver.poke();
    }
    return driver.lobby.duty;
  }
}

/** Tells the user, the pages and the table why this process ends. */
function depart(table: Table, owner: Owner, conclusions: readonly Conclusion[]): number {
  const { driver, memory, names, phones } = table;
  const resumes = conclusions.some((conclusion) => conclusion.resumes);
  for (const { why, status, resumes } of conclusions) {
    // Under a launcher there is no command of its own to run again.
    if (why && !(process.send && resumes && status !== EXIT.abandoned)) warn(why);
  }
  const why = conclusions.find((conclusion) => conclusion.why)?.why;
  if (why) owner.farewell(why, !resumes);
  const othersStay = driver.lobby.situation?.present.some(({ machine }) => machine !== table.machine);
  const toPhones = resumes ? (stopped(names[0]).why ?? LOBBY.left) : (othersStay ? CLOSED : ENDED)(names[0]);
  for (const { pages } of phones()) pages.farewell(toPhones, !resumes);
  const { code } = table.signs();
  // The command that opened the table would now open another.
  if (!why && owner.attended && code && othersStay) warn(wayBack(code));
  if (!resumes) for (const { name } of driver.lobby.people) driver.lobby.wish(name, { type: 'leave' });
  driver.close();
  if (!resumes) memory.forgetEvening();
  return Math.max(...conclusions.map(({ status }) => status));
}
