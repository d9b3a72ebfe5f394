import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { type WebSocket, WebSocketServer } from 'ws';
import { botPlayer } from '../../../src/bots/seat/index.js';
import { seededRandom } from '../../../src/core/random.js';
import { type BotFault, BotLink, botwarsPlayer } from '../../../src/gateways/botwars/index.js';
import { refereeRing } from '../minitruco/referee-ring.js';

/** The bot's three cards, which count 28, and then its rival's, which count 29. */
const DECK = ['1e', '7e', '3o', '4c', '5c', '6b'];
const carta = (numero: number, palo: string) => ({ palo, numero });
const call = (mensaje: string) => ({ mensaje, carta: null });
const play = (numero: number, palo: string) => ({ mensaje: 'carta', carta: carta(numero, palo) });
const OPENING = ['envido', 'real envido', 'falta envido', 'truco', 'carta', 'irse al mazo'].map(call);

type Answer = object | string | ((socket: WebSocket) => void);
const SILENCE: Answer = () => {};

/** A bot that gives these answers in turn, and then throws in every hand. */
async function scriptedBot(answers: Answer[]) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  const bot = { url: '', heard: [], connections: 0, hungUp: Promise.resolve<unknown>(undefined) };
  server.on('connection', (socket) => {
    bot.connections++;
    bot.hungUp = new Promise((resolve) => socket.on('close', resolve).on('error', () => {}));
    socket.on('message', (frame) => {
      const message = JSON.parse(String(frame));
      bot.heard.push(message);
      if (message.mensaje !== 'pedirJugada') return;
      const answer = answers.shift() ?? message.jugadasDisponibles.at(-1);
      if (typeof answer === 'function') answer(socket);
      else socket.send(typeof answer === 'string' ? answer : JSON.stringify(answer));
    });
  });
  await once(server, 'listening');
  onTestFinished(() => server.close());
  return Object.assign(bot, { url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}` });
}

/** The rival makes these calls when it can, and else plays its first card, accepts, or says its count. */
function rival(calls: string[]) {
  const decide = (_view, moves) => {
    const wanted = moves.find((move) => move.call !== undefined && move.call === calls[0]);
    if (wanted) calls.shift();
    return wanted ?? moves.find((move) => move.type === 'play' || move.call === 'quiero') ?? moves[0];
  };
  return botPlayer({ decide, random: seededRandom(1), paceMs: 0, onFault: expect.unreachable });
}

async function playGame(link: BotLink, { decks = [DECK], calls = [], dealer = 1, rules = [] } = {}) {
  const faults: BotFault[] = [];
  const player = botwarsPlayer({ link, paceMs: 0, random: seededRandom(1), onFault: (fault) => faults.push(fault) });
  const table = { game: 'truco-argentino', rules: ['target=15', ...rules], players: [player, rival(calls)], dealer };
  await refereeRing([...decks])({ ...table, signal: new AbortController().signal });
  return faults;
}

async function session(answers: Answer[], options = {}, patienceMs = 60_000) {
  const bot = await scriptedBot(answers);
  const link = new BotLink(bot.url, patienceMs);
  const faults = await playGame(link, options);
  link.hangUp();
  await bot.hungUp;
  const all = (mensaje: string) => bot.heard.filter((message) => message.mensaje === mensaje);
  return { ...bot, faults, all };
}

test('a hand is told exactly as the protocol says, and any form of "no card" is accepted', async () => {
  const answers = [{ mensaje: 'envido' }, { mensaje: 'truco', carta: carta(0, '') }, play(3, 'oro'), call('quiero')];
  const { heard, faults } = await session([...answers, play(1, 'espada')], { calls: ['quiero', 'quiero', 'retruco'] });
  const ask = (jugadaAnterior, jugadasDisponibles, cartasEnMesa = [], cartasEnMesaOponente = []) => ({
    mensaje: 'pedirJugada',
    cartasEnMesa,
    cartasEnMesaOponente,
    jugadaAnterior,
    jugadasDisponibles,
  });
  expect(heard.slice(0, 9)).toEqual([
    { mensaje: 'iniciarMano', cartas: [carta(1, 'espada'), carta(7, 'espada'), carta(3, 'oro')], esMano: true },
    ask(call(''), OPENING),
    { mensaje: 'resultadoEnvido', ganado: false, tantosOponente: 29 },
    ask(call('quiero'), OPENING.slice(3)),
    ask(call('quiero'), OPENING.slice(4)),
    ask(call('retruco'), ['vale 4', 'quiero', 'no quiero'].map(call), [carta(3, 'oro')]),
    ask(play(4, 'copa'), ['vale 4', 'carta', 'irse al mazo'].map(call), [carta(3, 'oro')], [carta(4, 'copa')]),
    { mensaje: 'resultadoMano', jugadaAnterior: play(5, 'copa'), puntos: 3, puntosOponente: 2 },
    expect.objectContaining({ mensaje: 'iniciarMano', esMano: false }),
  ]);
  expect([heard.at(-1), faults]).toEqual([{ mensaje: 'resultadoPartida', ganada: false }, []]);
});

test.each([
  ['mano', 1, 0],
  ['not mano', 0, 28],
])("an envido's winner who is %s hears only a count that was said", async (_name, dealer, tantosOponente) => {
  const decks = [[...DECK.slice(3), ...DECK.slice(0, 3)]];
  const { all } = await session([call('envido')], { decks, dealer });
  expect(all('resultadoEnvido')).toEqual([{ mensaje: 'resultadoEnvido', ganado: true, tantosOponente }]);
});

test('a flor is settled without a word of it to the bot', async () => {
  const decks = [['1e', '7e', '3e', '4c', '5c', '6c']];
  const { heard, faults } = await session([], { decks, rules: ['flor=true'] });
  expect(heard[1]).toMatchObject({ jugadaAnterior: call(''), jugadasDisponibles: OPENING.slice(3) });
  expect(JSON.stringify(heard)).not.toContain('flor');
  expect(faults).toEqual([]);
});

test.each<[string, Answer, RegExp]>([
  ['junk', '<html>', /"<html>", which is not a JSON object/],
  ['a move that was not offered', call('vale 4'), /"vale 4" when it was offered envido, real envido/],
  ["its rival's card", play(4, 'copa'), /the 4 of "copa", which it does not hold/],
  ['no card', call('carta'), /without a card/],
  ['a binary frame', (socket) => socket.send(Buffer.from('{}')), /binary/],
  ['a huge frame', (socket) => socket.send('x'.repeat(1_000_000)), /over 16384 bytes/],
  ['a disconnection', (socket) => socket.terminate(), /closed the connection/],
])('%s costs the hand, and the bot plays the next', async (_name, answer, reason) => {
  const { all, faults } = await session([answer]);
  expect(faults).toEqual([{ reason: expect.stringMatching(reason), loses: 'hand' }]);
  expect(all('resultadoMano').at(-1)).toMatchObject({ puntos: 0, puntosOponente: 15 });
  expect(all('iniciarMano')).toHaveLength(15);
});

test('a fault in answer to a call refuses it, and then throws in the hand unasked', async () => {
  const { heard } = await session(['junk'], { dealer: 0, calls: ['envido'] });
  expect(heard[2]).toEqual({
    mensaje: 'resultadoMano',
    jugadaAnterior: call('irse al mazo'),
    puntos: 0,
    puntosOponente: 2,
  });
});

test('three faults in a row cost the game, and a good answer between them does not', async () => {
  const { faults, heard } = await session(['1', '2', call('irse al mazo'), '3', '4', '5']);
  expect(faults.map(({ loses }) => loses)).toEqual(['hand', 'hand', 'hand', 'hand', 'game']);
  expect(heard.at(-1)).toEqual({ mensaje: 'resultadoPartida', ganada: false });
});

test('a bot that never answers loses the game', async () => {
  const faults = await playGame(new BotLink((await scriptedBot([SILENCE, SILENCE, SILENCE])).url, 100));
  // A busy machine may not even connect in that time.
  expect(faults.at(-1)).toEqual({ reason: expect.stringContaining('answer in 0.1 s'), loses: 'game' });
});

test('a late answer is not taken for the answer to the next question', async () => {
  const late = (socket: WebSocket) => socket.once('message', () => socket.send('late'));
  const bot = await scriptedBot([late, 'prompt']);
  const link = new BotLink(bot.url, 1000);
  onTestFinished(() => link.hangUp());
  const question = { mensaje: 'pedirJugada' };
  link.dial();
  expect(await link.ask(question, () => true)).toEqual({ fault: 'did not answer in 1 s' });
  link.send({ mensaje: 'resultadoPartida', ganada: false });
  expect(await link.ask(question, () => true)).toEqual({ frame: 'prompt' });
});

test('a server that never completes the handshake loses the game', async () => {
  const mute = createServer((socket) => socket.resume().on('error', () => {})).listen(0, '127.0.0.1');
  await once(mute, 'listening');
  onTestFinished(() => void mute.close());
  const faults = await playGame(new BotLink(`ws://127.0.0.1:${(mute.address() as AddressInfo).port}`, 50));
  expect(faults).toEqual([{ reason: expect.stringContaining('cannot be reached'), loses: 'game' }]);
});

test('one connection serves game after game', async () => {
  const bot = await scriptedBot([]);
  const link = new BotLink(bot.url, 60_000);
  expect([await playGame(link), await playGame(link)]).toEqual([[], []]);
  link.hangUp();
  await bot.hungUp;
  expect([bot.connections, bot.heard.filter(({ mensaje }) => mensaje === 'resultadoPartida').length]).toEqual([1, 2]);
});
