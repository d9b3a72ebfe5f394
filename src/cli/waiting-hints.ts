import type { Table } from '../doctor/table.js';
import { hintWhileWaiting } from '../doctor/waiting.js';
import { type Observer, type RunningNode, systemClock } from '../runtime/index.js';

/** The events after which a node waits no longer. */
const ARRIVALS: readonly string[] = ['ring', 'watching'];

/** Joins the doctor to one process's nodes. Each gets an observer before it starts, and is handed over once it runs. */
export function waitingHints(
  table: Table,
  notice: (text: string) => void,
): (seat: number) => Observer & { attend(node: RunningNode): void } {
  const told = new Set<string>();
  return (seat) => {
    const waiting = new AbortController();
    const end = (): void => waiting.abort();
    return {
      report({ event }) {
        if (ARRIVALS.includes(event.event)) end();
      },
      attend({ probes, outcome }) {
        outcome.then(end, end);
        hintWhileWaiting({ table, seat, probes, clock: systemClock, signal: waiting.signal, told, notice }).catch(
          (error) => notice(`Cannot look into why the others do not answer (${error}). Try "anel doctor".`),
        );
      },
    };
  };
}
