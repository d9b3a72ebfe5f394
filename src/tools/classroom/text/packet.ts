/**
 * The text ring's datagrams, read as leniently as is safe. What a real station does against the assignment is put up
 * with and named as a quirk. Everything is counted in bytes, since the CRC is.
 */

import { crc32 } from 'node:zlib';
import { DIALECTS, type Dialect, type Field, layoutOf, STATUSES, type Status } from './dialect.js';

/** The buffer that most students' stations read into. We send nothing longer, and read any length. */
export const MAX_FRAME_BYTES = 1024;

export type Quirk =
  | 'padding'
  | 'line_end'
  | 'spaces'
  | 'status_spelling'
  | 'everyone_spelling'
  | 'crc_whole_frame'
  | 'crc_signed'
  | 'crc_hex'
  | 'not_utf8'
  | 'text_cut'
  | 'text_changed'
  | 'everyone_marked'
  | 'extra_fields'
  | 'wrong_ip';

export interface Frame {
  readonly kind: 'frame';
  readonly status: Status;
  readonly from: string;
  readonly to: string;
  readonly text: string;
  /** As it is written, and as the text gives it. Both are null in a dialect with no CRC. */
  readonly crc: string | null;
  readonly computed: number | null;
  readonly intact: boolean;
  /** The first byte of the status, and the one after its last. */
  readonly statusAt: readonly [number, number];
}

export interface Unreadable {
  readonly kind: 'unreadable';
  /** The byte at which it went wrong, from 0. */
  readonly at: number;
  /** What should stand there: a field, or these very characters. */
  readonly wanted: { readonly field: Field } | { readonly literal: string };
  /** The dialects in which it can be read. `fodinha` is the game ring, and `anel` is the ring of `anel node`. */
  readonly looksLike: readonly string[];
}

export interface Announcement {
  /** `discover` is a newcomer's `10`, and `hello` is the `20` that answers it. */
  readonly kind: 'discover' | 'hello';
  readonly nick: string;
  readonly ip: string;
}

export type Packet = ({ readonly kind: 'token' } | Frame | Announcement | Unreadable) & { readonly quirks: Quirk[] };

/** One character a byte, so that a place in the string is a place in the datagram. */
const bytewise = (text: string): string => Buffer.from(text).toString('latin1');
const bytesOf = (raw: string): Buffer => Buffer.from(raw, 'latin1');
const textOf = (raw: string): string => bytesOf(raw).toString();
const withoutLineEnd = (raw: string): string => raw.replace(/\r?\n$/, '');

export interface Draft {
  status: Status;
  from: string;
  to: string;
  text: string;
  /** Default: the text's own. */
  crc?: number | string;
}

export function writeFrame(dialect: Dialect, { status, from, to, text, crc = crc32(text) }: Draft): Buffer {
  const values = { status: dialect.statuses[status], from, to, text, crc };
  const { prefix, fields } = layoutOf(dialect);
  return Buffer.from(prefix + fields.map(({ field, after }) => `${values[field]}${after}`).join(''));
}

export function writeAnnouncement({ kind, nick, ip }: Announcement): Buffer {
  return Buffer.from(`${kind === 'discover' ? 10 : 20}:${nick}:${ip}`);
}

/** The same bytes under another status. */
export function markFrame(dialect: Dialect, bytes: Buffer, { statusAt: [start, end] }: Frame, status: Status): Buffer {
  return Buffer.concat([bytes.subarray(0, start), Buffer.from(dialect.statuses[status]), bytes.subarray(end)]);
}

/** The text with its last character changed, as a bad line would leave it. */
export function damage(text: string): string {
  return [...text].slice(0, -1).join('') + (text.endsWith('#') ? '?' : '#');
}

export function readPacket(dialect: Dialect, bytes: Buffer): Packet {
  const packet = read(dialect, bytes);
  if (packet.kind !== 'unreadable') return packet;
  const looksLike = DIALECTS.filter((other) => read(other, bytes).kind !== 'unreadable').map(({ name }) => name);
  const start = bytes.toString('latin1', 0, MAX_FRAME_BYTES);
  if (start.startsWith('ANEL')) looksLike.push('anel');
  if (start.startsWith('{') && start.includes('"owner"')) looksLike.push('fodinha');
  // A damaged frame can be read in none, but its first bytes may still tell whose it is.
  const begins = (other: Dialect): boolean => start.startsWith(bytewise(layoutOf(other).prefix));
  if (looksLike.length === 0 && !begins(dialect)) looksLike.push(...DIALECTS.filter(begins).map(({ name }) => name));
  return { ...packet, looksLike };
}

