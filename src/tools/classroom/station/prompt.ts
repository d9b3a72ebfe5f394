/** The prompt of a text station: what its user may type, in either language, and the terminal that it is typed at. */

import { clearLine, createInterface, cursorTo } from 'node:readline';
import { joined, type Texts } from '../../../core/language.js';
import { LineReader, MAX_LINE_LENGTH, TOO_LONG } from '../../../node/line-reader.js';
import type { Output, TextStation } from '../text/station.js';

export function helpFor(everyone: string): Texts {
  return {
    en: `Type: send NAME TEXT (${everyone} is everybody), damage NAME TEXT, token add, token remove, queue, help or quit.`,
    pt: `Digite: enviar NOME TEXTO (${everyone} são todos), danificar NOME TEXTO, token inserir, token retirar, fila, ajuda ou sair.`,
  };
}

export type Reply = Output[] | { refusal: Texts } | { answer: Texts } | 'quit';

export function obey(line: string, station: TextStation, everyone: string, now: number): Reply {
  const [, verb = '', rest = ''] = /^\s*\/?(\S*)\s*(.*)$/s.exec(line) ?? [];
  const is = (pattern: RegExp, word: string = verb): boolean => pattern.test(word.trim().toLowerCase());
  if (verb === '') return [];
  if (is(/^(quit|sair)$/)) return 'quit';
  if (is(/^(help|ajuda|\?)$/)) return { answer: helpFor(everyone) };
  if (is(/^(queue|fila)$/)) {
    const texts = station.waiting.map(({ to, text }, at) => `${at + 1}. ${to}: “${text}”`);
    return { answer: texts.length > 0 ? joined(texts, '  ') : { en: 'No text waits.', pt: 'Nenhum texto espera.' } };
  }
  if (is(/^token$/) && is(/^(add|inserir|\+)$/, rest)) return station.addToken();
  if (is(/^token$/) && is(/^(remove|retirar|-)$/, rest)) {
    const out = station.removeToken(now);
    const answer = { en: 'The next token will be taken away.', pt: 'O próximo token será retirado.' };
    return out.length > 0 ? out : { answer };
  }
  // A name with a space in it goes in quotes.
  const [, quoted, bare, text] = /^(?:"([^"]+)"|([^"\s]\S*))\s+(\S.*)$/s.exec(rest) ?? [];
  const to = quoted ?? bare;
  const damaged = is(/^(damage|danificar)$/);
  if (to && text && (damaged || is(/^(send|enviar)$/))) return station.say(to, text, damaged);
  return { refusal: joined([{ en: 'That is not a command. ', pt: 'Isso não é um comando. ' }, helpFor(everyone)]) };
}

export const LINE_TOO_LONG: Texts = {
  en: `A line has at most ${MAX_LINE_LENGTH} characters.`,
  pt: `Uma linha tem no máximo ${MAX_LINE_LENGTH} caracteres.`,
};

export interface Terminal {
  write(line: string): void;
  close(): void;
}

/** On a terminal, what is being typed stays below the lines that scroll by. The end of a pipe ends nothing. */
export function openTerminal(editing: boolean, onLine: (line: string | typeof TOO_LONG) => void): Terminal {
  const { stdin, stdout } = process;
  if (!editing) {
    const reader: LineReader = new LineReader(stdin, () => {
      for (let line = reader.take(); line !== undefined; line = reader.take()) onLine(line);
    });
    return { write: (line) => stdout.write(`${line}\n`), close: () => reader.close() };
  }
  const editor = createInterface({ input: stdin, output: stdout, prompt: '> ' });
  const quit = (): void => onLine('quit');
  const wipe = (): void => {
    cursorTo(stdout, 0);
    clearLine(stdout, 0);
  };
  let open = true;
  editor.on('close', quit).on('line', (line) => {
    onLine(line.length > MAX_LINE_LENGTH ? TOO_LONG : line);
    if (open) editor.prompt();
  });
  return {
    write(line) {
      // Readline goes up over the rows of a long input before it draws it again, so those rows are made anew.
      const { rows } = editor.getCursorPos();
      stdout.moveCursor(0, -rows);
      cursorTo(stdout, 0);
      stdout.clearScreenDown();
      stdout.write(`${line}\n${'\n'.repeat(rows)}`);
      if (open) editor.prompt(true);
    },
    close() {
      open = false;
      wipe();
      editor.off('close', quit).close();
    },
  };
}
