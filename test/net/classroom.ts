import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Anel, MAIN, NAMES, run, SHORT, tempDir } from '../e2e/harness.js';
import { Lan, type Machine } from './lan.js';

export const PORT = 20001;
/** Nobody is eliminated from it, so the ring keeps its four links to the end. */
export const TEAMS = { game: 'truco-paulista', rules: { target: 3 } };
type Words = (string | number)[];

/** Four machines that share one config file and nothing else. They are gone when the test ends. */
export function classroom() {
  const lan = new Lan();
  onTestFinished(() => lan.remove());
  const machines = [lan.add(), lan.add(), lan.add(), lan.add()] as const;
  const dir = tempDir();
  const config = join(dir, 'config.json');
  const on = (machine: Machine, nodeFlags: string[] = []) => ({
    command: machine.command(process.execPath, ...nodeFlags, MAIN),
  });
  /** Waits for its moves on standard input, and stays to the end of the game. */
  const node = (machine: Machine, more: Words = [], nodeFlags?: string[]) => {
    const flags = ['--config', config, '--state-dir', join(dir, machine.namespace), '--json', '--watch'];
    return new Anel(['node', ...flags, ...more], on(machine, nodeFlags));
  };
  /** Programs on that machine find `text` at `path`. */
  const show = (machine: Machine, path: string, text: string) => {
    const file = join(dir, `${machine.namespace}.${basename(path)}`);
    writeFileSync(file, text);
    machine.mount(file, path);
  };
  return {
    lan,
    machines,
    /** An address may carry a port of its own. */
    configure(file: object = SHORT, addrs = machines.map(({ ipv4 }) => ipv4)) {
      const players = addrs.map((addr, id) => ({
        name: NAMES[id],
        addr,
        ...(/^[^:]+:\d+$/.test(addr) || { port: PORT }),
      }));
      writeFileSync(config, JSON.stringify({ dealing: 'dealer', ...file, players }));
    },
    /** Gives a machine a hosts file of its own. */
    teach(machine: Machine, names: Record<string, string>) {
      const lines = Object.entries({ localhost: '127.0.0.1', ...names }).map(([name, ip]) => `${ip} ${name}\n`);
      show(machine, '/etc/hosts', lines.join(''));
    },
    show,
    node,
    bot: (machine: Machine, more: Words = [], nodeFlags?: string[]) =>
      node(machine, ['--bot', '--pace', 0, ...more], nodeFlags),
    doctor: (machine: Machine, more: Words = []) => run(['doctor', '--config', config, ...more], on(machine)),
  };
}
