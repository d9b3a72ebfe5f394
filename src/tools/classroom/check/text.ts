/** Checks a station of the text ring: places it between two of ours, waits for it to start, and tries each check. */

import type { Texts } from '../../../core/language.js';
import { LOOPBACK } from '../../../hosting/ports.js';
import { UsageError } from '../../../hosting/process/failure.js';
import { isOwnAddress } from '../../../node/config/machine.js';
import { DISCOVERY_PORT, formatTextConfig, loadTextConfig, type TextConfig } from '../station/text-config.js';
import { type Place, resolve, sparePort } from '../station/udp.js';
import { type Dialect, hasCrc } from '../text/dialect.js';
import { writeAnnouncement } from '../text/packet.js';
import { shown } from '../text/shown.js';
import { Bench, type Subject } from './bench.js';
import { drainQueue, TEXT_CHECKS, type TextCheck } from './text-checks.js';
import { LANE, TextRing, type TextSetup } from './text-ring.js';
import { AFTER_FAILURE, Failed, nothingIn, type Result, STARTS } from './verdict.js';

const PROBE_MS = 400;
/** Other addresses of loopback, for when all stations must listen on one port. */
const ALIAS = { after: '127.0.0.2', before: '127.0.0.3' } as const;

export interface TextCheckOptions {
  maker?: boolean | undefined;
  say?: string | undefined;
  hold?: number | undefined;
  tokenTimeout?: number | undefined;
  port?: number | undefined;
  patienceMs: number;
  startMs: number;
}

const UNTRIED: Readonly<Record<NonNullable<TextCheck['needs']>[number], Texts>> = {
  maker: { en: 'add --maker', pt: 'acrescente --maker' },
  say: { en: "add --say, such as 'send {to} {text}'", pt: "acrescente --say, como 'send {to} {text}'" },
  crc: { en: 'this dialect has no CRC', pt: 'este dialeto não tem CRC' },
};

const BROADCASTS: Result = {
  id: 'broadcast',
  title: { en: 'Announces itself by broadcast', pt: 'Anuncia-se por broadcast' },
  outcome: 'untried',
  why: { en: 'the marker stays on loopback', pt: 'o verificador fica no loopback' },
};

export async function* checkText(
  subject: Subject,
  dialect: Dialect,
  options: TextCheckOptions,
  signal: AbortSignal,
): AsyncGenerator<Result> {
  const { bench, setup } = await seatStation(subject, dialect, options, signal);
  const ring = new TextRing(bench, setup);
  const has = { maker: setup.maker, say: options.say !== undefined, crc: hasCrc(dialect) };
  let stopped = false;
  try {
    const starts: TextCheck = { ...STARTS, run: () => awaitStart(ring, options.startMs, 'attach' in subject) };
    for (const check of [starts, ...TEXT_CHECKS]) {
      const { id, title } = check;
      const lacking = check.needs?.find((need) => !has[need]);
      if (lacking || stopped) {
        yield { id, title, outcome: 'untried', why: lacking ? UNTRIED[lacking] : AFTER_FAILURE };
        continue;
      }
      try {
        bench.wipe();
        await check.run(ring, options.say ?? '');
        yield { id, title, outcome: 'pass' };
      } catch (error) {
        if (!(error instanceof Failed)) throw error;
        yield bench.failure(check, error);
        stopped = error.fatal || !(await recover(ring, check));
      }
    }
    if (dialect.discovery) yield BROADCASTS;
  } finally {
    await bench.close();
  }
}

/** Starts a student's station between two of our sockets. The caller closes the bench. */
export async function seatStation(
  subject: Subject,
  dialect: Dialect,
  options: Omit<TextCheckOptions, 'startMs'>,
  signal: AbortSignal,
): Promise<{ bench: Bench; setup: TextSetup }> {
  const given =
    'attach' in subject && subject.attach !== undefined ? loadTextConfig(subject.attach, dialect) : undefined;
  const setup = textSetup(dialect, given, options);
  const { names, holdMs, timeoutMs, lapMs, maker } = setup;
  const bench = new Bench(
    [names.before, names.subject, names.after],
    LANE.subject,
    (bytes) => shown(bytes, 60),
    signal,
  );
  try {
    const successor = await place(bench, subject, dialect, given, options.port);
    const timing = { errorPercent: 0, timeoutSeconds: timeoutMs / 1000, leastSeconds: lapMs / 2000 };
    const config = {
      nick: names.subject,
      holdSeconds: holdMs / 1000,
      ...(dialect.discovery ? timing : { successor, maker }),
    };
    await bench.launch(subject, { name: 'config.txt', text: formatTextConfig(config) }, {});
    return { bench, setup };
  } catch (error) {
    await bench.close();
    throw error;
  }
}

/** With discovery, a station learns its neighbours from their announcements, which here go to it alone. */
export function announceNeighbours(bench: Bench, { dialect, names }: TextSetup): void {
  if (!dialect.discovery) return;
  for (const side of ['after', 'before'] as const) {
    bench.send(LANE[side], writeAnnouncement({ kind: 'hello', nick: names[side], ip: ALIAS[side] }));
  }
}

