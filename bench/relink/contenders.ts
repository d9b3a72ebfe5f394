import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type Machine, requireTool } from '../../test/net/lan.js';
import type { Contender } from './cluster.js';

const MAIN = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Bots in a game with lives enough to outlast the run. All else is the default. */
export function anel(machines: readonly Machine[], dir: string): Contender {
  const config = join(dir, 'config.json');
  const players = machines.map(({ ipv4 }) => ({ addr: ipv4, port: 20001 }));
  writeFileSync(config, JSON.stringify({ rules: { lives: 99 }, players }));
  const flags = ['--config', config, '--state-dir', join(dir, 'anel'), '--bot', '--json'];
  return {
    name: 'anel',
    commands: machines.map((machine) => machine.command(process.execPath, MAIN, 'node', ...flags)),
    ringIn: (line) => (line.startsWith('{"event":"ring"') ? JSON.parse(line).members : undefined),
  };
}

/** Debian's settings with four nodes, kept away from the machine's log, watchdog, cgroups and own corosync. */
export function corosync(machines: readonly Machine[], dir: string): Contender {
  const version = /'(.*)'/.exec(requireTool('corosync', '-v', 'corosync'))?.[1];
  const config = join(dir, 'corosync.conf');
  const section = (name: string, ...lines: string[]): string => `${name} {\n${lines.join('\n')}\n}\n`;
  const nodes = machines.map(({ ipv4 }, i) =>
    section('node', `name: n${i}`, `nodeid: ${i + 1}`, `ring0_addr: ${ipv4}`),
  );
  const sections = [
    section('totem', 'version: 2', 'cluster_name: debian', 'crypto_cipher: none', 'crypto_hash: none'),
    section('quorum', 'provider: corosync_votequorum'),
    section('nodelist', ...nodes),
    section('logging', 'to_stderr: yes', 'to_logfile: no', 'to_syslog: no'),
    section('system', 'move_to_root_cgroup: no'),
    section('resources', 'watchdog_device: off'),
  ];
  writeFileSync(config, sections.join(''));
  for (const machine of machines) {
    for (const target of ['/run', '/var/lib/corosync', '/dev/shm']) {
      const own = join(dir, machine.namespace, target);
      mkdirSync(own, { recursive: true });
      machine.mount(own, target);
    }
  }
  return {
    name: `corosync ${version}`,
    commands: machines.map((machine) => machine.command('corosync', '-f', '-c', config)),
    ringIn: totemRingIn,
  };
}

/** Totem's own line, which comes before those of the services above it, gives only the change. */
function totemRingIn(line: string, before: readonly number[]): number[] | undefined {
  if (!line.includes('A new membership')) return undefined;
  const listed = (word: string): number[] =>
    (new RegExp(`${word}:([ \\d]+)`).exec(line)?.[1]?.match(/\d+/g) ?? []).map((nodeid) => Number(nodeid) - 1);
  return [...before.filter((node) => !listed('left').includes(node)), ...listed('joined')];
}
