/** The flags that several commands share. */

import { BOT_FORMS, type BotSource, parseBotSource } from '../../bots/outside/source.js';
import { GAMES } from '../../games/catalog.js';
import { GATEWAY_FLAGS } from './gateways.js';
import {
  bareFlag,
  chance,
  flag,
  listenAddress,
  negatable,
  nonEmpty,
  numberIn,
  oneOf,
  parseBind,
  refuseValue,
  repeatable,
  toggle,
  wholeNumber,
} from './values.js';

export const TABLE = 'The table (every node must agree):';
export const SEAT = 'The seat:';
export const OUTPUT = 'Output:';
const MACHINE = 'This machine:';
const FAULTS = 'Faults, injected into what is sent:';

const HOUR_MS = 3_600_000;
const DAY_S = 86_400;
const MAX_GAMES = 1000;

export const STATE_FLAGS = {
  'state-dir': flag(MACHINE, "Where journals go (default: the user's state directory)", nonEmpty('state-dir')),
};

export const SCREEN_FLAGS = {
  json: toggle(OUTPUT, 'Events as JSON Lines on standard output'),
  plain: toggle(OUTPUT, 'Plain lines of text, for pipes and screen readers'),
  lang: flag(OUTPUT, "en or pt (default: the system's language)", parseLanguage),
};

export const GAMES_FLAGS = {
  games: flag(
    SEAT,
    'Play so many games, or all that the table does, staying through an elimination; then exit',
    parseGames,
  ),
};

/** What `anel ring` hands to every node. */
export const GAME_FLAGS = {
  config: flag(TABLE, 'The config file (default: config.json)', nonEmpty('config')),
  game: flag(TABLE, GAMES.map(({ name }) => name).join(', '), String),
  rule: repeatable(TABLE, 'A house rule, as KEY=VALUE; may be repeated'),
  dealing: flag(TABLE, 'fair trusts nobody; dealer trusts the dealer, and traces more briefly', String),
  bot: bareFlag(SEAT, `A bot plays: ${BOT_FORMS} (default: medium)`, (text) =>
    text === '' ? 'heuristic' : readBot(text) && text,
  ),
  pace: flag(SEAT, "A bot's pause before each move, in milliseconds; 0 is none", numberIn('pace', 0, HOUR_MS)),
  seed: flag(SEAT, 'Repeatable deals and bots; makes cards guessable', wholeNumber('seed')),
  'turn-timeout': flag(SEAT, 'Seconds before a bot moves for an idle player', numberIn('turn-timeout', 0.01, DAY_S)),
  ...GAMES_FLAGS,
  ...STATE_FLAGS,
  grace: flag(MACHINE, 'Seconds for which an absent seat is kept (default: 60)', String),
  timing: repeatable(MACHINE, 'resendMs, heartbeatMs or silenceMs, as KEY=VALUE; may be repeated'),
  log: negatable(
    flag(OUTPUT, 'The log: a file, or stderr; --no-log keeps none (default: beside the journals)', nonEmpty('log')),
  ),
  loss: flag(FAULTS, 'The chance that a datagram is lost, such as 0.05 or 5%', chance('loss')),
  duplicate: flag(FAULTS, 'The chance that it is sent twice', chance('duplicate')),
  corrupt: flag(FAULTS, 'The chance that one of its bits is flipped', chance('corrupt')),
  delay: flag(FAULTS, 'Milliseconds for which it is held back', numberIn('delay', 0, 60_000)),
};

export const PARTNER_FLAGS = {
  partner: flag(
    SEAT,
    'Asked to answer a raise, a bot partner advises (the default) or decides',
    oneOf('partner', ['advises', 'decides']),
  ),
};

export const WEB_FLAGS = {
  web: bareFlag(OUTPUT, 'Play in a browser: serve the table on this port (default: any free one)', parseWebPort),
  'web-host': {
    ...flag(
      OUTPUT,
      'Serve it on this address, such as 0.0.0.0 for a phone (default: 127.0.0.1)',
      listenAddress('web-host'),
    ),
    implies: 'web',
  },
};

export const TRACE_FLAGS = { trace: toggle(OUTPUT, 'Every frame in and out, in words, on standard error') };

export const NODE_FLAGS = {
  ...GAME_FLAGS,
  seat: repeatable(SEAT, "An id or a name; may be repeated (default: the one at this machine's address)"),
  advise: flag(
    SEAT,
    "With --bot: advise this seat, a person's, on raises and leave the answer to it",
    nonEmpty('advise'),
  ),
  watch: toggle(SEAT, 'Stay and watch once the seat is out'),
  new: toggle(SEAT, 'Set an unfinished game aside instead of resuming it'),
  bind: flag(MACHINE, "Listen on ADDRESS, ADDRESS:PORT or :PORT, not at the seat's own address", parseBind),
  cut: repeatable(FAULTS, 'Send nothing to this seat; may be repeated'),
  link: repeatable(
    FAULTS,
    'Keep --loss, --duplicate, --corrupt and --delay to what goes to this seat; may be repeated',
  ),
  'token-fault': repeatable(FAULTS, 'drop@N, destroy@N, double@N or corrupt@N strikes the Nth token to arrive'),
  lab: bareFlag(
    MACHINE,
    'Let "anel lab --attach" watch, pause and kill this node, at this address (default: 127.0.0.1)',
    String,
  ),
  ...GATEWAY_FLAGS,
  ...SCREEN_FLAGS,
  ...WEB_FLAGS,
  ...TRACE_FLAGS,
  quiet: toggle(OUTPUT, 'With --bot: do not tell the game'),
};

export function readBot(text: string): BotSource {
  return parseBotSource(text) ?? refuseValue('bot', text, BOT_FORMS);
}

function parseGames(text: string): number {
  return text === 'all' || text === 'Infinity' ? Infinity : wholeNumber('games', 1, MAX_GAMES)(text);
}

function parseLanguage(text: string): string {
  return /^(en|pt)([-_].*)?$/i.test(text) ? text : refuseValue('lang', text, 'en or pt');
}

function parseWebPort(text: string): number {
  return wholeNumber('web', 0, 65_535)(text || '0');
}
