import { Keyring, makeDeal, parsePublicKeys } from '../../../src/core/dealing/index.js';
import { derive } from '../../../src/core/dealing/primitives.js';

/** A node's secrets, from a label. */
export function selfOf(node, label) {
  const keyring = new Keyring(derive(new Uint8Array(32), [node, label]));
  return { node, keyring, root: keyring.root('') };
}

/** Runs one protocol on every node's copy, with no ring. Returns each copy's result; `wire` gets every part. */
export function runTogether(selves, protocols, wire = []) {
  let parts = new Map();
  for (;;) {
    const steps = protocols.map((protocol) => protocol.next(parts));
    if (steps[0].done) return steps.map(({ value }) => value);
    parts = new Map();
    for (const [at, { node, root }] of selves.entries()) {
      const duty = steps[at].value.duties.find((owed) => owed.node === node);
      if (duty) parts.set(node, duty.write(root));
    }
    wire.push(...parts.values());
  }
}

export function dealLocally(dealing, selves, deck, readers, wire) {
  const nodes = selves.map(({ node }) => node);
  const keys = new Map(selves.map(({ node, keyring }) => [node, parsePublicKeys(keyring.publicKeys)]));
  const deals = selves.map((self) =>
    makeDeal(dealing, { number: 1, deck, nodes, readers: new Map(readers.entries()), keys, self }),
  );
  const run = (start) => runTogether(selves, deals.map(start), wire);
  run((deal) => deal.shuffle());
  return { deals, run };
}
