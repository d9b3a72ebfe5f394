// A small TrucoBotWars bot. It needs the `ws` package, which anel's own installation has.
//
//   node examples/botwars/bot.mjs 8080
//   anel botwars ws://127.0.0.1:8080 --games 10

import { WebSocketServer } from 'ws';

const BEST = ['7 oro', '7 espada', '1 basto', '1 espada'];
const NUMBERS = [4, 5, 6, 7, 10, 11, 12, 1, 2, 3];

/** From 0 for a 4 to 13 for the 1 of espada. */
function power({ palo, numero }) {
  const best = BEST.indexOf(`${numero} ${palo}`);
  return best >= 0 ? NUMBERS.length + best : NUMBERS.indexOf(numero);
}

function tantos(cartas) {
  const pips = ({ numero }) => (numero < 10 ? numero : 0);
  const counts = cartas.flatMap((a) => cartas.map((b) => (a !== b && a.palo === b.palo ? 20 + pips(a) + pips(b) : 0)));
  return Math.max(...cartas.map(pips), ...counts);
}

function choose(dealt, { cartasEnMesa, cartasEnMesaOponente, jugadaAnterior, jugadasDisponibles }) {
  const offered = (mensaje) => jugadasDisponibles.find((jugada) => jugada.mensaje === mensaje);
  const strong = dealt.filter((carta) => power(carta) >= NUMBERS.indexOf(2)).length;
  if (offered('quiero')) {
    const good = jugadaAnterior.mensaje.includes('envido') ? tantos(dealt) >= 27 : strong >= 2;
    return offered(good ? 'quiero' : 'no quiero');
  }
  if (offered('envido') && tantos(dealt) >= 26) return offered('envido');
  if (offered('truco') && strong >= 2) return offered('truco');

  // Lead the best card. Otherwise play the lowest that wins, or else the lowest.
  const hand = dealt
    .filter((carta) => !cartasEnMesa.some(({ palo, numero }) => palo === carta.palo && numero === carta.numero))
    .sort((a, b) => power(a) - power(b));
  const rival = cartasEnMesaOponente[cartasEnMesa.length];
  const carta = rival ? (hand.find((own) => power(own) > power(rival)) ?? hand[0]) : hand.at(-1);
  return { mensaje: 'carta', carta };
}

const server = new WebSocketServer({ host: '127.0.0.1', port: Number(process.argv[2] ?? 8080) });
server.on('listening', () => console.log(`ws://127.0.0.1:${server.address().port}`));
server.on('connection', (game) => {
  let dealt = [];
  game.on('error', console.error);
  game.on('message', (frame) => {
    const message = JSON.parse(frame);
    if (message.mensaje === 'iniciarMano') dealt = message.cartas;
    if (message.mensaje === 'pedirJugada') game.send(JSON.stringify(choose(dealt, message)));
  });
});
