import { type Node, parseTree, printParseErrorCode, visit } from 'jsonc-parser';
import { refuse } from './error.js';
import { type Field, type Group, group, type Item } from './item.js';

const MAX_DEPTH = 16;
const MAX_VALUES = 2000;
const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

/** Reads JSON with comments and trailing commas. Its errors quote nothing, since any word might be the secret. */
export function parseDocument(written: string, fileName: string): Group {
  const text = straighten(written);
  const placeAt = locator(text, fileName);
  checkSyntax(text, placeAt);
  const tree = parseTree(text, [], OPTIONS);
  if (!tree) refuse(fileName, 'the file is empty', 'Write one with "anel init".');

  const toFields = ({ children: [key, value] = [], offset }: Node): Field[] =>
    key && value ? [{ key: key.value, place: placeAt(offset), item: toItem(value) }] : [];
  const toItem = ({ type, offset, length, value, children = [] }: Node): Item => {
    const place = placeAt(offset);
    if (type === 'object') return group(place, children.flatMap(toFields));
    if (type === 'array') return { kind: 'list', place, items: children.map(toItem) };
    return { kind: 'scalar', place, value, text: type === 'string' ? value : text.slice(offset, offset + length) };
  };
  const root = toItem(tree);
  if (root.kind !== 'group') refuse(root.place, 'a config is one object', 'Write it as { "players": [ ... ] }.');
  return root;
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

function locator(text: string, fileName: string): (offset: number) => string {
  const starts = [0];
  for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1)) starts.push(end + 1);
  return (offset) => {
    let [line, beyond] = [0, starts.length];
    while (beyond - line > 1) {
      const middle = (line + beyond) >> 1;
      if ((starts[middle] ?? 0) <= offset) line = middle;
      else beyond = middle;
    }
    return `${fileName}, line ${line + 1}, column ${offset - (starts[line] ?? 0) + 1}`;
  };
}

/** Stops at the first fault or limit, before the parser's recursion or its recovery can run away. */
function checkSyntax(text: string, placeAt: (offset: number) => string): void {
  let depth = 0;
  let values = 0;
  let lastValueEnd = 0;
  const count = (offset: number, length: number): void => {
    lastValueEnd = offset + length;
    if (++values > MAX_VALUES) refuse(placeAt(offset), `the file has over ${MAX_VALUES} values`, WRONG_FILE);
  };
  const begin = (offset: number, length: number): void => {
    count(offset, length);
    if (++depth > MAX_DEPTH) refuse(placeAt(offset), `brackets are nested over ${MAX_DEPTH} deep`, WRONG_FILE);
  };
  const end = (offset: number, length: number): void => {
    lastValueEnd = offset + length;
    depth--;
  };
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onLiteralValue: (_value, offset, length) => count(offset, length),
      onError(code, offset) {
        const name = printParseErrorCode(code);
        if (name !== 'CommaExpected') refuse(placeAt(offset), ...FAULTS[name]);
        // The parser asks for a comma wherever a value is followed by something unexpected.
        if (text[offset] === '}') refuse(placeAt(offset), ...FAULTS.CloseBracketExpected);
        if (text[offset] === ']') refuse(placeAt(offset), ...FAULTS.CloseBraceExpected);
        refuse(placeAt(lastValueEnd), ...FAULTS.CommaExpected);
      },
    },
    OPTIONS,
  );
}

const WRONG_FILE = 'A config is a short list of players: check that this is the right file.';
const NUMBER_CURE = 'Write digits alone, or put an address in double quotes.';
const BACKSLASH_CURE = 'Write a backslash twice: \\\\.';

const FAULTS: Record<ReturnType<typeof printParseErrorCode>, [fault: string, cure: string]> = {
  InvalidSymbol: ['this is not JSON', 'Put keys, names and addresses in double quotes, as in "addr": "lab-1".'],
  InvalidNumberFormat: ['this is not a number', NUMBER_CURE],
  UnexpectedEndOfNumber: ['this number is cut short', NUMBER_CURE],
  PropertyNameExpected: ['a key is missing', 'Write a key in double quotes, or remove a comma or bracket too many.'],
  ValueExpected: ['a value is missing', 'Write one, or remove a comma too many.'],
  ColonExpected: ['a colon is missing', 'Write "key": value.'],
  CommaExpected: ['a comma is missing', 'Add "," here, or check the quotes round the value before it.'],
  CloseBraceExpected: ['a "{" is never closed', 'Add the missing "}".'],
  CloseBracketExpected: ['a "[" is never closed', 'Add the missing "]".'],
  EndOfFileExpected: ['text follows the end of the config', 'Remove it, or check that one { } holds everything.'],
  InvalidCommentToken: ['this comment is malformed', 'Begin it with //.'],
  UnexpectedEndOfComment: ['this comment is never closed', 'End it with */.'],
  UnexpectedEndOfString: ['this text has no closing quote', 'End it with a straight " on the same line.'],
  InvalidUnicode: ['this text has \\u without four hex digits', BACKSLASH_CURE],
  InvalidEscapeCharacter: ['this text has a lone backslash', BACKSLASH_CURE],
  InvalidCharacter: ['this text has a control character', 'Type it again.'],
  '<unknown ParseErrorCode>': ['this is not JSON', WRONG_FILE],
};
