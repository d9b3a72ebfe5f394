import { type Config, findSeat, tableSettings } from '../config/index.js';
import { examine, literalSeats, loopbackHints, reportLines, seatLines } from '../doctor/index.js';
import type { DoctorFlags } from './commands/doctor.js';
import { EXIT, UsageError } from './failure.js';
import { print } from './messages.js';
import { loadTable } from './table.js';

const DEFAULT_WAIT_S = 20;

/** `anel doctor`: prints its report, and returns the exit status. */
export async function runDoctor(flags: DoctorFlags): Promise<number> {
  const config = loadTable(flags);
  const own = [...new Set(flags.seat?.map((one) => findSeat(config, one)))];
  if (flags.bind?.port && own.length > 1) throw new UsageError('Several seats cannot share the port in --bind.');
  const password = config.secret === undefined ? 'no password' : 'a password';
  print(`A table of ${config.game} for ${config.players.length}, with "${config.dealing}" dealing and ${password}.`);
  if (flags.offline) {
    listSeats(config);
    return EXIT.ok;
  }
  const waitS = flags.wait ?? DEFAULT_WAIT_S;
  const interrupted = new AbortController();
  process.once('SIGINT', () => interrupted.abort());
  print(`Probing for up to ${waitS} s. Run "anel doctor" or "anel node" on the other machines now.\n`);
  const examination = await examine({
    table: { players: config.players, settings: tableSettings(config), bind: flags.bind },
    own,
    secret: config.secret,
    waitMs: waitS * 1000,
    signal: interrupted.signal,
  });
  reportLines(examination).forEach(print);
  return examination.sound ? EXIT.ok : EXIT.failed;
}

function listSeats({ players, dealer }: Config): void {
  const seats = literalSeats(players);
  seatLines(seats, ({ id }) => (id === dealer ? 'deals first' : '')).forEach(print);
  for (const { text } of loopbackHints(seats)) print(`- ${text}`);
}
