/** The text of `anel doctor`. */

import { joined, type Phrase, type Texts } from '../../core/language.js';
import { spoken } from '../../hosting/process/messages.js';
import { hostAndPort } from '../../node/config/address.js';
import { textWidth } from '../../ui/terminal/unicode.js';
import { type LinkState, pairsOf, type Sighting } from './evidence.js';
import type { Examination } from './examine.js';
import { ipsOf, type Located } from './table.js';

const LINK_WORDS: Record<LinkState, Texts> = {
  works: { en: 'works', pt: 'funciona' },
  cut: { en: 'CUT', pt: 'CORTADO' },
  narrow: { en: 'SMALL DATAGRAMS ONLY', pt: 'SÓ DATAGRAMAS PEQUENOS' },
  unknown: { en: 'not tested', pt: 'não testado' },
};
const ROLES = { node: { en: 'its node', pt: 'o nó' }, doctor: { en: 'its doctor', pt: 'o doctor' } };
const OFF_RING = { en: ' (used only to greet and to relink)', pt: ' (usado só para saudar e religar)' };
const ALL_WELL = {
  en: 'All is well: every seat answers and agrees, and every link works.',
  pt: 'Tudo certo: todos os lugares respondem e concordam, e todos os enlaces funcionam.',
};
const UNSURE = {
  en: 'Not every link could be tested. Run this on every machine at once, or with a longer --wait.',
  pt: 'Nem todos os enlaces foram testados. Rode isto em todas as máquinas ao mesmo tempo, ou com um --wait maior.',
};

/** A line for each seat: its id, its name, its address and whatever `stateOf` says. */
export function seatLines(seats: readonly Located[], stateOf: (seat: Located) => Phrase): string[] {
  return columns(
    seats.map((seat) => {
      const { id, name, addr, port } = seat;
      const resolved = ['', addr].includes(ipsOf(seat)) ? '' : ` (${ipsOf(seat)})`;
      return [String(id), name, hostAndPort(addr, port) + resolved, spoken(stateOf(seat))];
    }),
  );
}

export function reportLines({ seats, findings, ports, hints, sound }: Examination): Phrase[] {
  const stateOf = (seat: Located): Phrase => {
    const sighting = findings.seat(seat.id);
    const port = ports.get(seat.id);
    if (port === undefined) return remoteState(seat, sighting);
    if (port === 'free') return { en: 'this machine; the port is free', pt: 'esta máquina; a porta está livre' };
    if (sighting.card?.seat !== seat.id) return { en: 'cannot listen', pt: 'não consegue escutar' };
    const { en, pt } = ROLES[sighting.card.role];
    return { en: `this machine; ${en} holds the port`, pt: `esta máquina; ${pt} está com a porta` };
  };
  const links = pairsOf(seats).flatMap(([from, to]) => {
    const state = findings.link(from.id, to.id);
    const inRing = seats.at(seats.indexOf(to) - 1) === from;
    if (!inRing && state !== 'cut' && state !== 'narrow') return [];
    return [[`${from.name} -> ${to.name}`, spoken(LINK_WORDS[state]) + spoken(inRing ? '' : OFF_RING)]];
  });
  const unsure = !sound && hints.every(({ topic }) => topic === 'remark');
  return [
    { en: 'Seats', pt: 'Lugares' },
    ...seatLines(seats, stateOf),
    { en: 'Links', pt: 'Enlaces' },
    ...columns(links),
    '',
    ...hints.map(({ text }) => `- ${spoken(text)}`),
    ...(sound ? [ALL_WELL] : []),
    ...(unsure ? [UNSURE] : []),
  ];
}

function remoteState({ id, endpoints }: Located, { alive, card, ms, mismatch, refusal }: Sighting): Phrase {
  if (endpoints.length === 0) return { en: 'the name does not resolve', pt: 'o nome não foi encontrado' };
  if (card && card.seat !== id)
    return { en: `seat ${card.seat} answers instead`, pt: `quem responde é o lugar ${card.seat}` };
  const { en, pt } = joined([...(card ? [ROLES[card.role]] : []), { en: 'answers', pt: 'responde' }], ' ');
  const time = ms?.toFixed(1);
  if (time) return { en: `${en} in ${time} ms`, pt: `${pt} em ${time.replace('.', ',')} ms` };
  if (card) return { en: `${en}, but only through another seat`, pt: `${pt}, mas só por meio de outro lugar` };
  if (mismatch) return { en: 'heard, but not understood', pt: 'dá sinal, mas não é entendido' };
  if (alive) return { en: 'heard, but does not answer', pt: 'dá sinal, mas não responde' };
  if (refusal) return { en: `cannot be sent to (${refusal})`, pt: `o envio é recusado (${refusal})` };
  return { en: 'no answer', pt: 'sem resposta' };
}

function columns(rows: readonly string[][]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => textWidth(row[column] ?? '')));
  const pad = (cell: string, column: number): string => cell + ' '.repeat(widthOf(column) - textWidth(cell));
  return rows.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}
