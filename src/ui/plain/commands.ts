import type { ConsoleOptions } from '../screen/console.js';
import { hintFor } from '../screen/hint.js';
import type { HotSeat, SeatFeed } from '../screen/index.js';
import { LABELS } from '../words/labels.js';
import { lessonText } from './cards.js';
import { PLAIN_WORDS } from './words.js';

export const isCommand = (line: string): boolean => /^\s*(\/|\?\s*$)/.test(line);
export const isQuit = (line: string): boolean => /^\s*\/?(quit|sair)\s*$/i.test(line);

/** Carries out a command in either language, and returns what to print. */
export function runCommand(line: string, feed: SeatFeed, keyboard: HotSeat, { advise }: ConsoleOptions): string[] {
  const { words, voice } = feed;
  const [, name = '', text = ''] = /^\s*\/?(\S*)\s*(.*)/.exec(line) ?? [];
  const refused = (reason: string | undefined): string[] => (reason === undefined ? [] : [reason]);
  if (!words) return [voice.t(PLAIN_WORDS.help)];
  const { signals = [] } = words;
  switch (name.toLowerCase()) {
    case 'say':
    case 'falar':
      return refused(feed.say(text, 'all'));
    case 'whisper':
    case 'cochichar':
      return refused(feed.say(text, 'partners'));
    case 'signal':
    case 'sinal': {
      const signal = signals[Number(text) - 1];
      if (signal) return refused(feed.say(signal.code, 'partners'));
      if (signals.length === 0) return [voice.t(LABELS.noPartner)];
      return [`${voice.t(LABELS.signals)}:`, ...signals.map(({ label }, at) => `  /${name} ${at + 1}: ${label}`)];
    }
    case 'table':
    case 'mesa':
      return [...feed.tableText(keyboard.covered), ...feed.troubles()];
    case 'hint':
    case 'dica':
      return [hintFor(feed, keyboard.covered ? undefined : advise)];
    case 'guide':
    case 'guia':
      return words.guide?.().flatMap((lesson) => lessonText(lesson, voice)) ?? words.rules();
    case '?':
    case 'rules':
    case 'regras':
      return words.rules();
    default:
      return [voice.t(PLAIN_WORDS.help)];
  }
}
