// Replays sessions recorded from miniTruco's own server, and games from its engine, over real sockets.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { makeDeck, RANKS_OF_40 } from '../../src/games/shared/rules/cards.js';
import { playRing } from '../../src/gateways/minitruco/gateway.js';
import { Client, enter } from '../gateways/minitruco/client.js';
import { refereeRing } from '../gateways/minitruco/referee-ring.js';
import { serve } from '../gateways/minitruco/serve.js';

const PLACES = [1, 2, 3, 4];
const read = (path: string) => readFileSync(resolve('../shared', path), 'utf8').trim().split('\n');

/** `way` is > from the client, < to it, or * for its closing. Keepalives are left out: the unit tests have them. */
function transcript(name: string) {
  return read(`protocols/minitruco-transcripts/${name}.txt`)
    .map((row) => /^ *[\d.]+ (\w?)([<>*]) (.*)$/.exec(row))
    .flatMap((match) => (match ? [{ who: match[1], way: match[2], line: match[3] }] : []))
    .filter(({ line }) => !/^K \d{13}$/.test(line));
}

const withoutChance = (line: string) =>
  line
    .replace(/^([TDCHGA] .*) \d+$/, '$1 frase')
    .replace(/sem_nome_\d{1,3}$/, 'sem_nome_N')
    .replace(/^! T .+/, '! T text')
    .replace(/PRI-\d{5}$/, 'PRI-code');

/** Sends what the clients sent, and expects each line that they got and no other. */
async function replay(port: number, rows, blur = withoutChance) {
  const clients = new Map<string, Client>();
  const codes = new Map<string, string>();
  const frases = new Map<string, string>();
  for (const { who, way, line } of rows) {
    const client = clients.get(who) ?? new Client(port);
    clients.set(who, client);
    if (way === '>') client.send(line.replace(/PRI-\d+/, (code) => codes.get(code) ?? code));
    if (way === '*') await client.closed;
    if (way !== '<') continue;
    const got = await client.next();
    expect(blur(got), `${who}< ${line}`).toBe(blur(line));
    if (/PRI-\d+$/.test(line)) codes.set(line.slice(-9), got.slice(-9));
    if (!/^[TDCHGA] /.test(line)) continue;
    expect(got, 'one frase for all').toBe(frases.get(line) ?? got);
    frases.set(line, got);
  }
  for (const client of clients.values()) if (!client.socket.destroyed) expect(await client.drain()).toEqual([]);
}

test('the lobby answers as recorded, on real rings', async () => {
  const rows = transcript('lobby')
    // What is left of h and k is their closing; a ends by closing its own side.
    .filter(({ who, way }) => !'hk'.includes(who) && !(who === 'a' && way === '*'))
    // The one difference that is meant: nobody may be called bot.
    .map((row) => (row.way === '<' && row.line === 'N bot' ? { ...row, line: 'N sem_nome_1' } : row));
  expect(rows.length).toBeGreaterThan(60);
  await replay(await serve(playRing), rows, (line) => withoutChance(line).replace(/^(M \d)( \w\w){3}$/, '$1 cards'));
});

test('four clients reach a mão de 10 as recorded, and its illegal raise is ignored', async () => {
  const all = transcript('mao-de-10');
  const rows = all.slice(0, all.findLastIndex(({ way }) => way === '>') + 1);
  const hands = PLACES.map((place) => rows.filter(({ who, line }) => who === `${place}` && line.startsWith('M ')));
  const decks = hands[0].map((_, at) => hands.flatMap((own) => own[at].line.split(' ').slice(2)));
  expect(decks).toHaveLength(6);
  await replay(await serve(refereeRing(decks)), rows);
});

test('a whole game reads as recorded from seat 1', async () => {
  const rows = transcript('game').filter(({ way }) => way !== '*');
  // The record shows of the bots only what they did. Hands that allow just that are made up, and clients play them.
  const hands = rows
    .map(({ way, line }) => (way === '<' ? `\n${line}` : ''))
    .join('')
    .split('\nM ')
    .slice(1)
    .map((text) => {
      const [first, ...rest] = text.split('\n').map((line) => line.split(' '));
      const spare = makeDeck(RANKS_OF_40).filter((card) => !text.includes(card));
      const plays = (place) => rest.filter(([letter, seat]) => letter === 'J' && seat === `${place}`);
      const others = [2, 3, 4].map((place) => [0, 1, 2].map((at) => plays(place)[at]?.[2] ?? spare.pop()));
      return { deck: [...first.slice(1, 4), ...others.flat(), first[4]], others };
    });
  const port = await serve(refereeRing(hands.map(({ deck }) => deck)));
  const clients = [new Client(port)];
  let hand = { others: [] };
  for (const { way, line } of rows) {
    if (line === 'Q') {
      for (const place of [2, 3, 4]) clients.push(await enter(port, `p${place}`, 'PUB P'));
      await clients[0].drain();
    }
    const [letter, place, value] = line.split(' ');
    if (way === '>') {
      clients[0].send(line);
      continue;
    }
    if (letter === 'M') hand = hands.shift();
    if (/^[JTDCH] [234]/.test(line)) {
      const card = letter === 'J' && hand.others[place - 2].shift();
      clients[place - 1].send(card ? `J ${card}${value ? '' : ' T'}` : letter === 'H' ? `H ${value}` : letter);
    }
    expect(withoutChance(await clients[0].next())).toBe(withoutChance(line));
  }
  expect(hands).toEqual([]);
});

