import { ownAddresses } from '../../node/config/machine.js';
import { stretch } from '../../node/envelope/key.js';
import { NodeError, systemClock } from '../../node/index.js';
import { Answerer } from '../../node/probes/index.js';
import { AddressBook, type Endpoint, literalEndpoint } from '../../node/system/addresses.js';
import { addressesOf } from '../../node/system/resolver.js';
import { Sockets } from '../../node/system/sockets.js';
import { pairsOf } from './evidence.js';
import { type Case, type Hint, hint, hintsOf } from './hints.js';
import { type Home, pause, SURVEY_MS, survey } from './survey.js';
import { endpointHere, isHere, isLoopback, type Located, locate, type Table } from './table.js';

/** Another doctor has finished once it has sent nothing for so long. */
const QUIET_MS = 1500;

export interface ExamineOptions {
  table: Table;
  /** This machine's seats. If empty, those that have one of its addresses. */
  own: readonly number[];
  secret: string | undefined;
  waitMs: number;
  /** Ends the examination early, with what is known. */
  signal: AbortSignal;
}

export interface Examination extends Case {
  /** This machine's seats, and whether the doctor could listen on their ports. */
  ports: ReadonlyMap<number, 'free' | 'refused'>;
  hints: Hint[];
  /** Every seat answers and agrees, and every link works. */
  sound: boolean;
}

/** One of this machine's seats: the doctor answers for it, or else the port could not be had. */
type Post = { seat: Located; answerer: Answerer; sockets: Sockets } | { seat: Located; refusal: NodeError };

export async function examine({ table, own, secret, waitMs, signal }: ExamineOptions): Promise<Examination> {
  const clock = systemClock;
  const [seats, key] = await Promise.all([locate(table.players), secret === undefined ? undefined : stretch(secret)]);
  const ownSeats = own.length > 0 ? own.flatMap((id) => seats.filter((seat) => seat.id === id)) : seatsHere(seats);
  const posts = await Promise.all(ownSeats.map((seat) => openPost(seat, table, key)));
  const held = posts.filter((post) => 'answerer' in post);
  const [home] = posts.flatMap((post) => homeAt(post, table) ?? []);
  const findings = await survey({ seats, home, key, clock, waitMs, signal });
  // The other doctors may still need answers. Waiting nodes probe too, and never finish.
  const deadline = clock.now() + SURVEY_MS;
  const isNeeded = (): boolean => held.some(({ answerer }) => clock.now() - answerer.probedAt < QUIET_MS);
  while (isNeeded() && clock.now() < deadline && !signal.aborted) await pause(clock, QUIET_MS / 10, signal);
  await Promise.all(held.map(({ sockets }) => sockets.close()));

  const found = { table, seats, home: home?.seat, findings };
  const refused = posts.filter((post) => 'refusal' in post).filter(({ seat }) => !findings.seat(seat.id).card);
  const hints = [
    ...(posts.length === 0 ? [seatlessHint()] : refused.map(({ refusal }) => refusalHint(refusal))),
    ...hintsOf(
      found,
      refused.map(({ seat }) => seat.id),
    ),
  ];
  const linked = pairsOf(seats).every(([from, to]) => findings.link(from.id, to.id) === 'works');
  return {
    ...found,
    ports: new Map(posts.map((post) => [post.seat.id, 'answerer' in post ? 'free' : 'refused'])),
    hints,
    sound: linked && hints.every(({ topic }) => topic === 'remark'),
  };
}

/** Loopback last, since it may be another machine's name that resolves so. */
function seatsHere(seats: readonly Located[]): Located[] {
  return seats.filter(isHere).sort((a, b) => Number(isLoopback(a)) - Number(isLoopback(b)));
}

async function openPost(seat: Located, table: Table, key: Uint8Array | undefined): Promise<Post> {
  const { players, settings, bind } = table;
  let sockets: Sockets;
  try {
    sockets = await Sockets.open(seat, bind);
  } catch (refusal) {
    if (refusal instanceof NodeError) return { seat, refusal };
    throw refusal;
  }
  // The report tells of a name that does not resolve.
  const book = new AddressBook(players, { clock: systemClock, resolve: addressesOf, onUnknown: () => {} });
  const answerer = new Answerer({
    seat: seat.id,
    seats: players.map(({ id }) => id),
    role: 'doctor',
    settings,
    key,
    clock: systemClock,
    book,
    sockets,
    send(to, datagram) {
      for (const endpoint of book.find(to)) sockets.send(datagram, endpoint);
    },
  });
  sockets.onDatagram = (datagram, source) => void answerer.take(datagram, source);
  return { seat, answerer, sockets };
}

/** A port that is taken may be held by the seat's own node, which then carries the probes. */
function homeAt(post: Post, { bind }: Table): Home | undefined {
  if ('answerer' in post) return { seat: post.seat.id, door: post.answerer };
  const door = post.refusal.blame === 'machine' ? listeningAt(post.seat, bind) : undefined;
  return door && { seat: post.seat.id, door };
}

function listeningAt(seat: Located, bind: Table['bind']): Endpoint | undefined {
  const ip = bind?.addr ?? endpointHere(seat)?.ip ?? '0.0.0.0';
  const wildcards: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };
  return literalEndpoint(wildcards[ip] ?? ip, bind?.port ?? seat.port);
}

function refusalHint({ texts, blame }: NodeError): Hint {
  if (blame === 'usage') return hint('address', texts);
  return hint('address', texts, {
    en: 'A node that holds it would answer, unless it has another password or version.',
    pt: 'Se fosse um nó, ele responderia, a não ser que tenha outra senha ou outra versão.',
  });
}

function seatlessHint(): Hint {
  const addresses = ownAddresses()
    .flatMap(({ internal, address }) => (internal ? [] : address))
    .join(', ');
  return hint('address', {
    en: `No seat is at this machine, whose addresses are: ${addresses || 'none'}. Correct your address in the config; behind a port mapping, add --seat and --bind.`,
    pt: `Nenhum lugar fica nesta máquina, cujos endereços são: ${addresses || 'nenhum'}. Corrija o seu endereço na configuração; se há redirecionamento de porta, acrescente --seat e --bind.`,
  });
}
