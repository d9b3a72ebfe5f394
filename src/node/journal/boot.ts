import { readFileSync } from 'node:fs';
import { uptime } from 'node:os';

const BOOT_TIME_SLACK_S = 5;

/** Names this run of the machine: the kernel's boot id, or else the second at which it started. */
export function currentBoot(): string {
  try {
    return readFileSync('/proc/sys/kernel/random/boot_id', 'ascii').trim();
  } catch {
    return String(Math.round(Date.now() / 1000 - uptime()));
  }
}

/** Where boots are times, a jump of the wall clock looks like a restart. That errs on the safe side. */
export function sameBoot(one: string, other: string): boolean {
  return one === other || Math.abs(Number(one) - Number(other)) <= BOOT_TIME_SLACK_S;
}
