import { hashText } from '../../../src/core/dealing/index.js';
import { DEFAULT_TIMINGS, describeFrame, RingNode } from '../../../src/core/ring/index.js';
import { readDatagram } from '../../../src/core/ring/wire/datagram.js';
import { Agenda } from '../../../src/tools/simulator/agenda.js';

const LINK_MS = 1;

/** Bare ring nodes, with no game, on a network where every datagram takes 1 ms. Its methods are the scenarios' commands. */
export class Cluster {
  #agenda = new Agenda();
  #hosts = [];
  #cuts = new Set();
  #drops = [];
  #shown = [];

  constructor(private print) {}

  /** `nodes A B C`: these nodes, in ring order, none of them running. */
  nodes(...names) {
    this.#hosts = names.map((name, id) => ({ id, name, records: [], starts: 0, queue: [], told: 0 }));
  }

  /** `ring A B C`: the same, already linked and with the token at rest. */
  ring(...names) {
    const { print } = this;
    this.print = () => {};
    this.nodes(...names);
    this.start(...names);
    this.run('100');
    this.print = print;
  }

  /** `show token ack`: from here on, prints these kinds of frame as they are sent. */
  show(...kinds) {
    this.#shown = kinds;
  }

  start(...names) {
    for (const host of names.map((name) => this.host(name))) {
      const options = {
        greeting: { id: host.id, nonce: '', keys: '' },
        terms: { order: this.#hosts.map(({ id }) => id), settings: null },
        incarnation: `${++host.starts}`,
        records: host.records,
        journalLost: false,
        timings: DEFAULT_TIMINGS,
        trace: true,
        hash: hashText,
        signer: () => undefined,
      };
      host.node = new RingNode(options, this.#agenda.now);
      host.told = host.node.ring?.delivered ?? 0;
      this.#step(host, (node, now) => node.tick(now));
    }
  }

  crash(...names) {
    for (const name of names) Object.assign(this.host(name), { node: undefined, state: undefined, queue: [] });
  }

  /** `erase A`: a stopped node loses its journal. */
  erase(name) {
    this.host(name).records = [];
  }

  /** `cut A,B C,D`: no datagram passes between the two sides. */
  cut(side, other) {
    for (const a of side.split(',')) for (const b of other.split(',')) this.#cuts.add(`${a} ${b}`).add(`${b} ${a}`);
  }

  heal() {
    this.#cuts.clear();
  }

  /** `drop token A`: loses the next such frame that the node sends. */
  drop(kind, name) {
    this.#drops.push(`${kind} ${name}`);
  }

  /** `swallow C`: from now on, no token reaches the node. */
  swallow(name) {
    this.host(name).swallows = true;
  }

  append(name, text) {
    const host = this.host(name);
    host.queue.push(text);
    this.#step(host, () => {});
  }

  /** `remove C`: every running node wants it off the voters, as the table does with an eliminated player. */
  remove(name) {
    for (const host of this.#hosts) this.#step(host, (node) => node.ring.remove(this.host(name).id));
  }

  close(name) {
    this.#step(this.host(name), (node, now) => node.ring.close(node.ring.delivered, now));
  }

  /** `run 100`: lets so many milliseconds pass. */
  run(ms) {
    const until = this.#agenda.now + Number(ms);
    while (this.#agenda.step(until));
  }

  /** Prints each running node's delivered log. */
  logs() {
    for (const { name, node } of this.#hosts.filter((host) => host.node)) {
      const entries = Array.from({ length: node.ring.delivered }, (_, index) => this.#label(node.ring.entry(index)));
      this.print(`${name}: ${entries.join(', ')}`);
    }
  }

  #step(host, input) {
    const { node } = host;
    const { now } = this.#agenda;
    if (node === undefined) return;
    input(node, now);
    this.#report(host);
    if (host.queue.length > 0 && node.ring?.mayAppend) node.ring.append(host.queue[0]);
    node.ring?.flush(host.queue.length > 0 ? 'wants' : 'silent', now);
    const { records, datagrams, traces } = node.takeEffects(now);
    host.records.push(...records);
    const words = { nameOf: (id) => this.#hosts[id].name, labelOf: JSON.stringify };
    for (const trace of traces) {
      if (trace.direction === 'out' && this.#shown.includes(trace.frame.kind))
        this.#say(host, describeFrame(trace, words));
    }
    for (const { to, bytes } of datagrams) this.#carry(host, this.#hosts[to], bytes);
    if (node.ring?.closed) {
      this.#say(host, 'exits');
      this.crash(host.name);
    } else if (node.deadline !== host.deadline) {
      const deadline = node.deadline;
      host.deadline = deadline;
      this.#agenda.at(deadline, () => host.deadline === deadline && this.#step(host, (node, now) => node.tick(now)));
    }
  }

  #report(host) {
    const { node, id } = host;
    const { ring } = node;
    if (ring && ring.state !== host.state) this.#say(host, `is ${ring.state}`);
    host.state = ring?.state;
    for (let entry = ring?.entry(host.told); entry; entry = ring.entry(++host.told)) {
      this.#say(host, `delivers ${this.#label(entry)}`);
      if (entry.kind === 'data' && entry.from === id) host.queue.shift();
    }
    for (const { kind, missing, to, via } of node.takeNotices()) {
      if (missing) this.#say(host, `tells: ${kind} for ${this.#names(missing)}`);
      else if (kind === 'detour') this.#say(host, `tells: detour to ${this.#names([to])} via ${this.#names([via])}`);
      else this.#say(host, `tells: ${kind}`);
    }
  }

  #carry(from, to, bytes) {
    const { kind } = readDatagram(bytes);
    if (to.swallows && kind === 'token') return;
    const drop = this.#drops.indexOf(`${kind} ${from.name}`);
    if (drop >= 0) this.#say(from, `(that ${this.#drops.splice(drop, 1)[0].split(' ')[0]} is lost)`);
    else if (!this.#cuts.has(`${from.name} ${to.name}`)) {
      this.#agenda.after(LINK_MS, () => this.#step(to, (node, now) => node.receive(bytes, now)));
    }
  }

  #label({ kind, body, epoch }) {
    if (kind === 'ring') return `ring ${epoch.join('.')} (${this.#names(body)})`;
    return kind === 'remove' ? `remove ${this.#names([body])}` : JSON.stringify(body);
  }

  #names(ids) {
    return ids.map((id) => this.#hosts[id].name).join(' ');
  }

  host(name) {
    return this.#hosts.find((host) => host.name === name);
  }

  #say(host, text) {
    this.print(`${this.#agenda.now.toFixed(0).padStart(5)} ms  ${host.name} ${text}`);
  }
}