function textSetup(
  dialect: Dialect,
  given: TextConfig | undefined,
  options: Omit<TextCheckOptions, 'startMs'>,
): TextSetup {
  const nick = given?.nick ?? 'Bia';
  const maker = given?.maker ?? options.maker ?? false;
  if (options.maker && !maker) {
    throw new UsageError({
      en: '--maker needs a config whose last line is true.',
      pt: '--maker pede uma configuração cuja última linha seja true.',
    });
  }
  const holdMs = (given?.holdSeconds ?? options.hold ?? 1) * 1000;
  const lapMs = Math.max(3 * holdMs, 1000, 1500 * (given?.leastSeconds ?? 0));
  const timeoutMs =
    1000 * (given?.timeoutSeconds ?? options.tokenTimeout ?? (dialect.discovery ? Math.ceil(lapMs / 1000) + 5 : 30));
  // With discovery the alphabet makes the ring, and its first station is the maker.
  const [earlier, later, last] =
    nick === 'Bia' ? ['Ana', 'Caio', 'Davi'] : [`0${nick[0]}`, `${nick[0]}~1`, `${nick[0]}~2`];
  const names = { before: dialect.discovery && maker ? last : earlier, subject: nick, after: later };
  return { dialect, names, holdMs, patienceMs: options.patienceMs, maker, timeoutMs, lapMs };
}

/** Opens our two stations, settles where the program listens, and returns its successor. */
async function place(
  bench: Bench,
  subject: Subject,
  dialect: Dialect,
  given: TextConfig | undefined,
  port: number | undefined,
): Promise<{ addr: string; port: number }> {
  const { target, successor } = await placeGuest(subject, dialect, given, port);
  bench.target = target;
  const shared = successor.port === target.port;
  const opened = await bench.listen(LANE.after, successor, shared);
  await bench.listen(
    LANE.before,
    dialect.discovery ? { ip: ALIAS.before, port: target.port } : { ip: LOOPBACK, port: 0 },
    shared,
  );
  return { addr: successor.ip, port: opened };
}

/**
 * Where a student's station listens, and where its successor must. A program that is told no port is taken to listen on
 * its successor's, as on a LAN, so the successor then moves to another address of loopback.
 */
async function placeGuest(
  subject: Subject,
  dialect: Dialect,
  given: TextConfig | undefined,
  port: number | undefined,
): Promise<{ target: Place; successor: Place }> {
  const told = 'attach' in subject ? given === undefined : subject.command.some((word) => word.includes('{port}'));
  if (given?.successor) {
    const successor = await resolve(given.successor);
    const target = { ip: LOOPBACK, port: port ?? successor.port };
    if (isOwnAddress(successor.ip) && (successor.ip !== target.ip || successor.port !== target.port))
      return { target, successor };
    throw new UsageError({
      en: "The config's successor must be a free port of this machine, such as 127.0.0.1:6001, and --port the one on which the station listens.",
      pt: 'A sucessora na configuração deve ser uma porta livre desta máquina, como 127.0.0.1:6001, e --port, aquela em que a estação escuta.',
    });
  }
  const target = { ip: LOOPBACK, port: port ?? (dialect.discovery && !told ? DISCOVERY_PORT : await sparePort()) };
  const onePort = dialect.discovery || (!told && port === undefined);
  return { target, successor: onePort ? { ip: ALIAS.after, port: target.port } : { ip: LOOPBACK, port: 0 } };
}

/** Sends a frame for the program to relay until something comes. In case it cannot relay, it is later tried with a token. */
async function awaitStart(ring: TextRing, startMs: number, byHand: boolean): Promise<void> {
  const { bench, setup } = ring;
  const { dialect, names } = setup;
  const probe = ring.frame({ status: 'unread', from: names.before, to: names.after, text: 'ola' });
  ring.expecting({ en: `any datagram, at ${names.after}`, pt: `qualquer datagrama, em ${names.after}` });
  const began = performance.now();
  try {
    for (let round = 1; ; round++) {
      announceNeighbours(bench, setup);
      if (round % 8 === 0 && !setup.maker) ring.send(ring.token);
      ring.send(probe);
      if (await ring.next(PROBE_MS)) break;
      if (performance.now() - began > startMs) ring.fail(nothingIn(startMs), startHint(bench.target.port));
    }
  } catch (error) {
    if (!(error instanceof Failed)) throw error;
    const onePort = dialect.discovery || /in use|em uso/i.test(bench.output);
    throw new Failed({ ...error.evidence, hint: onePort ? SHARED_PORT : error.evidence.hint }, true);
  }
  await ring.settle();
  // A maker's first token went by before the marker listened, or it waits to see whether an older ring has one.
  if (setup.maker && ring.tokenAt === undefined && (byHand || dialect.discovery)) await ring.next(setup.timeoutMs);
}

const startHint = (port: number): Texts => ({
  en: `It must listen on UDP port ${port}, which {port} in the command stands for, and send to the successor in {config}. If its port is fixed, give it as --port.`,
  pt: `Ele deve escutar na porta UDP ${port}, que é o {port} do comando, e enviar para a sucessora de {config}. Se a porta dele é fixa, informe-a em --port.`,
});

const SHARED_PORT: Texts = {
  en: `If all stations use one port, the program shares it with ours at ${ALIAS.after}: it must set SO_REUSEADDR, or listen on ${LOOPBACK} alone. Otherwise put {port} in the command.`,
  pt: `Se todas as estações usam uma só porta, o programa a divide com a nossa, em ${ALIAS.after}: ele deve ligar SO_REUSEADDR ou escutar só em ${LOOPBACK}. Senão, ponha {port} no comando.`,
};

/** Lets the program finish what the failed check began. False if it is past that. */
async function recover(ring: TextRing, { needs }: TextCheck): Promise<boolean> {
  try {
    await ring.settle();
    if (needs?.includes('say')) await drainQueue(ring);
    return true;
  } catch (error) {
    if (error instanceof Failed) return !error.fatal;
    throw error;
  }
}
