import { type Config, findSeat, seatName, tableSettings } from '../config/index.js';
import { describeTrace } from '../peer/index.js';
import { type NodeOptions, type NodeOutcome, type Observer, type RunningNode, startNode } from '../runtime/index.js';
import { tableDir } from '../runtime/journal/index.js';
import { EXIT, reportFailure, UsageError } from './failure.js';
import type { NodeFlags } from './flags.js';
import { LAUNCHER_MESSAGE, onInterrupts } from './interrupts.js';
import { printable, SEED_WARNING, warn } from './messages.js';
import { Seating } from './seating.js';
import { chooseSeats, loadTable } from './table.js';
import { waitingHints } from './waiting-hints.js';

/** `anel node`: runs this process's seats to their end, and returns the exit status. */
export async function runNodes(flags: NodeFlags): Promise<number> {
  let rematch = false;
  const status = await runGame(flags, () => {
    rematch = true;
  });
  if (!rematch) return status;
  if (!process.send) return runNodes(flags);
  // The other nodes have ended too, and only the launcher can start them again.
  await new Promise((sent) => process.send?.(LAUNCHER_MESSAGE.rematch, sent));
  return status;
}

async function runGame(flags: NodeFlags, onRematch: () => void): Promise<number> {
  const config = loadTable(flags);
  const seats = await chooseSeats(config, flags.seat);
  if (flags.bind?.port && seats.length > 1) {
    throw new UsageError('Several seats cannot share the port in --bind. Bind only an address, or run one a process.');
  }
  const probed = flags.lab !== undefined || flags['token-fault'] !== undefined;
  const start = probed ? (await import('./lab/probe.js')).probedStarter(flags) : startNode;
  const common = {
    settings: tableSettings(config),
    addresses: config.players,
    graceMs: config.graceSeconds * 1000,
    timings: config.timings,
    faults: injectedFaults(flags, config),
    bind: flags.bind,
    secret: config.secret,
    newGame: flags.new,
    watch: flags.watch,
    seed: flags.seed,
    log: flags.log,
  };
  if (flags.seed !== undefined && !process.send) warn(SEED_WARNING);
  const interrupted = new AbortController();
  const seating = new Seating(
    config,
    seats.map(({ id }) => id),
    flags,
  );

  const hintsFor = waitingHints({ players: config.players, settings: common.settings, bind: flags.bind }, warn);
  const nodes: RunningNode[] = [];
  const statuses: Promise<number>[] = [];
  let order: ((node: RunningNode) => void) | undefined;
  const orderAll = (given: (node: RunningNode) => void): void => {
    order = given;
    interrupted.abort();
    nodes.forEach(given);
  };
  const stop = (): void => orderAll((node) => node.stop());
  const stopListening = onInterrupts({ quit: () => orderAll((node) => node.controls.quit()), stop });
  try {
    await seating.open({ signal: interrupted.signal, onRematch });
    for (const seat of seats) {
      const differences = new Set<string>();
      const hints = hintsFor(seat.id);
      const node = await start({
        ...common,
        seat: seat.id,
        player: seating.playerOf(seat.id),
        stateDir: flags['state-dir'] ?? tableDir(seat),
        observers: [attendant(config, differences), hints, ...(flags.trace ? [tracer(config, seat.name)] : [])],
      });
      nodes.push(node);
      hints.attend(node);
      statuses.push(node.outcome.then((outcome) => conclude(outcome, seat.name, differences), reportFailure));
      order?.(node);
    }
    return Math.max(...(await Promise.all(statuses)));
  } catch (error) {
    stop();
    await Promise.all(statuses);
    throw error;
  } finally {
    stopListening();
    await seating.close();
  }
}

function injectedFaults(
  { loss, duplicate, corrupt, delay, cut = [], link }: NodeFlags,
  config: Config,
): NodeOptions['faults'] {
  const cuts = cut.map((seat) => ({ cut: true, to: findSeat(config, seat) }));
  const links = link?.map((seat) => ({ to: findSeat(config, seat) })) ?? [{}];
  if (!(loss || duplicate || corrupt || delay)) return cuts;
  const weather = { loss: loss ?? 0, duplicate: duplicate ?? 0, corrupt: corrupt ?? 0, delayMs: delay ?? 0 };
  return [...links.map((where) => ({ ...weather, ...where })), ...cuts];
}

/** Passes on notices, tells a launcher that the game is on, and keeps disagreements for the last word. */
function attendant({ players }: Config, differences: Set<string>): Observer {
  return {
    notice: warn,
    report({ event }) {
      if (event.event === 'start' && process.connected) process.send?.(LAUNCHER_MESSAGE.playing, () => {});
      if (event.event !== 'disagreement') return;
      for (const difference of event.differences) differences.add(`${seatName(players, event.seat)}: ${difference}`);
    },
  };
}

function tracer({ players }: Config, name: string): Observer {
  return {
    trace(trace) {
      const words = describeTrace(trace, (seat) => seatName(players, seat));
      process.stderr.write(`${(performance.now() / 1000).toFixed(3).padStart(8)} ${name}: ${printable(words)}\n`);
    },
  };
}

function conclude({ kind }: NodeOutcome, name: string, differences: ReadonlySet<string>): number {
  switch (kind) {
    case 'over':
    case 'out':
    case 'withdrawn':
      return EXIT.ok;
    case 'stopped':
      // Under a launcher there is no command of its own to run again.
      if (!process.send) warn(`${name}'s node was stopped. The same command resumes the seat.`);
      return EXIT.failed;
    case 'abandoned':
      warn(
        'Too few nodes answer to go on. The same command, on enough of them, resumes the game; --new starts another.',
      );
      return EXIT.abandoned;
    case 'cheating':
      warn('The game was stopped because someone cheated. "anel verify" checks its journal.');
      return EXIT.cheating;
    case 'disagreement':
      warn(
        `The nodes disagree on the settings:\n${[...differences].map((line) => `  ${line}\n`).join('')}` +
          'Give every node the same config file, and the same --game, --rule and --dealing.',
      );
      return EXIT.usage;
  }
}
