/** Breaks the protocol on purpose. A simulator that passed these games would prove nothing. */
import { afterEach, expect, test, vi } from 'vitest';
import { Log } from '../../../src/core/ring/log/log.js';
import { LongWait } from '../../../src/core/ring/long-wait.js';
import * as quorum from '../../../src/core/ring/membership/quorum.js';
import { findGame } from '../../../src/games/catalog.js';
import { Host } from '../../../src/tools/simulator/host.js';
import { makeScenario, simulate } from '../../../src/tools/simulator/index.js';
import { tamper } from './stage.js';

afterEach(() => vi.restoreAllMocks());

/** The first failure in 60 seeds, having checked that the unbroken protocol passes that very game. */
function caught(faults, nodes = 4) {
  const choices = { game: findGame('fodinha'), nodes, dealing: 'dealer', faults };
  for (let seed = 0; seed < 60; seed++) {
    const { failure } = simulate(makeScenario(seed, choices));
    if (failure === undefined) continue;
    vi.restoreAllMocks();
    expect(simulate(makeScenario(seed, choices)).failure).toBeUndefined();
    return failure;
  }
  return 'nothing was caught';
}

test('without the majority rule, both sides of a partition play on', () => {
  vi.spyOn(quorum, 'isQuorum').mockImplementation((candidates) => candidates.length > 1);
  expect(caught(['partition'])).toMatch(/promise 1/);
});

test('delivering an entry before all hold it is caught', () => {
  tamper(Log.prototype, 'append', function (append, entry) {
    append(entry);
    if (entry.kind === 'data') this.deliver(this.length);
  });
  expect(caught(['partition', 'delay'])).toMatch(/promise 1/);
});

test('a node that forgets its promise and its log in a crash, and not its vote, takes one token twice', () => {
  tamper(Host.prototype, 'crash', function (crash, disk) {
    crash(disk);
    this.records = this.records.filter(({ type }) => type === 'genesis' || type === 'vote');
  });
  expect(caught(['crash'], 2)).toMatch(/promise [13]/);
});

test('a ring that insists on every voter leaves a willing majority stuck', () => {
  vi.spyOn(quorum, 'isQuorum').mockImplementation((candidates, voters) => candidates.length >= voters.length);
  expect(caught(['crash'])).toMatch(/promise 4/);
});

test('a node that waits in silence on a slow network is caught', () => {
  vi.spyOn(LongWait.prototype, 'step').mockImplementation(() => {});
  expect(caught(['latency', 'partition'])).toMatch(/promise 5/);
});
