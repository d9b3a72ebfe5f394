import { isUtf8 } from 'node:buffer';
import { refuse } from './error.js';

export const MAX_FILE_BYTES = 1024 * 1024;

/** The text of a file saved as UTF-8, UTF-16 or Windows-1252, with `\n` line ends. */
export function decodeFile(bytes: Uint8Array, fileName: string): string {
  if (bytes.length > MAX_FILE_BYTES) {
    refuse(fileName, {
      en: 'the file is larger than 1 MiB. A config is a few lines long: check that this is the right file.',
      pt: 'o arquivo passa de 1 MiB. Uma configuração tem poucas linhas: veja se este é o arquivo certo.',
    });
  }
  // Some versions of Node read Windows-1252 as Latin-1, losing curly quotes, unless asked to stream.
  const decoder = new TextDecoder(encodingOf(bytes));
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  if (text.includes('\0') || text.startsWith('{\\rtf')) {
    refuse(fileName, {
      en: 'this is not a plain text file. Save it from a text editor, as UTF-8.',
      pt: 'este não é um arquivo de texto puro. Salve-o em um editor de texto, como UTF-8.',
    });
  }
  return text.replace(/\r\r?\n?/g, (end) => (end === '\r\r' ? '\n\n' : '\n'));
}

function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  // A config begins with an ASCII character, so UTF-16 shows even without its byte order mark.
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be';
  const marked = first === 0xef && second === 0xbb;
  return marked || isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}
