/** The protocol's vocabulary: modes, names, and the lines that a client sends. */

import { randomInt } from 'node:crypto';
import type { Card } from '../../core/table/game.js';

export const DEFAULT_PORT = 6912;
export const SEAT_COUNT = 4;
/** What stands for an empty seat, so no player may be called so. */
export const BOT_NAME = 'bot';
/** A `frase` picks what a speech balloon says. It is an integer below this. */
export const FRASE_BOUND = 2 ** 31;
const MAX_NAME_LENGTH = 25;
const OLDEST_BUILD = 30001;

export const MODES = ['P', 'M', 'V', 'L'] as const;
export type Mode = (typeof MODES)[number];
export const GAME_OF_MODE: Readonly<Record<Mode, string>> = {
  P: 'truco-paulista',
  M: 'truco-mineiro',
  V: 'truco-manilha-velha',
  L: 'truco-baralho-limpo',
};

export const ERROR = { command: 'X CI', room: 'X SI', outside: 'X FS' } as const;

export type Entrance = { door: 'PUB' | 'NPU' | 'PRI'; mode: Mode } | { door: 'code'; code: string };

export type Action =
  | { type: 'play'; card: Card; faceDown: boolean }
  | { type: 'raise' }
  | { type: 'accept' | 'run'; about: 'raise' | 'special_hand' };

/** What concerns rooms and games. */
export type Request =
  | { kind: 'name'; name: string }
  | { kind: 'enter'; entrance: Entrance }
  | { kind: 'leave' | 'start' | 'rotate' | 'swap' | 'quit' }
  | { kind: 'act'; action: Action };

export type Command =
  Request | { kind: 'http'; status: boolean } | { kind: 'echo'; token: string } | { kind: 'outdated' | 'unknown' };

export function modeOf(game: string): Mode | undefined {
  return MODES.find((mode) => GAME_OF_MODE[mode] === game);
}

/** Undefined for a line that gets no answer. */
export function parseCommand(line: string): Command | undefined {
  const [, method, path] = /^([A-Z]{3,}) (\/\S*)/.exec(line) ?? [];
  if (method) return { kind: 'http', status: method === 'GET' && path === '/status' };
  const [word = '', first = '', second = ''] = line.split(' ');
  if (word.length !== 1) return undefined;
  const act = (action: Action): Command => ({ kind: 'act', action });
  switch (word.toUpperCase()) {
    case 'B':
      return /^\d{5}$/.test(first) && Number(first) < OLDEST_BUILD ? { kind: 'outdated' } : undefined;
    case 'K':
      return { kind: 'echo', token: first };
    case 'N':
      return { kind: 'name', name: cleanName(line.slice(2)) };
    case 'E':
      return parseEntrance(first, second);
    case 'S':
      return { kind: 'leave' };
    case 'Q':
      return { kind: 'start' };
    case 'R':
      if (first === 'T') return { kind: 'rotate' };
      return first === 'I' ? { kind: 'swap' } : undefined;
    case 'A':
      return { kind: 'quit' };
    case 'J':
      return act({ type: 'play', card: first, faceDown: second === 'T' });
    case 'T':
      return act({ type: 'raise' });
    case 'D':
      return act({ type: 'accept', about: 'raise' });
    case 'C':
      return act({ type: 'run', about: 'raise' });
    case 'H':
      if (first !== 'T' && first !== 'F') return undefined;
      return act({ type: first === 'T' ? 'accept' : 'run', about: 'special_hand' });
    default:
      return { kind: 'unknown' };
  }
}

function parseEntrance(door: string, letter: string): Command | undefined {
  if (door.startsWith('PRI-')) return { kind: 'enter', entrance: { door: 'code', code: door.slice('PRI-'.length) } };
  const mode = MODES.find((one) => one === letter);
  const known = door === 'PUB' || door === 'NPU' || door === 'PRI';
  return known && mode ? { kind: 'enter', entrance: { door, mode } } : undefined;
}

export function cleanName(text: string): string {
  const name = text
    .normalize('NFC')
    .replace(/[^a-zA-Z0-9À-ÿ _-]/g, '')
    .replace(/[ _-]+/g, '_')
    .replace(/^_/, '')
    .slice(0, MAX_NAME_LENGTH)
    .replace(/_$/, '');
  return name === '' || name.toLowerCase() === BOT_NAME ? `sem_nome_${randomInt(1, 1000)}` : name;
}

/** Here and below, a `place` is a seat as the protocol counts them, from 1 to 4. */
export function roomLine(names: readonly string[], mode: Mode, place: number, room: string): string {
  return `I ${names.join('|')} ${mode} ${place} ${room}`;
}

export function abortLine(place: number): string {
  return `A ${place} ${randomInt(FRASE_BOUND)}`;
}

/** Notices are in Portuguese, as the app is. */
export function noticeLine(text: string): string {
  return `! T ${text}`;
}

export function replacedLine(name: string): string {
  return noticeLine(`${name} saiu, e um bot joga em seu lugar.`);
}
