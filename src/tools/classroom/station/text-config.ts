/** The configs of the text ring, one value a line, as the assignment gives them and as students save them. */

import type { Texts } from '../../../core/language.js';
import { parseAddress } from '../../../node/config/address.js';
import { decodeFile } from '../../../node/config/encoding.js';
import { quote, refuse } from '../../../node/config/error.js';
import { readBounded } from '../../../node/config/file.js';
import { isAmbiguousNumber } from '../../../node/config/scalars.js';
import { type Dialect, nameFault } from '../text/dialect.js';

const MAX_SECONDS = 3600;
export const DISCOVERY_PORT = 6000;

export interface TextConfig {
  readonly nick: string;
  readonly holdSeconds: number;
  /** From the four lines. */
  readonly successor?: { readonly addr: string; readonly port: number };
  readonly maker?: boolean;
  /** From the five. */
  readonly errorPercent?: number;
  readonly timeoutSeconds?: number;
  readonly leastSeconds?: number;
}

interface Line {
  readonly text: string;
  readonly place: Texts;
}

const FORMS = {
  4: {
    en: 'the successor as IP:PORT, the nickname, the hold time in seconds, and true or false',
    pt: 'a sucessora como IP:PORTA, o apelido, o tempo do token em segundos, e true ou false',
  },
  5: {
    en: 'the nickname, the hold time, the per cent of errors, the token time-out and the least time between tokens',
    pt: 'o apelido, o tempo do token, a porcentagem de erros, o tempo limite do token e o tempo mínimo entre tokens',
  },
};

export function loadTextConfig(path: string, dialect: Dialect): TextConfig {
  return parseTextConfig(readBounded(path, { en: 'Check its name.', pt: 'Confira o nome.' }), path, dialect);
}

