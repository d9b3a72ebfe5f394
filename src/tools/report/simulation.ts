import { setImmediate } from 'node:timers/promises';
import { findGame, GAMES } from '../../games/catalog.js';
import { EXIT, UsageError } from '../../hosting/process/failure.js';
import {
  type Choices,
  describeMoment,
  FAULT_KINDS,
  type FaultKind,
  GAINS,
  makeScenario,
  simulate,
} from '../simulator/index.js';

/** What is left out, each game's seed picks. */
export interface SimulateOptions {
  game?: string | undefined;
  nodes?: number | undefined;
  dealing?: Choices['dealing'];
  faults?: string | undefined;
  story?: boolean | undefined;
  trace?: boolean | undefined;
  json?: boolean | undefined;
}

/** `anel simulate`: the printing around the simulator, which is pure. Returns the exit status. */
export async function runSimulation(first: number, games: number, options: SimulateOptions): Promise<number> {
  const choices = readChoices(options);
  const telling = options.story || options.trace;
  const totals = { games, finished: 0, stopped: 0, failed: 0, faults: 0, entries: 0, datagrams: 0 };
  const cheats = { tried: 0, won: 0, framed: 0, unnamed: 0 };
  const failures: { seed: number; failure: string; replay: string }[] = [];

  for (let seed = first; seed < first + games; seed++) {
    const scenario = makeScenario(seed, choices);
    const { settings, weather, plot } = scenario;
    if (telling) console.log(`Seed ${seed}: ${JSON.stringify({ ...settings, weather, plot })}`);
    const result = simulate(scenario, (moment) => {
      if (moment.kind === 'frame' ? options.trace : telling) console.log(describeMoment(moment, settings));
    });
    totals[result.verdict]++;
    for (const key of ['faults', 'entries', 'datagrams'] as const) totals[key] += result[key];
    if (result.tried) cheats.tried++;
    if (result.gain) cheats[result.gain]++;
    if (result.failure !== undefined) {
      const replay = replayCommand(seed, options);
      failures.push({ seed, failure: result.failure, replay });
      console.error(`Seed ${seed}: ${result.failure}\n  Replay it: ${replay}`);
    }
    if (process.stderr.isTTY && !telling) process.stderr.write(`${seed - first + 1} of ${games}\r`);
    await setImmediate();
  }

  const { finished, stopped, failed, faults, entries, datagrams } = totals;
  if (options.json) console.log(JSON.stringify({ ...totals, cheats, failures }));
  else {
    console.log(`Games: ${finished} finished, ${stopped} rightly stopped with no majority left, ${failed} failed.`);
    console.log(`Faults: ${faults}. Entries: ${entries}. Datagrams: ${datagrams}.`);
    const gains = GAINS.map((gain) => `${cheats[gain]} ${gain}`).join(', ');
    if (choices.faults?.includes('cheat')) console.log(`Cheats: ${cheats.tried} tried, ${gains}.`);
  }
  return failed > 0 ? EXIT.failed : EXIT.ok;
}

function replayCommand(seed: number, options: SimulateOptions): string {
  const kept = (['game', 'nodes', 'dealing', 'faults'] as const).filter((key) => options[key] !== undefined);
  const words = kept.map((key) => `--${key} ${String(options[key]).replaceAll(' ', '')}`);
  return [`anel simulate --seed ${seed} --games 1`, ...words, '--story'].join(' ');
}

function readChoices({ game: name, nodes, dealing, faults }: SimulateOptions): Choices {
  const game = name === undefined ? undefined : findGame(name);
  if (name !== undefined && game === undefined) {
    throw new UsageError(
      `There is no game ${JSON.stringify(name)}. Choose from ${GAMES.map((g) => g.name).join(', ')}.`,
    );
  }
  if (game && nodes !== undefined && !game.seatCounts.includes(nodes)) {
    throw new UsageError(`${game.name} is not for ${nodes} nodes. Give --nodes ${game.seatCounts.join(' or ')}.`);
  }
  const kinds = faults === undefined ? undefined : readFaults(faults);
  if (kinds?.includes('cheat') && dealing === 'dealer') {
    throw new UsageError('--faults cheat deals "fair", since "dealer" trusts its players. Leave --dealing out.');
  }
  return { game, nodes, dealing, faults: kinds };
}

function readFaults(list: string): FaultKind[] {
  if (list === 'none') return [];
  return list.split(',').map((word) => {
    const kind = FAULT_KINDS.find((known) => known === word.trim());
    if (kind) return kind;
    throw new UsageError(`There is no fault ${JSON.stringify(word)}. Choose from ${FAULT_KINDS.join(', ')}, or none.`);
  });
}
