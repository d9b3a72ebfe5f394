/** The examples and test vectors of the manual, made by the code. */
import { cardPoint, slotKey } from '../../src/core/dealing/blinding.js';
import { draw, encode, hashText, Keyring, makeDeal, parsePublicKeys } from '../../src/core/dealing/index.js';
import { derive } from '../../src/core/dealing/primitives.js';
import { entrySignerOf, signerOf } from '../../src/core/peer/setup.js';
import { EntrySigner, gameIdOf, offenceOf } from '../../src/core/ring/index.js';
import { testify } from '../../src/core/ring/token/witness.js';
import { canonicalJson } from '../../src/core/ring/wire/genesis.js';
import { withMac } from '../../src/core/ring/wire/mac.js';
import { runTogether } from '../core/dealing/local.js';
import { crash, stage, untilTold } from '../tools/simulator/stage.js';

const hex = (bytes) => Buffer.from(bytes).toString('hex');
const json = JSON.stringify;
const rows = (...pairs) => pairs.map(([name, value]) => `${name.padEnd(22)}${value}`).join('\n');

/** On one line if that is short, else a field to a line. */
function pretty(value, indent = '') {
  if (json(value).length + indent.length <= 100 || typeof value !== 'object') return json(value);
  const inner = `${indent}  `;
  const items = Object.entries(value).filter(([, item]) => item !== undefined);
  const list = Array.isArray(value);
  const lines = items.map(([key, item]) => `${inner}${list ? '' : `${json(key)}: `}${pretty(item, inner)}`);
  return `${list ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${list ? ']' : '}'}`;
}

/** Three nodes play, one loses its journal and comes back, and one chats: that takes every honest kind of frame. */
function frames() {
  const sent = [];
  const world = stage({ nodes: 3, listen: ({ trace }) => trace?.direction === 'out' && sent.push(trace) });
  untilTold(world, 0, 'bid');
  for (const host of world.hosts) host.act((peer) => peer.say('oi'));
  untilTold(world, 0, 'chat', 3);
  const before = sent.length;
  crash(world, 2, 3000, 'lost');
  untilTold(world, 0, 'returned');
  const find = (kind, wanted = () => true, from = 0) =>
    sent.slice(from).find(({ frame }) => frame.kind === kind && wanted(frame.body));
  const chosen = {
    hello: find('hello'),
    welcome: find('welcome', undefined, before),
    token: find('token', ({ entries }) => entries.length === 1 && entries[0].body.move?.type === 'bid'),
    ack: find('ack'),
    wake: find('wake'),
    status: find('status', ({ state, hears }) => state === 'seeking' && hears.length > 0, before),
    propose: find('propose', undefined, before),
    promise: find('promise', undefined, before),
    fetch: find('fetch'),
    log: find('log'),
  };
  // The first entry stands for a whole batch, which would fill a page.
  chosen.log.frame.body.entries.length = 1;
  const fields = ['magic 4', 'version 1', 'kind 1', 'part 1', 'parts 1', 'from 2', 'to 2', 'via 2', 'game 8'];
  const rest = ['counter 4', 'proposer 2', 'hop 4', 'whole 4', 'checksum 4', 'body 99'];
  let bytes = chosen.wake.datagrams[0];
  const datagram = [...fields, ...rest].map((field) => {
    const [name, size] = field.split(' ');
    const value = bytes.subarray(0, size);
    bytes = bytes.subarray(size);
    return [name, `${hex(value)}${name === 'body' || name === 'magic' ? `   ${value}` : ''}`];
  });
  const bodies = Object.entries(chosen).map(([kind, { frame }]) => [kind, pretty(frame.body)]);
  return { ...Object.fromEntries(bodies), datagram: rows(...datagram) };
}

function firstHand() {
  const world = stage({ nodes: 2, rules: { oneCard: 'ordinary' } });
  untilTold(world, 0, 'update_hp');
  const { log } = world.safety;
  const hand = log.slice(1, log.findIndex(({ body }) => body.says?.type === 'update_hp') + 1);
  const shortened = (_, value) => (typeof value === 'string' && value.length > 16 ? `${value.slice(0, 6)}…` : value);
  return hand.map(({ from, body }) => `node ${from}  ${json(body, shortened)}`).join('\n');
}

function twoNodes(ending = '') {
  const seeds = [1, 2].map((byte) => Buffer.alloc(32, byte));
  const keyrings = seeds.map((seed) => new Keyring(seed));
  const seats = [
    { id: 0, name: 'Ana' },
    { id: 1, name: 'Bia' },
  ];
  const genesis = {
    terms: { order: [0, 1], settings: { game: 'example', rules: {}, dealing: 'fair', seats, dealer: 0 } },
    greetings: keyrings.map(({ publicKeys }, id) => ({
      id,
      nonce: encode(Buffer.alloc(16, id)) + ending,
      keys: publicKeys,
    })),
  };
  return { seeds, keyrings, genesis, game: gameIdOf(genesis, hashText) };
}

