/**
 * Why a table does not start: which seats answer, which links carry datagrams, and whose settings differ.
 *
 * A survey sends probes along routes through the seats (survey.ts). Which of them come back tells the state of each
 * link (evidence.ts). hints.ts turns that into advice, for the report of `anel doctor` and for a node that is waiting
 * (waiting-hints.ts, which a node imports by itself, to start sooner).
 */
import { EXIT, UsageError } from '../../hosting/process/failure.js';
import { print, spoken } from '../../hosting/process/messages.js';
import { loadTable, type TableOptions } from '../../hosting/table-config.js';
import { type Config, findSeat, tableSettings } from '../../node/config/index.js';
import type { Bind } from '../../node/index.js';
import { examine } from './examine.js';
import { loopbackHints } from './hints.js';
import { reportLines, seatLines } from './report.js';
import { literalSeats } from './table.js';

const DEFAULT_WAIT_S = 20;

export interface DoctorOptions extends TableOptions {
  offline?: boolean | undefined;
  wait?: number | undefined;
  seat?: string[] | undefined;
  bind?: Bind | undefined;
}

/** `anel doctor`: prints its report, and returns the exit status. */
export async function runDoctor(flags: DoctorOptions): Promise<number> {
  const config = loadTable(flags);
  const own = [...new Set(flags.seat?.map((one) => findSeat(config, one)))];
  if (flags.bind?.port && own.length > 1)
    throw new UsageError({
      en: 'Several seats cannot share the port in --bind.',
      pt: 'Vários lugares não podem dividir a porta de --bind.',
    });
  const { game, players, dealing, secret } = config;
  print({
    en: `A table of ${game} for ${players.length}, with "${dealing}" dealing and ${secret ? 'a' : 'no'} password.`,
    pt: `Mesa de ${game} para ${players.length}, com distribuição "${dealing}" e ${secret ? 'com' : 'sem'} senha.`,
  });
  if (flags.offline) {
    listSeats(config);
    return EXIT.ok;
  }
  const waitS = flags.wait ?? DEFAULT_WAIT_S;
  const interrupted = new AbortController();
  process.once('SIGINT', () => interrupted.abort());
  print({
    en: `Probing for up to ${waitS} s. Run "anel doctor" or "anel node" on the other machines now.\n`,
    pt: `Sondando por até ${waitS} s. Rode "anel doctor" ou "anel node" nas outras máquinas agora.\n`,
  });
  const examination = await examine({
    table: { players, settings: tableSettings(config), bind: flags.bind },
    own,
    secret,
    waitMs: waitS * 1000,
    signal: interrupted.signal,
  });
  reportLines(examination).forEach(print);
  return examination.sound ? EXIT.ok : EXIT.failed;
}

function listSeats({ players, dealer }: Config): void {
  const seats = literalSeats(players);
  seatLines(seats, ({ id }) => (id === dealer ? { en: 'deals first', pt: 'dá as cartas primeiro' } : '')).forEach(
    print,
  );
  for (const { text } of loopbackHints(seats)) print(`- ${spoken(text)}`);
}
