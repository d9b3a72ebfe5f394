/**
 * Host names to addresses. libuv looks up only two names at a time, and cannot cancel one, so two slow names would hold
 * up all the others. Names that find no place for a moment are looked up, all at once, by a short-lived process.
 */

import { spawn } from 'node:child_process';
import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { Socket } from 'node:net';
import { createInterface } from 'node:readline';

const PLACES = 2;
const WAIT_FOR_PLACE_MS = 300;
const MAX_ADDRESSES = 8;
const PATIENCE_MS = 5000;
/** Prints a line for each name that resolves: the name, then its addresses. */
const LOOK_UP_ALL = `for (const name of process.argv.slice(1)) require('node:dns').lookup(name, { all: true },
  (error, found) => console.log(name, ...(found ?? []).map(({ address }) => address)));`;

const asked = new Map<string, Promise<string[]>>();
const waiting = new Map<string, (addresses: string[]) => void>();
let running = 0;
let overflow: NodeJS.Timeout | undefined;

/** A name's addresses, or none. IPv4 comes first, so that every node prefers the same one. */
export function addressesOf(name: string): Promise<string[]> {
  const answer =
    asked.get(name) ??
    new Promise<string[]>((resolve) => waiting.set(name, resolve)).then((found) => {
      asked.delete(name);
      const unique = [...new Set(found)];
      return unique.sort((a, b) => Number(a.includes(':')) - Number(b.includes(':'))).slice(0, MAX_ADDRESSES);
    });
  asked.set(name, answer);
  fillPlaces();
  return answer;
}

/** For a person who waits: undefined if the resolver has not answered in a few seconds. */
export function addressesInTime(name: string): Promise<string[] | undefined> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => resolve(undefined), PATIENCE_MS);
    void addressesOf(name)
      .then(resolve)
      .finally(() => clearTimeout(timer));
  });
}

function fillPlaces(): void {
  for (const [name, answer] of [...waiting].slice(0, PLACES - running)) {
    waiting.delete(name);
    running++;
    void lookup(name, { all: true })
      .catch((): LookupAddress[] => [])
      .then((found) => {
        running--;
        answer(found.map(({ address }) => address));
        fillPlaces();
      });
  }
  if (waiting.size > 0 && !overflow) overflow = setTimeout(lookUpElsewhere, WAIT_FOR_PLACE_MS).unref();
}

function lookUpElsewhere(): void {
  overflow = undefined;
  const batch = new Map(waiting);
  waiting.clear();
  if (batch.size === 0) return;
  const child = spawn(process.execPath, ['-e', LOOK_UP_ALL, '--', ...batch.keys()], {
    // libuv gives lookups half of its threads.
    env: { ...process.env, UV_THREADPOOL_SIZE: String(2 * batch.size) },
    stdio: ['ignore', 'pipe', 'ignore'],
    windowsHide: true,
  });
  const stop = (): void => void child.kill();
  const end = (): void => {
    process.off('exit', stop);
    for (const answer of batch.values()) answer([]);
  };
  process.on('exit', stop);
  child.on('error', end).on('close', end).unref();
  if (!(child.stdout instanceof Socket)) return;
  createInterface(child.stdout.unref()).on('line', (line) => {
    const [name = '', ...addresses] = line.split(' ');
    batch.get(name)?.(addresses);
  });
}