function read(dialect: Dialect, bytes: Buffer): Packet {
  // A station in C may send its whole buffer, with anything at all after the first NUL.
  const [raw = '', ...padding] = bytes.toString('latin1').split('\0', 2);
  const quirks: Quirk[] = padding.length > 0 ? ['padding'] : [];
  const token = bytewise(dialect.token);
  if (raw === token) return { kind: 'token', quirks };
  if (raw.trim() === token.trim()) {
    return { kind: 'token', quirks: [...quirks, withoutLineEnd(raw) === token ? 'line_end' : 'spaces'] };
  }
  const [, code, nick, ip, rest] = (dialect.discovery && /^([12]0):([^:]+):([^:]+)(:.*)?$/s.exec(raw)) || [];
  if (nick !== undefined && ip !== undefined) {
    if (rest !== undefined) quirks.push('extra_fields');
    return { kind: code === '10' ? 'discover' : 'hello', nick: textOf(nick).trim(), ip: textOf(ip).trim(), quirks };
  }
  const frame = readFrame(dialect, raw, quirks);
  return { ...frame, quirks: frame.kind === 'frame' ? [...new Set(quirks)] : [] };
}

type Spans = Partial<Record<Field, [start: number, end: number]>>;

function readFrame(dialect: Dialect, raw: string, quirks: Quirk[]): Frame | Unreadable {
  const wrong = (at: number, wanted: Unreadable['wanted']): Unreadable => ({
    kind: 'unreadable',
    at,
    wanted,
    looksLike: [],
  });
  const { prefix, fields } = layoutOf(dialect);
  const start = bytewise(prefix);
  const differs = [...start].findIndex((byte, at) => raw[at] !== byte);
  if (differs >= 0) return wrong(differs, { literal: prefix });

  const spans: Spans = {};
  const values: Partial<Record<Field, string>> = {};
  let at = start.length;
  for (const { field, after } of fields) {
    const end = field === 'text' ? raw.length : raw.indexOf(bytewise(after), at);
    const written = textOf(raw.slice(at, end < 0 ? undefined : end));
    const value = written.trim();
    if (end < 0 || !isSound(dialect, field, value)) {
      // Where a sound value runs into the wrong separator, the fault is the separator.
      const [word = ''] = /^[\w\x80-\xff]*/.exec(raw.slice(at)) ?? [];
      const begun = isSound(dialect, field, textOf(word));
      return begun ? wrong(at + word.length, { literal: after }) : wrong(at, { field });
    }
    if (field !== 'text' && value !== written) quirks.push('spaces');
    spans[field] = [at, end];
    values[field] = value;
    at = end + bytewise(after).length;
  }

  const status = statusOf(dialect, values.status ?? '') ?? 'unread';
  if (values.status !== dialect.statuses[status]) quirks.push('status_spelling');
  const forAll = values.to?.toUpperCase() === dialect.everyone.toUpperCase();
  if (forAll && values.to !== dialect.everyone) quirks.push('everyone_spelling');
  const to = forAll ? dialect.everyone : (values.to ?? '');

  let body = raw.slice(spans.text?.[0]);
  const crc = values.crc ?? null;
  if (crc !== null && body !== withoutLineEnd(body) && Number(crc) === crc32(bytesOf(withoutLineEnd(body)))) {
    body = withoutLineEnd(body);
    quirks.push('line_end');
  }
  const computed = crc === null ? null : crc32(bytesOf(body));
  const exact = crc === null || (/^\d+$/.test(crc) && Number(crc) === computed);
  const excuse = exact ? undefined : crcQuirk(crc, computed ?? 0, raw, spans);
  if (excuse) quirks.push(excuse);
  const isUtf8 = bytewise(textOf(body)) === body;
  if (!isUtf8) quirks.push('not_utf8');
  const text = isUtf8 ? textOf(body) : body;
  const intact = exact || excuse !== undefined;
  return {
    kind: 'frame',
    status,
    from: values.from ?? '',
    to,
    text,
    crc,
    computed,
    intact,
    statusAt: spans.status ?? [0, 0],
  };
}

function isSound(dialect: Dialect, field: Field, value: string): boolean {
  if (field === 'status') return statusOf(dialect, value) !== undefined;
  if (field === 'crc') return /^(-?\d{1,20}|(0x)?[\da-f]{1,8})$/i.test(value);
  return field === 'text' || value !== '';
}

/** The dialect's own word, in any letter case, or else another term's. */
function statusOf(dialect: Dialect, word: string): Status | undefined {
  const exact = STATUSES.find((status) => dialect.statuses[status] === word);
  const spelt = ({ statuses }: Dialect): Status[] =>
    STATUSES.filter((status) => statuses[status].toLowerCase() === word.toLowerCase());
  return exact ?? [dialect, ...DIALECTS].flatMap(spelt)[0];
}

/** How a CRC that is not the text's, in decimal, may still show that the text is whole. */
function crcQuirk(
  crc: string,
  computed: number,
  raw: string,
  { crc: [start, end] = [0, 0] }: Spans,
): Quirk | undefined {
  if (crc === String(computed | 0)) return 'crc_signed';
  if (Number.parseInt(crc, 16) === computed) return 'crc_hex';
  // A frame cannot hold its own CRC, so that field was empty, zero or left out when the sum was made.
  const [before, after] = [raw.slice(0, start), raw.slice(end)];
  const wholes = [before + after, `${before}0${after}`, before + after.slice(1)];
  return wholes.some((whole) => crc32(bytesOf(whole)) === Number(crc)) ? 'crc_whole_frame' : undefined;
}
