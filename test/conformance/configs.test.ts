import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { GAMES } from '../../src/games/catalog.js';
import { ConfigError, loadConfig } from '../../src/node/config/index.js';

const ACCEPT = join('..', 'shared', 'configs', 'accept');
const REFUSE = join('..', 'shared', 'configs', 'refuse');

const NAMED = ['notepad-bom-crlf.json', 'powershell-utf16.json', 'windows-1252.json'];
const ONE_HOST = { 'one-host-no-ids.json': 'localhost', 'port-in-addr.json': '127.0.0.1' };
const FAULTS = {
  'missing-comma.json': /line 12, column 20: a comma is missing\. Add/,
  'misspelt-key.json': /line 29, column 5: "livs" .* Did you mean "lives"/,
  'port-too-high.json': /line 12, column 15: "port" cannot be 200002.* 1 to 65535/,
  'same-address-twice.json': /line 17, column 15: .* same address, 127.0.0.3 port 20002.* different ports/,
  'truco-for-three.json': /line 22, column 11: truco-paulista is for .* players, and there are 3\. Add or remove/,
  'two-dealers.json': /line 25, column 17: .* both marked as the dealer\. Keep/,
};

describe('configs as people save them', () => {
  it.each(readdirSync(ACCEPT))('%s gives the four seats', (file) => {
    const players = ['João', 'Conceição', 'Zé', 'André'].map((name, id) => ({
      id,
      name: NAMED.includes(file) ? name : `Player ${id}`,
      addr: ONE_HOST[file] ?? `127.0.0.${id + 2}`,
      port: 20001 + id,
    }));
    expect(loadConfig(GAMES, join(ACCEPT, file))).toMatchObject({ game: 'fodinha', dealer: 0, players });
  });

  it.each(readdirSync(REFUSE))('%s is refused with its place, fault and cure', (file) => {
    const load = () => loadConfig(GAMES, join(REFUSE, file));
    expect(load).toThrow(ConfigError);
    expect(load).toThrow(FAULTS[file] ?? /line \d+, column \d+: .+\. .+/);
  });
});
