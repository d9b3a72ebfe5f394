import { hintFor } from '../../screen/hint.js';
import type { Keyboard, SeatFeed } from '../../screen/index.js';
import { gameWords } from '../../words/index.js';
import { LABELS } from '../../words/labels.js';
import type { TerminalOptions } from '../options.js';
import { tableText } from './table-text.js';

export const isCommand = (line: string): boolean => /^\s*(\/|\?\s*$)/.test(line);
export const isQuit = (line: string): boolean => /^\s*\/?(quit|sair)\s*$/i.test(line);

/** Carries out a command in either language, and returns what to print. */
export function runCommand(line: string, feed: SeatFeed, keyboard: Keyboard, { advise }: TerminalOptions): string[] {
  const { view, voice } = feed;
  const [, name = '', text = ''] = /^\s*\/?(\S*)\s*(.*)/.exec(line) ?? [];
  const refused = (reason: string | undefined): string[] => (reason === undefined ? [] : [reason]);
  if (!view) return [voice.t(LABELS.help)];
  const words = gameWords(view, voice);
  switch (name.toLowerCase()) {
    case 'say':
    case 'falar':
      return refused(feed.say(text, 'all'));
    case 'whisper':
    case 'cochichar':
      return refused(feed.say(text, 'partners'));
    case 'signal':
    case 'sinal': {
      const signal = words.signals[Number(text) - 1];
      if (signal) return refused(feed.say(signal.code, 'partners'));
      if (words.signals.length === 0) return [voice.t(LABELS.noPartner)];
      return [`${voice.t(LABELS.signals)}:`, ...words.signals.map(({ label }, at) => `  /${name} ${at + 1}: ${label}`)];
    }
    case 'table':
    case 'mesa':
      return [...tableText(view, voice, keyboard.covered), ...feed.troubles()];
    case 'hint':
    case 'dica':
      return [hintFor(feed, keyboard.covered ? undefined : advise)];
    case '?':
    case 'rules':
    case 'regras':
      return words.rules();
    default:
      return [voice.t(LABELS.help)];
  }
}