const MODES = { paulista: 'P', mineiro: 'M', 'manilha-velha': 'V', 'baralho-limpo': 'L' };
const WORDS = { raise: 'T', accept: 'D', run: 'C', play_hand: 'H T', fold_hand: 'H F' };

/** A recorded hand as rows of a transcript, worked out from the record alone. */
function handRows({ opener, vira, cards, actions, tricks, score }) {
  const rows = [];
  const tell = (lineFor) => {
    for (const place of PLACES) if (lineFor(place)) rows.push({ who: `${place}`, way: '<', line: lineFor(place) });
  };
  const deciding = actions[0].do.endsWith('_hand') && actions[0].seat % 2;
  tell((place) => ['M', opener, ...cards[place], ...(vira ? [vira] : [])].join(' '));
  tell((place) => place % 2 === deciding && `F ${cards[((place + 1) % 4) + 1].join(' ')}`);
  if (deciding === false) tell(() => `V ${opener} F`);
  let [done, trick, stake] = [0, [], 0];
  for (const { seat, card, face_down: down, to, do: what } of actions) {
    rows.push({ who: `${seat}`, way: '>', line: WORDS[what] ?? `J ${card}${down ? ' T' : ''}` });
    stake = to ?? stake;
    if (what === 'raise' || what === 'accept') tell(() => `${WORDS[what]} ${seat} ${stake} 0`);
    else if (what === 'run') tell(() => `C ${seat} 0`);
    else if (what !== 'play') tell(() => `H ${seat} ${WORDS[what].at(-1)} 0`);
    if (what === 'play_hand') tell(() => `V ${opener} F`);
    if (what !== 'play') continue;
    tell((place) => (!down ? `J ${seat} ${card}` : place === seat ? `J ${seat} ${card} T` : `J ${seat}`));
    trick.push({ seat, down });
    let next = (seat % 4) + 1;
    if (trick.length === 4) {
      const { team, next_leader: leader } = tricks[done++];
      tell(() => `R ${team || 3} ${leader}`);
      [next, trick] = [leader, []];
      if (actions.at(-1).card === card) break;
    }
    const mayHide = done > 0 && !trick.some((play) => play.down && play.seat % 2 === next % 2);
    tell(() => `V ${next} ${mayHide ? 'T' : 'F'}`);
  }
  tell(() => `O ${score.join(' ')}`);
  return rows;
}

test.each(Object.entries(MODES))(
  'every recorded game of %s is told line by line to four clients',
  async (name, mode) => {
    const games = read(`truco-games/${name}.jsonl`).map((line) => JSON.parse(line));
    const deckOf = ({ cards, vira }) => [...PLACES.flatMap((place) => cards[place]), ...(vira ? [vira] : [])];
    const port = await serve(refereeRing(games.flatMap(({ hands }) => hands.map(deckOf))));
    const clients = [];
    for (const place of PLACES) clients.push(await enter(port, `p${place}`, `PUB ${mode}`));
    await Promise.all(clients.map((client) => client.drain()));
    expect(games.length).toBeGreaterThan(0);
    for (const [at, { hands, winner }] of games.entries()) {
      const toAll = (lineFor) => PLACES.map((place) => ({ who: `${place}`, way: '<', line: lineFor(place) }));
      const rows = [...toAll((place) => `P ${place}`), ...hands.flatMap(handRows), ...toAll(() => `G ${winner} 0`)];
      clients[0].send('Q');
      for (const { who, way, line } of rows) {
        if (way === '>') clients[who - 1].send(line);
        else {
          const got = withoutChance(await clients[who - 1].next());
          if (got !== withoutChance(line)) expect(got, `game ${at + 1}, seat ${who}`).toBe(withoutChance(line));
        }
      }
    }
    expect(await Promise.all(clients.map((client) => client.drain()))).toEqual([[], [], [], []]);
  },
);
