/**
 * `anel lab --dialect`: a classroom ring on the projector, with a student's station in it. hub.ts is the ring, stations.ts
 * our part of it, and page/ the picture. The student's program is seated just as the marker seats it.
 */

import { joined } from '../../../core/language.js';
import { EXIT, UsageError } from '../../../hosting/process/failure.js';
import { withInterrupts } from '../../../hosting/process/interrupts.js';
import { print } from '../../../hosting/process/messages.js';
import { BOT_SEAT_NAMES } from '../../../hosting/table-config.js';
import { announce } from '../../../hosting/web.js';
import type { PageServer } from '../../../ui/web/server/index.js';
import { serveScenes } from '../../lab/common/serve-scenes.js';
import type { Bench, Subject } from '../check/bench.js';
import { seatPlayer } from '../check/game.js';
import { announceNeighbours, seatStation } from '../check/text.js';
import { Failed } from '../check/verdict.js';
import { chooseRing, refuseForeignFlags } from '../station/ring.js';
import type { Dialect, DialectFlags } from '../text/dialect.js';
import { type Command, commandSchema, type PageMessage } from './common/scene.js';
import { Hub } from './hub.js';
import { gameStations, type Stations, textStations, type Wire } from './stations.js';

const TICK_MS = 20;
const HOLD_MS = 1000;
/** A game short enough for a lesson, in which somebody is soon out. */
const GAME = { seats: 4, seat: 1, dealer: 0, lives: 3, maxCards: 3 };

export interface ClassroomLabOptions extends DialectFlags {
  command: string[];
  attach?: boolean | undefined;
  /** With `attach`: the station's own. */
  config?: string | undefined;
  seat?: string | undefined;
  stationPort?: number | undefined;
  players?: number | undefined;
  host?: string | undefined;
  port?: number | undefined;
  share?: string | undefined;
}

interface Lesson {
  readonly hub: Hub;
  readonly bench: Bench | undefined;
  /** Tells a station that needs discovery who its neighbours are. */
  greet(): void;
}

export function runClassroomLab(options: ClassroomLabOptions): Promise<number> {
  const ring = chooseRing(options);
  refuseForeignFlags(ring, options, { text: ['station-port'], game: ['seat', 'players'] });
  const { attach, command, config, host, port = 0, share } = options;
  if ((attach && command.length > 0) || (config !== undefined && !attach)) {
    throw new UsageError({
      en: "Give the student's command after --, or --attach for a station that is started by hand. --config goes with --attach.",
      pt: 'Informe o comando do aluno depois de --, ou --attach para uma estação iniciada à mão. --config acompanha --attach.',
    });
  }
  const subject = attach ? { attach: config } : command.length > 0 ? { command } : undefined;
  const about =
    ring === 'fodinha' ? { dialect: ring, everyone: null } : { dialect: ring.name, everyone: ring.everyone };

  return withInterrupts(async ({ signal }) => {
    let lesson = await openLesson(ring, subject, options, signal);
    let restart = false;
    const obey = (command: Command | undefined): void => {
      if (command?.type === 'restart') restart = true;
      else if (command) lesson.hub.command(command);
    };
    const serve = (where: { host: string | undefined; port: number }, mayControl: boolean): Promise<PageServer> =>
      serveScenes(
        { page: 'tools/classroom/lab/page', ...where },
        (): PageMessage => {
          const output = (mayControl && lesson.bench?.output) || '';
          return { scene: { ...about, ...lesson.hub.scene(), output }, mayControl };
        },
        () => ({ message: (message) => mayControl && obey(commandSchema.safeParse(message).data), left() {} }),
      );
    const servers: PageServer[] = [];
    try {
      const own = await serve({ host, port }, true);
      servers.push(own);
      const shared = share && (await serve({ host: share, port: port && port + 1 }, false));
      if (shared) servers.push(shared);
      print(joined([{ en: 'The lab', pt: 'O laboratório' }, own.link()], ': '));
      const shows = { en: 'the ring, and has no controls', pt: 'o anel, sem os controles' };
      if (shared) announce({ en: 'For the class', pt: 'Para a turma' }, shared, shows);
      for (;;) {
        await teach(lesson, () => restart || signal.aborted);
        if (signal.aborted) return EXIT.ok;
        const { speed } = lesson.hub;
        await lesson.bench?.close();
        lesson = await openLesson(ring, subject, options, signal);
        lesson.hub.speed = speed;
        restart = false;
      }
    } finally {
      await lesson.bench?.close();
      await Promise.all(servers.map((server) => server.close()));
    }
  });
}

async function openLesson(
  ring: Dialect | 'fodinha',
  subject: Subject | undefined,
  { seat, players = GAME.seats, stationPort }: ClassroomLabOptions,
  signal: AbortSignal,
): Promise<Lesson> {
  function lessonOf(
    bench: Bench | undefined,
    count: number,
    open: (names: readonly string[], guest: number | null, wire: Wire) => Stations,
  ): Omit<Lesson, 'greet'> {
    const names = bench?.lanes ?? BOT_SEAT_NAMES.slice(0, count);
    const guest = bench && { lane: bench.subject, deliver: (from: number, bytes: Buffer) => bench.send(from, bytes) };
    return { bench, hub: new Hub(names, guest, (wire) => open(names, guest?.lane ?? null, wire)) };
  }
  if (ring === 'fodinha') {
    const wanted = { ...GAME, seats: players };
    const { bench, table } = subject
      ? await seatPlayer(subject, wanted, seat, signal)
      : { bench: undefined, table: wanted };
    return { ...lessonOf(bench, players, (...where) => gameStations(table, ...where)), greet() {} };
  }
  const seated = subject && (await seatStation(subject, ring, { port: stationPort, patienceMs: 0 }, signal));
  const holdMs = seated?.setup.holdMs ?? HOLD_MS;
  // A station whose config makes it the maker is left to be the only one.
  const maker = seated?.setup.maker ? seated.bench.subject : 0;
  return {
    ...lessonOf(seated?.bench, 3, (names, guest, wire) => textStations(ring, { names, guest, maker, holdMs }, wire)),
    greet: () => seated && announceNeighbours(seated.bench, seated.setup),
  };
}

/** Runs the ring, and carries the student's datagrams onto its wire, until `isOver`. */
async function teach({ hub, bench, greet }: Lesson, isOver: () => boolean): Promise<void> {
  let [last, greetAt, listening] = [performance.now(), 0, bench !== undefined];
  while (!isOver()) {
    const waitMs = hub.idle ? TICK_MS : 1;
    try {
      const arrival = listening
        ? await bench?.next(waitMs)
        : await new Promise<undefined>((done) => setTimeout(done, waitMs));
      if (arrival && bench) hub.fromGuest({ from: bench.subject, to: arrival.lane, bytes: arrival.bytes });
    } catch (error) {
      if (isOver()) return;
      if (!(error instanceof Failed)) throw error;
      listening = false;
      hub.guestEnded(joined([error.evidence.came]));
    }
    const now = performance.now();
    if (now >= greetAt) {
      greetAt = now + 1000;
      greet();
    }
    hub.advance(now - last);
    last = now;
  }
}
