import type { Seat } from '../games/game.js';
import { plainText, type TableSettings, tableSettingsSchema } from '../table/index.js';

/** How another node's settings differ from ours, a line each. `meant`: the seat that it takes our address for. */
export function differences(ours: TableSettings, settings: unknown, self: Seat, meant: Seat): string[] {
  const theirs = tableSettingsSchema.safeParse(settings).data;
  if (theirs === undefined) return ['version: its settings are in a form that this version does not know'];
  const lines: string[] = [];
  const compare = (key: string, here: unknown, there: unknown): void => {
    if (here !== there) lines.push(plainText(`${key}: ${here ?? 'none'} here, ${there ?? 'none'} there`));
  };
  const players = ({ seats }: TableSettings): string => seats.map(({ id, name }) => `${id}=${name}`).join(' ');
  compare('game', ours.game, theirs.game);
  if (ours.game === theirs.game) {
    const keys = Object.keys({ ...ours.rules, ...theirs.rules }).slice(0, 32);
    for (const key of keys) compare(`rules.${key}`, ours.rules[key], theirs.rules[key]);
  }
  compare('dealing', ours.dealing, theirs.dealing);
  compare('dealer', ours.dealer, theirs.dealer);
  compare('players', players(ours), players(theirs));
  compare('this address', `seat ${self}`, `seat ${meant}`);
  return lines.length > 0 ? lines : ['version: it has settings that this version does not know'];
}