export function parseTextConfig(bytes: Uint8Array, fileName: string, dialect: Dialect): TextConfig {
  const lines = decodeFile(bytes, fileName)
    .split('\n')
    .map((line, at) => ({
      // A "#" inside a word, as in a nickname, starts no comment.
      text: line
        .replace(/\p{Cf}/gu, '')
        .replace(/(^|\s)#.*/s, '')
        .trim(),
      place: { en: `${fileName}, line ${at + 1}`, pt: `${fileName}, linha ${at + 1}` },
    }))
    .filter(({ text }) => text !== '');
  const [first, second, third, fourth, fifth] = lines;
  if (first && second && third && fourth && lines.length === 4 && !dialect.discovery) {
    return {
      successor: successor(first),
      nick: nickname(second, dialect),
      holdSeconds: amount(third, HOLD, MAX_SECONDS),
      maker: isMaker(fourth),
    };
  }
  if (first && second && third && fourth && fifth && lines.length === 5 && dialect.discovery) {
    const config = {
      nick: nickname(first, dialect),
      holdSeconds: amount(second, HOLD, MAX_SECONDS),
      errorPercent: amount(third, { en: 'the per cent of errors', pt: 'a porcentagem de erros' }, 100),
      timeoutSeconds: amount(fourth, { en: 'the time-out in seconds', pt: 'o tempo limite em segundos' }, MAX_SECONDS),
      leastSeconds: amount(fifth, { en: 'the least time in seconds', pt: 'o tempo mínimo em segundos' }, MAX_SECONDS),
    };
    if (config.leastSeconds < config.timeoutSeconds) return config;
    refuse(fifth.place, {
      en: 'the least time must be shorter than the time-out on the line before, or no token could stay.',
      pt: 'o tempo mínimo deve ser menor que o tempo limite da linha anterior, senão nenhum token fica.',
    });
  }
  return refuse(fileName, wrongShape(lines, dialect));
}

function wrongShape(lines: readonly Line[], { name, discovery }: Dialect): Texts {
  if (lines.some(({ text }) => /^\{|"players"/.test(text))) {
    return {
      en: 'this is a table in JSON, which is for the game ring. Add --dialect fodinha.',
      pt: 'isto é uma mesa em JSON, que é para o anel do jogo. Acrescente --dialect fodinha.',
    };
  }
  const wanted = discovery ? 5 : 4;
  const addressed = /:\s*\d+$/.test(lines[0]?.text ?? '');
  const advice =
    lines.length === 5 && !addressed
      ? { en: ' Five lines are for --dialect 2000-discovery.', pt: ' Cinco linhas são para --dialect 2000-discovery.' }
      : lines.length === 4 && addressed
        ? { en: ' Four lines are for the other dialects.', pt: ' Quatro linhas são para os outros dialetos.' }
        : { en: '', pt: '' };
  return {
    en: `the config of dialect ${name} has ${wanted} lines, and this has ${lines.length}. They are ${FORMS[wanted].en}.${advice.en}`,
    pt: `a configuração do dialeto ${name} tem ${wanted} linhas, e esta tem ${lines.length}. São elas: ${FORMS[wanted].pt}.${advice.pt}`,
  };
}

const HOLD = { en: 'the hold time in seconds', pt: 'o tempo do token em segundos' };

function successor({ text, place }: Line): { addr: string; port: number } {
  const { addr, port } = parseAddress(text, place);
  if (port !== undefined) return { addr, port };
  return refuse(place, {
    en: `${quote(text)} has no port. The first line is the successor, such as 192.168.0.12:6000.`,
    pt: `${quote(text)} está sem porta. A primeira linha é a sucessora, como 192.168.0.12:6000.`,
  });
}

function nickname({ text, place }: Line, dialect: Dialect): string {
  const forAll = text.toUpperCase() === dialect.everyone.toUpperCase();
  const fault = forAll ? { en: 'is the name for everybody', pt: 'é o nome de todos' } : nameFault(text, dialect);
  if (!fault) return text;
  return refuse(place, {
    en: `the nickname ${quote(text)} ${fault.en}. Choose another.`,
    pt: `o apelido ${quote(text)} ${fault.pt}. Escolha outro.`,
  });
}

function amount({ text, place }: Line, what: Texts, most: number): number {
  const unit = most === 100 ? '%' : 's';
  const [, digits = ''] = new RegExp(`^(\\d*[.,]?\\d+)\\s*${unit}?(#.*)?$`).exec(text) ?? [];
  if (isAmbiguousNumber(digits)) {
    refuse(place, {
      en: `${quote(text)} reads two ways. Write ${what.en} with no thousands separator, and at most two decimals.`,
      pt: `${quote(text)} tem duas leituras. Escreva ${what.pt} sem separador de milhar e com até duas casas decimais.`,
    });
  }
  const value = Number.parseFloat(digits.replace(',', '.'));
  if (value <= most) return value;
  return refuse(place, {
    en: `${quote(text)} cannot be ${what.en}. Write a number from 0 to ${most}, such as 2 or 0.5.`,
    pt: `${quote(text)} não pode ser ${what.pt}. Escreva um número de 0 a ${most}, como 2 ou 0,5.`,
  });
}

function isMaker({ text, place }: Line): boolean {
  const word = text.replace(/#.*/, '');
  if (/^(true|verdadeiro|yes|sim|1)$/i.test(word)) return true;
  if (/^(false|falso|no|n[aã]o|0)$/i.test(word)) return false;
  return refuse(place, {
    en: `${quote(text)} is neither true nor false. The last line is true on the one station that makes the token.`,
    pt: `${quote(text)} não é true nem false. A última linha é true só na estação que gera o token.`,
  });
}

export function formatTextConfig(config: TextConfig): string {
  const { successor: next, nick, holdSeconds, maker, errorPercent, timeoutSeconds, leastSeconds } = config;
  if (next) return `${next.addr}:${next.port}\n${nick}\n${holdSeconds}\n${maker}\n`;
  const numbers = [holdSeconds, errorPercent, timeoutSeconds, leastSeconds];
  return `${[nick, ...numbers.map((value) => String(value).replace('.', ','))].join('\n')}\n`;
}
