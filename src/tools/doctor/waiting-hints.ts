import type { Texts } from '../../core/language.js';
import { systemClock as clock, type Observer, type RunningNode } from '../../node/index.js';
import { type Case, type Hint, hint, hintsOf } from './hints.js';
import { pause, SURVEY_MS, survey } from './survey.js';
import { locate, type Table } from './table.js';

const PATIENCE_MS = 10_000;
/** The events after which a node waits no longer. */
const ARRIVALS: readonly string[] = ['ring', 'watching'];
/** The events with which a node that had a ring starts to wait again. */
const SETBACKS: readonly string[] = ['stalled', 'sitting_out'];
/** The node tells of these as soon as it meets them. */
const ALREADY_TOLD: readonly Hint['topic'][] = ['name', 'password', 'settings', 'refusal'];
/** A table that has played needs no advice on setting up. */
const IN_MID_GAME: readonly Hint['topic'][] = ['size', 'malformed'];

/**
 * Gives the doctor's hints after each 10 s that a node waits for a ring, and none twice in one process. Each
 * node gets an observer before it starts, and is handed over once it runs.
 */
export function waitingHints(
  table: Table,
  notice: (texts: Texts) => void,
): (seat: number) => Observer & { attend(node: RunningNode): void } {
  const told = new Set<string>();

  async function advise(
    seat: number,
    probes: RunningNode['probes'],
    signal: AbortSignal,
    played: boolean,
  ): Promise<void> {
    const home = { seat, door: probes };
    for (;;) {
      const patience = pause(clock, PATIENCE_MS, signal);
      await pause(clock, PATIENCE_MS - SURVEY_MS, signal);
      if (signal.aborted) return;
      const seats = await locate(table.players);
      const findings = await survey({ seats, home, key: probes.key, clock, waitMs: SURVEY_MS, signal });
      await patience;
      if (signal.aborted) return;
      const found = { table, seats, home: seat, findings };
      for (const { topic, text } of [...hintsOf(found), ...doctorHints(found)]) {
        if (ALREADY_TOLD.includes(topic) || (played && !IN_MID_GAME.includes(topic))) continue;
        if (!told.has(text.en)) notice(text);
        told.add(text.en);
      }
    }
  }

  return (seat) => {
    let probes: RunningNode['probes'] | undefined;
    let waiting: AbortController | undefined;
    let played = false;
    const begin = (): void => {
      if (waiting || !probes) return;
      waiting = new AbortController();
      advise(seat, probes, waiting.signal, played).catch((error) =>
        notice({
          en: `Cannot look into why the others do not answer (${error}). Try "anel doctor".`,
          pt: `Não foi possível investigar por que os outros não respondem (${error}). Tente "anel doctor".`,
        }),
      );
    };
    const end = (): void => {
      waiting?.abort();
      waiting = undefined;
      played = true;
    };
    return {
      report({ event }) {
        if (ARRIVALS.includes(event.event)) end();
        if (SETBACKS.includes(event.event)) begin();
      },
      attend(node) {
        probes = node.probes;
        node.outcome.then(end, end);
        if (!played) begin();
      },
    };
  };
}

function doctorHints({ seats, findings }: Case): Hint[] {
  return seats
    .filter(({ id }) => findings.seat(id).card?.role === 'doctor')
    .map(({ name }) =>
      hint('silence', {
        en: `${name} is running "anel doctor". The game needs "anel node".`,
        pt: `${name} está rodando "anel doctor". O jogo precisa de "anel node".`,
      }),
    );
}
