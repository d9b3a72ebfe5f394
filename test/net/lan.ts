/** Machines for tests and benchmarks: network namespaces on a bridge, which has a namespace of its own. */

import { execFileSync, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';

/** Debian leaves these out of an ordinary PATH. */
process.env.PATH += ':/usr/sbin:/sbin';

function system(program: string, args: string[], input = '') {
  return execFileSync(program, args, { input, encoding: 'utf8', stdio: 'pipe' });
}

export function requireTool(program: string, versionFlag: string, debianPackage: string) {
  try {
    return system(program, [versionFlag]);
  } catch {
    throw new Error(`"${program}" is needed. On Debian: apt-get install ${debianPackage}`);
  }
}

export class Machine {
  readonly #mounts: [source: string, target: string][] = [];

  constructor(
    readonly namespace: string,
    readonly ipv4 = '',
    readonly ipv6 = '',
  ) {
    system('ip', ['netns', 'add', namespace]);
  }

  /** The words that run a program here. Each step is an exec, so a signal reaches the program itself. */
  command(...words: string[]) {
    const script = 'while [ "$1" != -- ]; do mount -n --bind "$1" "$2" || exit; shift 2; done; shift; exec "$@"';
    return ['ip', 'netns', 'exec', this.namespace, 'sh', '-c', script, 'sh', ...this.#mounts.flat(), '--', ...words];
  }

  /** Programs started here from now on see `source` at `target`. Nothing else does. */
  mount(source: string, target: string) {
    this.#mounts.push([source, target]);
  }

  run(words: string[], input?: string) {
    return system('ip', ['netns', 'exec', this.namespace, ...words], input);
  }

  ip(...commands: string[]) {
    system('ip', ['-netns', this.namespace, '-batch', '-'], commands.join('\n'));
  }

  /** Drops the arriving packets that an nftables expression matches. */
  drop(match: string) {
    const chain = `chain input { type filter hook input priority 0; ${match} counter drop; }`;
    this.run(['nft', '-f', '-'], `table inet faults { ${chain}; }`);
  }

  dropFrom(...others: Machine[]) {
    this.drop(`ip saddr { ${others.map(({ ipv4 }) => ipv4).join(', ')} }`);
  }

  get dropped() {
    const counts = this.run(['nft', 'list', 'table', 'inet', 'faults']).matchAll(/packets (\d+)/g);
    return [...counts].reduce((sum, [, packets]) => sum + Number(packets), 0);
  }

  heal() {
    this.run(['nft', 'delete', 'table', 'inet', 'faults']);
  }
}

/** An interrupted run leaves its namespaces behind. Their names say whose they were. */
function removeOrphans() {
  for (const [namespace, pid] of system('ip', ['netns', 'list']).matchAll(/^anel-(\d+)-[0-9a-f]{6}-\d+\b/gm)) {
    // Another run may be removing it too, so a failure is no matter.
    if (!existsSync(`/proc/${pid}`)) spawnSync('ip', ['netns', 'delete', namespace]);
  }
}

export class Lan {
  readonly #prefix = `anel-${process.pid}-${randomBytes(3).toString('hex')}`;
  readonly #all: Machine[] = [];
  #hub: Machine | undefined;

  constructor() {
    if (process.getuid?.() !== 0) throw new Error('Making network namespaces needs Linux, and root.');
    requireTool('ip', '-Version', 'iproute2');
    requireTool('nft', '--version', 'nftables');
    removeOrphans();
  }

  /** A machine with no cable yet. */
  unplugged(ipv4?: string, ipv6?: string) {
    const machine = new Machine(`${this.#prefix}-${this.#all.length}`, ipv4, ipv6);
    this.#all.push(machine);
    machine.ip('link set lo up');
    return machine;
  }

  /** A machine on the bridge. It has no route to anywhere else. */
  add() {
    if (!this.#hub) {
      this.#hub = this.unplugged();
      this.#hub.ip('link add name hub type bridge mcast_snooping 0', 'link set hub up');
    }
    const number = this.#all.length;
    const machine = this.unplugged(`10.77.0.${number}`, `fd77::${number}`);
    this.#hub.ip(
      `link add name port${number} type veth peer name eth0 netns ${machine.namespace}`,
      `link set port${number} master hub up`,
    );
    machine.ip(
      `addr add ${machine.ipv4}/24 dev eth0`,
      `addr add ${machine.ipv6}/64 dev eth0 nodad`,
      'link set eth0 up',
    );
    return machine;
  }

  /** A machine on a private network behind `router`, whose UDP port `outer` leads to the machine's `inner`. */
  behind(router: Machine, outer: number, inner: number) {
    const machine = this.unplugged('10.78.0.2');
    router.ip(
      `link add name inside type veth peer name eth0 netns ${machine.namespace}`,
      'addr add 10.78.0.1/24 dev inside',
      'link set inside up',
    );
    machine.ip(`addr add ${machine.ipv4}/24 dev eth0`, 'link set eth0 up', 'route add 10.77.0.0/24 via 10.78.0.1');
    router.run(['sh', '-c', 'echo 1 > /proc/sys/net/ipv4/ip_forward']);
    const mapping = `iifname eth0 udp dport ${outer} dnat to ${machine.ipv4}:${inner}`;
    router.run(
      ['nft', '-f', '-'],
      `table ip mapping {
        chain arriving { type nat hook prerouting priority -100; ${mapping}; }
        chain leaving { type nat hook postrouting priority 100; oifname eth0 masquerade; }
      }`,
    );
    return machine;
  }

  remove() {
    for (const { namespace } of this.#all.splice(0)) system('ip', ['netns', 'delete', namespace]);
  }
}
