import { printParseErrorCode, visit } from 'jsonc-parser';
import type { Texts } from '../../core/language.js';
import { refuse } from './error.js';
import { type Group, group, type Item } from './item.js';

const MAX_DEPTH = 16;
const MAX_VALUES = 2000;
const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

/** Reads JSON with comments and trailing commas. Its errors quote nothing, since any word might be the secret. */
export function parseDocument(written: string, fileName: string): Group {
  refuseStationConfig(written, fileName);
  const root = parseItem(straighten(written), fileName);
  if (!root) {
    refuse(fileName, {
      en: 'the file is empty. Write one with "anel init".',
      pt: 'o arquivo está vazio. Crie um com "anel init".',
    });
  }
  if (root.kind !== 'group') {
    refuse(root.place, {
      en: 'a config is one object. Write it as { "players": [ ... ] }.',
      pt: 'a configuração é um único objeto. Escreva-a como { "players": [ ... ] }.',
    });
  }
  return root;
}

/** A classroom ring's config has one value a line: an address first, or a nickname and four numbers. */
function refuseStationConfig(written: string, fileName: string): void {
  const lines = written.split('\n').flatMap((line) => line.replace(/(^|\s)#.*/s, '').trim() || []);
  const [first = '', ...rest] = lines;
  const fourLines = lines.length === 4 && /^[\w.:[\]-]+:\s*\d+$/.test(first);
  const fiveLines = lines.length === 5 && rest.every((line) => /^[\d.,]+\s*[%s]?$/.test(line));
  if (!fourLines && !fiveLines) return;
  const command = `anel station ${fileName} --dialect ${fiveLines ? '2000-discovery' : 'NAME'}`;
  refuse(fileName, {
    en: `this is the config of a classroom ring's station. Run "${command}".`,
    pt: `esta é a configuração de uma estação do anel de sala de aula. Rode "${command}".`,
  });
}

/** Strings and comments come first, so that nothing inside them is touched. */
const LOOSE_SYNTAX =
  /("[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|([“”][^"“”\n]*[“”"]|['‘’][^"'‘’\n]*['‘’])|\b(true|false|null)\b|\B#.*|```\w*|[^\S\n]|\p{Cf}/giu;

/** Undoes what word processors, chats and other languages' habits do to JSON, keeping every character's position. */
function straighten(text: string): string {
  return text.replace(LOOSE_SYNTAX, (match: string, kept?: string, quoted?: string, keyword?: string) => {
    if (kept) return kept.replaceAll('\t', ' ');
    if (quoted) return `"${quoted.slice(1, -1)}"`;
    return keyword ? keyword.toLowerCase() : ' '.repeat(match.length);
  });
}

/** Stops at the first fault or limit, before the parser's recursion or its recovery can run away. */
function parseItem(text: string, fileName: string): Item | undefined {
  const placeAt = (line: number, column: number): Texts => ({
    en: `${fileName}, line ${line + 1}, column ${column + 1}`,
    pt: `${fileName}, linha ${line + 1}, coluna ${column + 1}`,
  });
  /** The objects and lists that have begun and not ended, innermost last. */
  const open: Item[] = [];
  let root: Item | undefined;
  let key = { key: '', place: placeAt(0, 0) };
  let lastValueEnd = key.place;
  let values = 0;

  const add = (item: Item): void => {
    if (++values > MAX_VALUES) refuse(item.place, TOO_MANY);
    const parent = open.at(-1);
    if (parent?.kind === 'group') parent.fields.push({ ...key, item });
    else if (parent?.kind === 'list') parent.items.push(item);
    else root = item;
    if (item.kind !== 'scalar' && open.push(item) > MAX_DEPTH) refuse(item.place, TOO_DEEP);
  };
  const end = (_offset: number, length: number, line: number, column: number): void => {
    lastValueEnd = placeAt(line, column + length);
    open.pop();
  };
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => add(group(placeAt(line, column))),
      onArrayBegin: (_offset, _length, line, column) => add({ kind: 'list', place: placeAt(line, column), items: [] }),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(name, _offset, _length, line, column) {
        key = { key: name, place: placeAt(line, column) };
      },
      onLiteralValue(value, offset, length, line, column) {
        const written = typeof value === 'string' ? value : text.slice(offset, offset + length);
        add({ kind: 'scalar', place: placeAt(line, column), value, text: written });
        lastValueEnd = placeAt(line, column + length);
      },
      onError(code, offset, _length, line, column) {
        const [name, place] = [printParseErrorCode(code), placeAt(line, column)];
        if (name !== 'CommaExpected')
          refuse(place, FAULTS[name === '<unknown ParseErrorCode>' ? 'InvalidSymbol' : name]);
        // The parser asks for a comma wherever a value is followed by something unexpected.
        if (text[offset] === '}') refuse(place, FAULTS.CloseBracketExpected);
        if (text[offset] === ']') refuse(place, FAULTS.CloseBraceExpected);
        refuse(lastValueEnd, FAULTS.CommaExpected);
      },
    },
    OPTIONS,
  );
  return root;
}

