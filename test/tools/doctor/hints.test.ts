import { expect, test } from 'vitest';
import { PROTOCOL_VERSION } from '../../../src/core/peer/index.js';
import type { Card } from '../../../src/node/probes/datagram.js';
import { packageVersion } from '../../../src/node/system/version.js';
import { type Round, weigh } from '../../../src/tools/doctor/evidence.js';
import { hintsOf } from '../../../src/tools/doctor/hints.js';
import { literalSeats } from '../../../src/tools/doctor/table.js';

const players = ['Ana', 'Bia', 'Caio'].map((name, id) => ({ id, name, addr: '127.0.0.1', port: 20001 + id }));
const seats = players.map(({ id, name }) => ({ id, name }));
const settings = { game: 'fodinha', rules: {}, dealing: 'fair' as const, dealer: 0, seats };
const ROUTES = ['0', '1', '2', '010', '020', '0120', '0210', '01210', '02120'];

/** A round from Ana's seat in which no route that contains one of `lost` comes back. */
function round(lost: string[] = [], bia: Partial<Card> = {}): Round {
  return ROUTES.map((stops) => {
    const route = [...stops].map(Number);
    const seat = route[route.length >> 1] ?? 0;
    const card: Card = {
      seat,
      role: 'node',
      version: packageVersion(),
      protocol: PROTOCOL_VERSION,
      settings,
      heard: [],
    };
    const answer = { ms: 1, card: route.length % 2 === 1 ? { ...card, ...(seat === 1 && bia) } : undefined };
    return lost.some((part) => stops.includes(part)) ? { route, large: true } : { route, large: true, answer };
  });
}

const thrice = (one: Round) => [one, one, one];

function hints(rounds: Round[]) {
  const table = { players, settings, bind: undefined };
  return hintsOf({ table, seats: literalSeats(players), home: 0, findings: weigh(rounds, 0) }).map(
    ({ text }) => text.en,
  );
}

test.each(['01', '10', '02', '20', '12', '21'])('the link %s is blamed when it is cut, and no other', (cut) => {
  const [from, to] = [...cut].map((id) => players[Number(id)]?.name);
  expect(hints(thrice(round([cut])))).toEqual([
    expect.stringMatching(`from ${from} do not reach ${to}, so .* one way`),
  ]);
});

test('a link that is cut both ways is not called one-way', () => {
  expect(hints(thrice(round(['12', '21'])))).toEqual([
    expect.stringMatching(/from Bia do not reach Caio\./),
    expect.stringMatching(/from Caio do not reach Bia\./),
  ]);
});

test('a seat that hears nothing on loopback is laid to the configs, and not to a firewall', () => {
  const deaf = round(['01', '21']).map((one) =>
    one.answer?.card ? { ...one, answer: { ...one.answer, card: { ...one.answer.card, heard: [[1, 'sound']] } } } : one,
  );
  expect(hints(thrice(deaf))).toEqual([
    expect.stringMatching(/^Bia's datagrams get out.*different ports.*same file\.$/),
  ]);
});

test('a link that carried one probe, or lost only two, is not blamed', () => {
  expect(hints([...thrice(round(['12'])), round()])).toEqual([]);
  expect(weigh([round(['12']), round(['12'])], 0).link(1, 2)).toBe('unknown');
});

test('the link between two seats that never ran at the same time is untested, not cut', () => {
  const { link } = weigh([...thrice(round(['1'])), ...thrice(round(['2']))], 0);
  expect([link(0, 1), link(0, 2), link(1, 2), link(2, 1)]).toEqual(['works', 'works', 'unknown', 'unknown']);
});

test.each([
  ['another release', { version: '9.9.9' }, /Bia runs anel 9.9.9, and this machine [\d.]+\. Install/],
  ['another protocol', { protocol: 99 }, /protocols 99 and \d+, which cannot play together/],
  ['another seat', { seat: 2 }, /What answers at Bia's address, 127.0.0.1:20002, is seat 2/],
  [
    'other settings',
    { settings: { ...settings, dealing: 'dealer' } },
    /Bia has other settings \(dealing: fair here, dealer there\)/,
  ],
  ['no settings', { settings: undefined }, /Bia's settings are too long to compare/],
])('a card with %s is called out', (_what, bia, hint) => {
  expect(hints([round([], bia)])).toEqual([expect.stringMatching(hint)]);
});

/** Every route passes small probes, and those that contain one of `narrow` lose large ones. */
const twoSizes = (narrow: string[]): Round => [
  ...round(narrow),
  ...round().flatMap(({ route }) =>
    route.length > 1 ? { route, large: false, answer: { ms: 1, card: undefined } } : [],
  ),
];

test.each([
  [['02', '12'], /drops large datagrams between Caio and Ana, Bia: probes of 192 bytes pass, and none of 1200/],
  [['12'], /drops large datagrams between Bia and Caio/],
])('large probes that are lost on %s are blamed on their size, and on no firewall', (narrow, hint) => {
  expect(hints(thrice(twoSizes(narrow)))).toEqual([expect.stringMatching(hint)]);
});

test('large probes that are lost where small ones often are too are not blamed on their size', () => {
  const lossy = twoSizes(['12']).map((trial) =>
    trial.route.join('').includes('12') ? { ...trial, answer: undefined } : trial,
  );
  expect(hints([...thrice(twoSizes(['12'])), ...thrice(lossy)])).toEqual([]);
});
