/** `anel lab --export`: the lab's page, the simulator and the real core, in one file that needs nothing else. */

import { randomInt } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { GAMES } from '../../../games/catalog.js';
import { EXIT, UsageError } from '../../../hosting/process/failure.js';
import { print } from '../../../hosting/process/messages.js';
import { BOT_SEAT_NAMES, type TableOptions } from '../../../hosting/table-config.js';
import { defaultSeatCount, makeConfig, readGame } from '../../../node/config/index.js';
import { errorCode } from '../../../node/system/errors.js';
import { BUILT_PAGES } from '../../../ui/web/server/files.js';
import { escaped } from '../../figures/markup.js';
import { LAB_GAMES, type Setup } from '../simulated/scenario.js';
import { TEXTS_ONLY } from '../simulated/texts-only.js';

/** The file can load nothing and reach nobody. WebAssembly and zod's compiled checks count as `eval`. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'; img-src data:";

export interface ExportOptions extends Pick<TableOptions, 'game' | 'rule' | 'dealing' | 'grace'> {
  players?: number | undefined;
  pace: number;
  seed?: number | undefined;
}

/** Returns the exit status. */
export function exportLab(file: string, options: ExportOptions): number {
  if (!/\.html?$/i.test(file)) {
    throw new UsageError({
      en: `A browser opens the lab only if its name ends in .html. Try --export ${file}.html`,
      pt: `Um navegador só abre o laboratório se o nome terminar em .html. Tente --export ${file}.html`,
    });
  }
  const page = pageFor(setupFrom(options));
  try {
    writeFileSync(file, page);
  } catch (error) {
    throw new UsageError({
      en: `Cannot write ${file} (${errorCode(error)}). Give --export a file in a folder that exists, and is yours.`,
      pt: `Não dá para gravar ${file} (${errorCode(error)}). Dê a --export um arquivo em uma pasta que exista e seja sua.`,
    });
  }
  const size = `${Math.round(Buffer.byteLength(page) / 1000)} kB`;
  print({
    en: `Wrote ${file} (${size}). Open it in a browser: it needs no network and nothing installed.`,
    pt: `Gravei ${file} (${size}). Abra em um navegador: não precisa de rede nem de instalar nada.`,
  });
  return EXIT.ok;
}

/** The flags are checked as a config is. More stations than any game seats get texts only. */
function setupFrom({ players, game: named, rule, dealing, grace, pace, seed }: ExportOptions): Setup {
  const crowd = !GAMES.some(({ seatCounts }) => players === undefined || seatCounts.includes(players));
  const game = named === undefined && crowd ? TEXTS_ONLY : readGame(LAB_GAMES, named);
  const stations = players ?? defaultSeatCount(game);
  if (crowd && game !== TEXTS_ONLY) {
    throw new UsageError({
      en: `No game seats more than ${BOT_SEAT_NAMES.length}. For ${stations} stations, leave --game out: they get texts only.`,
      pt: `Nenhum jogo tem mais de ${BOT_SEAT_NAMES.length} lugares. Para ${stations} estações, tire --game: elas ficam só com textos.`,
    });
  }
  // A config seats a table at most, and texts have no rule that depends on the number.
  const seats = BOT_SEAT_NAMES.slice(0, stations).map((name, id) => ({
    id,
    name,
    addr: '127.0.0.1',
    port: 20_001 + id,
  }));
  const config = makeConfig(LAB_GAMES, seats, { game: game.name, rules: rule, dealing, grace });
  const usual = new Map(Object.entries(game.rules.parse({}) ?? {}));
  return {
    game: game.name,
    // Only the house rules, which keeps a link short.
    rules: Object.fromEntries(Object.entries(config.rules).filter(([key, value]) => usual.get(key) !== value)),
    dealing: config.dealing,
    stations,
    paceMs: pace,
    graceMs: config.graceSeconds * 1000,
    seed: seed ?? randomInt(1_000_000),
  };
}

function pageFor(setup: Setup): string {
  const built = (name: string): string => readFileSync(join(BUILT_PAGES, 'offline', name), 'utf8');
  // Either would end the script early. In JavaScript they occur only inside strings and patterns.
  const script = built('lab.js').replace(/<(?=\/script|!--)/gi, '\\x3c');
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>anel lab</title>
<link rel="icon" href="data:,">
<style>${built('lab.css')}</style>
<div id="root" data-setup="${escaped(JSON.stringify(setup))}">
<p class="empty">Open this file in a browser, with JavaScript on. · Abra este arquivo em um navegador, com JavaScript.</p>
</div>
<script type="module">${script}</script>
<template id="licenses">${escaped(built('licenses.md'))}</template>
</html>
`;
}
