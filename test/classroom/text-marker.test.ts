import { test, vi } from 'vitest';
import { checkText } from '../../src/tools/classroom/check/text.js';
import { chooseDialect, type Dialect } from '../../src/tools/classroom/text/dialect.js';
import { outcomes, TEXT_STATION } from './programs.js';

// These only wait.
vi.setConfig({ maxConcurrency: 16 });

const NO_CRC = { token: 'T', frame: 'F|{to}|{from}|{status}|{text}', statuses: 'new,seen,bad' };
const SAY = { say: 'send {to} {text}' };
const MAKER = { maker: true, tokenTimeout: 3 };

function mark(mistake: string, options: object = {}, dialect = '7777', port = '{port}') {
  const command = [...TEXT_STATION, '{config}', port, dialect, mistake];
  const chosen = chooseDialect(dialect === 'no-crc' ? NO_CRC : { dialect }) as Dialect;
  const times = { hold: 0.05, patienceMs: 2000, startMs: 15_000 };
  return outcomes(checkText({ command }, chosen, { ...times, ...options }, new AbortController().signal));
}

test.concurrent('a sound station passes everything, as the maker and as a sender', async ({ expect }) => {
  const { failed, untried, evidence } = await mark('', { ...SAY, ...MAKER });
  expect([failed, untried], evidence).toEqual([[], []]);
});

test.concurrent.for(['2000', '2222', '2345', 'no-crc'])(
  'a sound station passes in dialect %s',
  async (dialect, { expect }) => {
    const { failed, untried, evidence } = await mark('', SAY, dialect);
    const lacking = dialect === 'no-crc' ? ['damaged', 'resend'] : [];
    expect([failed, untried], evidence).toEqual([[], ['first-token', ...lacking, 'doubled-token', 'lost-token']]);
  },
);

test.concurrent("a station may listen on its successor's port, and may damage its own texts", async ({ expect }) => {
  const { failed, evidence } = await mark('damages-all', SAY, '7777', 'shared');
  expect(failed, evidence).toEqual([]);
});

test.concurrent('a station may damage a first try in its CRC', async ({ expect }) => {
  const { failed, evidence } = await mark('damages-crc', SAY);
  expect(failed, evidence).toEqual([]);
});

test.concurrent.for<[string, string[], object?]>([
  ['swallows-token', ['token', 'junk']],
  ['doubles-token', ['token']],
  ['mends-crc', ['relay']],
  ['matches-prefix', ['relay']],
  ['signed-crc', ['good', 'whole-text']],
  ['ignores-crc', ['damaged']],
  ['says-nak', ['damaged']],
  ['marks-everyone', ['everyone']],
  ['swallows-everyone', ['everyone']],
  ['cuts-text', ['whole-text']],
  ['crc-of-latin1', ['whole-text']],
  ['pads', ['tidy']],
  ['dies-on-junk', ['junk']],
  ['no-first-token', ['first-token'], MAKER],
  ['keeps-second-token', ['doubled-token'], MAKER],
  ['never-replaces-token', ['lost-token'], MAKER],
  ['crc-of-frame', ['send', 'absent', 'resend', 'queue'], SAY],
  ['sends-at-once', ['send', 'absent', 'resend', 'queue', 'send-everyone'], SAY],
  ['releases-early', ['send'], SAY],
  ['resends-unread', ['absent', 'send-everyone'], SAY],
  ['relays-own-broadcast', ['send-everyone'], SAY],
  ['resends-once-ever', ['resend'], SAY],
  ['never-resends', ['resend'], SAY],
  ['resends-for-ever', ['resend'], SAY],
  ['resends-damaged', ['resend'], SAY],
  ['stack', ['queue'], SAY],
  ['endless-queue', ['queue'], SAY],
])('the mistake %s fails %j and nothing else', async ([mistake, checks, options], { expect }) => {
  const { failed, evidence } = await mark(mistake, options);
  expect(failed, evidence).toEqual(checks);
});
