/** The text ring's codes change every term, so a dialect is data: a token, a frame template, three statuses and a name. */

import type { Texts } from '../../../core/language.js';

export const STATUSES = ['unread', 'good', 'damaged'] as const;
export type Status = (typeof STATUSES)[number];

const FIELDS = ['status', 'from', 'to', 'crc', 'text'] as const;
export type Field = (typeof FIELDS)[number];

export interface Dialect {
  readonly name: string;
  readonly token: string;
  /** Such as `7777:{status};{from};{to};{crc};{text}`. */
  readonly frame: string;
  readonly statuses: Readonly<Record<Status, string>>;
  readonly everyone: string;
  /** Stations find each other by broadcast, and their config names no successor. */
  readonly discovery: boolean;
}

function dialect(name: string, token: string, frame: string, statuses: string, everyone = 'TODOS'): Dialect {
  const [unread = '', good = '', damaged = ''] = statuses.split(',');
  return { name, token, frame, statuses: { unread, good, damaged }, everyone, discovery: name.endsWith('-discovery') };
}

export const DEFAULT_DIALECT = dialect('7777', '9000', '7777:{status};{from};{to};{crc};{text}', 'naoexiste,ACK,NACK');

export const DIALECTS: readonly Dialect[] = [
  DEFAULT_DIALECT,
  dialect('2000', '1000', '2000;{from}:{to}:{status}:{crc}:{text}', 'maquinanaoexiste,ACK,NAK'),
  dialect(
    '2000-discovery',
    '1000',
    '2000:{from}:{to}:{status}:{crc}:{text}',
    'maquinainexistente,ACK,NAK',
    'BROADCAST',
  ),
  dialect('2222', '1111', '2222;{status}:{from}:{to}:{crc}:{text}', 'maquinanaoexiste,ACK,NAK'),
  dialect('2345', '1234', '2345;{status}:{from}:{to}:{crc}:{text}', 'naocopiado,OK,erro'),
];

/** A template taken apart. Each field is ended by the separator `after` it; the text, which is last, by nothing. */
export interface Layout {
  readonly prefix: string;
  readonly fields: readonly { readonly field: Field; readonly after: string }[];
}

export function layoutOf({ frame }: Pick<Dialect, 'frame'>): Layout {
  const [prefix = '', ...parts] = frame.split(/\{(status|from|to|crc|text)\}/);
  const fields = parts.flatMap((part, at) => {
    const field = at % 2 === 0 && FIELDS.find((known) => known === part);
    return field ? [{ field, after: parts[at + 1] ?? '' }] : [];
  });
  return { prefix, fields };
}

export const hasCrc = ({ frame }: Dialect): boolean => frame.includes('{crc}');

export function separatorsOf(of: Dialect): string[] {
  return [...new Set(layoutOf(of).fields.map(({ after }) => after))].filter(Boolean);
}

const MAX_NAME_LENGTH = 32;

/** Why `name` cannot stand in a frame as a nickname or a status. */
export function nameFault(name: string, of: Dialect): Texts | undefined {
  const separator = separatorsOf(of).find((one) => name.includes(one));
  if (separator) {
    return { en: `holds "${separator}", which separates the fields`, pt: `tem "${separator}", que separa os campos` };
  }
  if (name !== '' && name === name.trim() && name.length <= MAX_NAME_LENGTH && !/\p{Cc}/u.test(name)) return undefined;
  return {
    en: `must be 1 to ${MAX_NAME_LENGTH} visible characters`,
    pt: `deve ter de 1 a ${MAX_NAME_LENGTH} caracteres visíveis`,
  };
}

export interface DialectFlags {
  dialect?: string | undefined;
  token?: string | undefined;
  frame?: string | undefined;
  statuses?: string | undefined;
  everyone?: string | undefined;
}

/** The named dialect with the other flags laid over it, or what is wrong with them. */
export function chooseDialect(flags: DialectFlags): Dialect | { fault: Texts } {
  const base = DIALECTS.find(({ name }) => name === flags.dialect) ?? DEFAULT_DIALECT;
  if ((flags.token ?? flags.frame ?? flags.statuses ?? flags.everyone) === undefined) return base;
  const words = flags.statuses?.split(',').map((word) => word.trim()) ?? Object.values(base.statuses);
  if (words.length !== 3 || new Set(words).size !== 3) {
    const en = '--statuses takes three different words, as UNREAD,GOOD,DAMAGED.';
    return { fault: { en, pt: '--statuses leva três palavras diferentes: NÃO_LIDO,BOM,DANIFICADO.' } };
  }
  const { token = base.token, frame = base.frame, everyone = base.everyone } = flags;
  const custom = { ...dialect('custom', token, frame, words.join(), everyone), discovery: base.discovery };
  const fault = templateFault(frame) ?? wordFault(custom);
  return fault ? { fault } : custom;
}

const MAX_TEMPLATE_LENGTH = 100;

function templateFault(frame: string): Texts | undefined {
  const { prefix, fields } = layoutOf({ frame });
  const say = (en: string, pt: string): Texts => ({
    en: `--frame ${en}. An example: '${DEFAULT_DIALECT.frame}'`,
    pt: `--frame ${pt}. Um exemplo: '${DEFAULT_DIALECT.frame}'`,
  });
  if (frame.length > MAX_TEMPLATE_LENGTH) {
    return say(`is longer than ${MAX_TEMPLATE_LENGTH} characters`, `tem mais de ${MAX_TEMPLATE_LENGTH} caracteres`);
  }
  const [unknown] = /\{[^{}]*\}/.exec([prefix, ...fields.map(({ after }) => after)].join(' ')) ?? [];
  if (unknown) return say(`has ${unknown}, which is no field`, `tem ${unknown}, que não é um campo`);
  for (const name of FIELDS) {
    const count = fields.filter(({ field }) => field === name).length;
    if (count > 1) return say(`has {${name}} twice`, `tem {${name}} duas vezes`);
    if (count === 0 && name !== 'crc') return say(`lacks {${name}}`, `não tem {${name}}`);
  }
  if (!frame.endsWith('{text}')) return say('must end with {text}', 'deve terminar em {text}');
  const open = fields.find(({ field, after }) => field !== 'text' && /^\d*$/.test(after))?.field;
  return open && say(`needs a separator after {${open}}`, `precisa de um separador depois de {${open}}`);
}

function wordFault(custom: Dialect): Texts | undefined {
  const words = [
    ['--token', custom.token, { ...custom, frame: '' }] as const,
    ['--everyone', custom.everyone, custom] as const,
    ...Object.values(custom.statuses).map((word) => ['--statuses', word, custom] as const),
  ];
  for (const [flag, word, within] of words) {
    const fault = nameFault(word, within);
    if (fault) return { en: `${flag}: "${word}" ${fault.en}.`, pt: `${flag}: "${word}" ${fault.pt}.` };
  }
  return undefined;
}
