import type { Reason } from '../reasons.js';
import type { Seat } from '../table/game.js';
import { plainText, type TableSettings, tableSettingsSchema } from '../table/index.js';

type Setting = TableSettings['rules'][string] | undefined;

/** How another node's settings differ from ours. `meant`: the seat that it takes our address for. */
export function differences(ours: TableSettings, settings: unknown, self: Seat, meant: Seat): Reason[] {
  const theirs = tableSettingsSchema.safeParse(settings).data;
  if (theirs === undefined) return [{ code: 'settings_unreadable' }];
  const found: Reason[] = [];
  const compare = (key: string, here: Setting, there: Setting): void => {
    if (here === there) return;
    found.push({ code: 'setting_differs', key: plainText(key), here: shown(here), there: shown(there) });
  };
  const players = ({ seats }: TableSettings): string => seats.map(({ id, name }) => `${id}=${name}`).join(' ');
  compare('game', ours.game, theirs.game);
  if (ours.game === theirs.game) {
    const [here, there] = [new Map(Object.entries(ours.rules)), new Map(Object.entries(theirs.rules))];
    const keys = Object.keys({ ...ours.rules, ...theirs.rules }).slice(0, 32);
    for (const key of keys) compare(`rules.${key}`, here.get(key), there.get(key));
  }
  compare('dealing', ours.dealing, theirs.dealing);
  compare('dealer', ours.dealer, theirs.dealer);
  compare('players', players(ours), players(theirs));
  if (self !== meant) found.push({ code: 'seat_differs', here: self, there: meant });
  return found.length > 0 ? found : [{ code: 'settings_unknown' }];
}

const shown = (value: Setting = null): Exclude<Setting, undefined> =>
  typeof value === 'string' ? plainText(value) : value;
