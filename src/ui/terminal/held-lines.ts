import type { Writable } from 'node:stream';
import { stripVTControlCharacters } from 'node:util';
import { inert } from '../words/voice.js';

const MOST_HELD = 40;
const LONGEST_LINE = 1000;

/**
 * Keeps what is written to `stream` off a terminal that shows a full screen: advice on the network, an outside bot's
 * output, Node's own warnings. Each line goes to `hear`. The function returned writes the latest, and ends the hold.
 */
export function holdLines(stream: Writable & { isTTY?: boolean }, hear?: (line: string) => void): () => void {
  if (!stream.isTTY) return () => {};
  const { write } = stream;
  let held: string[] = [];
  let partial = '';
  stream.write = (text: unknown, ...rest: unknown[]): boolean => {
    const lines = `${partial}${text}`.split('\n').map((line) => line.slice(0, LONGEST_LINE));
    partial = lines.pop() ?? '';
    held = [...held, ...lines].slice(-MOST_HELD);
    for (const line of lines.slice(-MOST_HELD))
      if (line.trim()) hear?.(inert(stripVTControlCharacters(line).replace(/^anel: /, '')));
    const done = rest.at(-1);
    if (typeof done === 'function') process.nextTick(done);
    return true;
  };
  return () => {
    stream.write = write;
    const text = [...held, partial].join('\n');
    [held, partial] = [[], ''];
    if (text) stream.write(text);
  };
}
