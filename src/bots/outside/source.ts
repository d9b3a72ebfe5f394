import { BOT_NAMES, type BotName } from '../bot.js';
import type { Decide } from '../seat/index.js';

/** Where a bot comes from. */
export type BotSource =
  | { readonly kind: 'built-in'; readonly name: BotName }
  | { readonly kind: 'module'; readonly path: string }
  | { readonly kind: 'program'; readonly command: readonly [string, ...string[]] };

/** The games' own bots, which are handed in from above. */
export interface BuiltInBots {
  findBot(name: BotName): Decide;
  /** The URL of a module that exports `findBot`, for a worker thread, which cannot be handed a function. */
  readonly module: string;
}

export const BOT_FORMS = `${BOT_NAMES.join(', ')}, the path of a .js module, or exec:COMMAND`;

/** Undefined if `text` has none of the `BOT_FORMS`. */
export function parseBotSource(text: string): BotSource | undefined {
  const name = BOT_NAMES.find((known) => known === text);
  if (name) return { kind: 'built-in', name };
  if (!text.startsWith('exec:')) return /\.[cm]?js$/i.test(text) ? { kind: 'module', path: text } : undefined;
  const [program, ...args] = words(text.slice('exec:'.length));
  return program ? { kind: 'program', command: [program, ...args] } : undefined;
}

/** Split at spaces, except inside quotes. No shell is involved, so a command means the same on every system. */
function words(command: string): string[] {
  const found = command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  return found.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}