function guardedVectors() {
  const { keyrings, genesis, game } = twoNodes('.2');
  const signers = keyrings.map((keyring) => entrySignerOf(genesis, keyring));
  const [{ start, mac }] = signers;
  const texts = [];
  const telling = (other, text) => texts.push(text) && mac(other, text);
  const place = { self: 0, epoch: [1, 0], members: [0, 1] };
  const wake = { kind: 'wake', game, from: 0, to: 1, via: null, epoch: place.epoch, hop: 0 };
  const body = withMac(wake, '{"origin":0}', telling);
  const promises = signers.map((signer) =>
    signer.signedPromise(place.epoch, place.members, { log: start, vote: false }),
  );
  const entry = signers[0].signed(start, { epoch: place.epoch, from: 0, seq: 1, kind: 'ring', body: [0, 1], promises });
  const end = signers[0].next(start, entry);
  const onward = testify(telling, place, 1, 0, end);
  return {
    mac: rows(
      ['game id', game],
      ['the key of 0 and 1', encode(keyrings[0].keyWith(parsePublicKeys(keyrings[1].publicKeys), game))],
      ['the MAC is of', texts[0]],
      ['the body is', body],
    ),
    chain: rows(
      ['the empty log', json(start)],
      ['node 0 signs', signers[0].entryText(start, entry)],
      ['the next position', json(end)],
    ),
    witness: rows(['the MAC is of', texts[1]], ['onward, from 0 to 0', onward]),
  };
}

function vectors() {
  const { seeds, keyrings, genesis, game } = twoNodes();
  const selves = keyrings.map((keyring, node) => ({ node, keyring, root: keyring.root(game) }));

  const texts = [];
  const signers = keyrings.map((keyring) => {
    const signer = signerOf(genesis, keyring);
    return new EntrySigner(game, { ...signer, sign: (text) => texts.push(text) && signer.sign(text) });
  });
  const entry = signers[0].signed(signers[0].start, { epoch: [1, 0], from: 0, seq: 1, kind: 'ring', body: [0, 1] });
  const batch = { after: { count: 0, epoch: [0, 0] }, entries: [entry] };
  const vouch = signers[1].batchSignature(batch);
  const forged = { ...batch, entries: [{ ...entry, body: [1] }] };
  const forgery = { ...forged, vouch: signers[1].batchSignature(forged), by: 1 };
  if (!offenceOf(signers[0], forgery)) throw new Error('the example of a forgery proves nothing');

  const deal = (dealing) => {
    const keys = new Map(keyrings.map(({ publicKeys }, node) => [node, parsePublicKeys(publicKeys)]));
    const order = { number: 1, deck: ['4o', '5o', '6o'], nodes: [0, 1], readers: new Map([[0], [1]].entries()), keys };
    const deals = selves.map((self) => makeDeal(dealing, { ...order, self }));
    const parts = [];
    const run = (start) => runTogether(selves, deals.map(start), parts);
    run((each) => each.shuffle());
    run((each) => each.open([1], 1));
    // Under `fair`, a slot that both read takes the parcels.
    if (dealing === 'fair') {
      const again = selves.map((self) => makeDeal(dealing, { ...order, readers: new Map([[0, [0, 1]]]), self }));
      const sent = [];
      runTogether(
        selves,
        again.map((each) => each.shuffle()),
        sent,
      );
      parts.push(sent[4]);
    }
    const cards = deals.map(({ known }, slot) => known.get(slot)).join(' ');
    return (...names) => [['slots 0 and 1 will be', cards], ...names.map((name, at) => [name, json(parts[at])])];
  };
  const [{ root }] = selves;
  const digest = hashText(game);
  const hashed = json([digest, entry.epoch, entry.from, entry.seq, entry.kind, entry.body]);
  const bid = { type: 'move', step: 4, seat: 1, move: { type: 'bid', bid: 0 } };
  const hashedNext = json([hashText(hashed), entry.epoch, 1, 1, 'data', bid]);
  const shares = [];
  const [drawn] = runTogether(
    selves,
    selves.map(() => draw(1, [0, 1], [6, 1000])),
    shares,
  );
  const rounds = ['commit by 0', 'commit by 1', 'reveal by 0', 'reveal by 1'];
  return {
    draw: rows(...rounds.map((name, at) => [name, json(shares[at])]), ['below 6 and 1000', drawn.join(' ')]),
    'game-id': rows(['genesis', canonicalJson(genesis)], ['id', game]),
    signatures: rows(['node 0 signs', texts[0]], ['sig', entry.sig], ['node 1 signs', texts[1]], ['vouch', vouch]),
    forgery: pretty(forgery),
    digest: rows(
      ['game id', game],
      ['first digest', digest],
      ['then it hashes', hashed],
      ['second digest', hashText(hashed)],
      ['then it hashes', hashedNext],
      ['third digest', hashText(hashedNext)],
    ),
    secrets: rows(
      ['game id', game],
      ...selves.flatMap(({ node, keyring, root }) => [
        [`node ${node}'s seed`, `32 bytes of 0${seeds[node][0]}`],
        [`node ${node}'s keys`, keyring.publicKeys],
        [`node ${node}'s root`, encode(root)],
      ]),
    ),
    dealer: rows(
      ['salt of slot 0', encode(derive(root, ['salt', 1, 0], 16))],
      ...deal('dealer')('shuffle by 0', 'open slot 1, by 1'),
    ),
    fair: rows(
      ['point of 4o', encode(cardPoint('4o'))],
      ["0's key to slot 0", encode(slotKey(root, 1, 0))],
      ...deal('fair')(
        'shuffle by 0',
        'mix by 1',
        'lock by 0',
        'lock by 1',
        'keys by 0',
        'keys by 1',
        'open slot 1, by 1',
        'keys by 0, had the deal been of slot 0 alone, for both to read:\n'.padEnd(86),
      ),
    ),
  };
}

export const examples = () => ({ ...frames(), ...vectors(), ...guardedVectors(), 'first-hand': firstHand() });