const TOO_MANY = {
  en: `the file has over ${MAX_VALUES} values. A config is a short list of players: check that this is the right file.`,
  pt: `o arquivo tem mais de ${MAX_VALUES} valores. A configuração é uma lista curta de jogadores: veja se este é o arquivo certo.`,
};
const TOO_DEEP = {
  en: `brackets are nested over ${MAX_DEPTH} deep. A config is a short list of players: check that this is the right file.`,
  pt: `há mais de ${MAX_DEPTH} níveis de { } e [ ]. A configuração é uma lista curta de jogadores: veja se este é o arquivo certo.`,
};

const FAULTS = {
  InvalidSymbol: {
    en: 'this is not JSON. Put keys, names and addresses in double quotes, as in "addr": "lab-1".',
    pt: 'isto não é JSON. Ponha chaves, nomes e endereços entre aspas duplas, como em "addr": "lab-1".',
  },
  InvalidNumberFormat: {
    en: 'this is not a number. Write digits alone, or put an address in double quotes.',
    pt: 'isto não é um número. Escreva só algarismos ou, se for um endereço, ponha-o entre aspas duplas.',
  },
  UnexpectedEndOfNumber: {
    en: 'this number is cut short. Write digits alone, or put an address in double quotes.',
    pt: 'este número está incompleto. Escreva só algarismos ou, se for um endereço, ponha-o entre aspas duplas.',
  },
  PropertyNameExpected: {
    en: 'a key is missing. Write a key in double quotes, or remove a comma or bracket too many.',
    pt: 'falta uma chave. Escreva-a entre aspas duplas ou tire a vírgula ou o colchete que sobra.',
  },
  ValueExpected: {
    en: 'a value is missing. Write one, or remove a comma too many.',
    pt: 'falta um valor. Escreva um ou tire a vírgula que sobra.',
  },
  ColonExpected: {
    en: 'a colon is missing. Write "key": value.',
    pt: 'faltam os dois-pontos. Escreva "chave": valor.',
  },
  CommaExpected: {
    en: 'a comma is missing. Add "," here, or check the quotes round the value before it.',
    pt: 'falta uma vírgula. Ponha "," aqui ou confira as aspas do valor anterior.',
  },
  CloseBraceExpected: {
    en: 'a "{" is never closed. Add the missing "}".',
    pt: 'um "{" ficou aberto. Acrescente o "}" que falta.',
  },
  CloseBracketExpected: {
    en: 'a "[" is never closed. Add the missing "]".',
    pt: 'um "[" ficou aberto. Acrescente o "]" que falta.',
  },
  EndOfFileExpected: {
    en: 'text follows the end of the config. Remove it, or check that one { } holds everything.',
    pt: 'há texto depois do fim da configuração. Apague-o ou veja se um único { } envolve tudo.',
  },
  InvalidCommentToken: {
    en: 'this comment is malformed. Begin it with //.',
    pt: 'este comentário está malformado. Comece-o com //.',
  },
  UnexpectedEndOfComment: {
    en: 'this comment is never closed. End it with */.',
    pt: 'este comentário ficou aberto. Feche-o com */.',
  },
  UnexpectedEndOfString: {
    en: 'this text has no closing quote. End it with a straight " on the same line.',
    pt: 'faltam as aspas que fecham este texto. Feche-o com " (aspas retas) na mesma linha.',
  },
  InvalidUnicode: {
    en: 'this text has \\u without four hex digits. Write a backslash twice: \\\\.',
    pt: 'este texto tem \\u sem quatro dígitos hexadecimais. Escreva a barra invertida duas vezes: \\\\.',
  },
  InvalidEscapeCharacter: {
    en: 'this text has a lone backslash. Write a backslash twice: \\\\.',
    pt: 'este texto tem uma barra invertida sozinha. Escreva-a duas vezes: \\\\.',
  },
  InvalidCharacter: {
    en: 'this text has a control character. Type it again.',
    pt: 'este texto tem um caractere de controle. Digite-o de novo.',
  },
} satisfies Record<string, Texts>;
