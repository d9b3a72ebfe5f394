/** From the files and directories that a user names to the journals of one game. */

import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt } from '../../core/attempt.js';
import { UsageError } from '../../hosting/process/failure.js';
import { warn } from '../../hosting/process/messages.js';
import { JournalError } from '../../node/journal/index.js';
import { errorCode } from '../../node/system/errors.js';
import { openJournal } from './journals.js';
import { gameKeyOf, Testimony } from './testimony.js';

/** Enough for a folder of copies of `/state`, each with `anel/ana_20001/` in it. */
const MAX_DEPTH = 4;

interface Found {
  path: string;
  game: string | undefined;
  created: string;
}

/**
 * One journal a seat, the named ones first. The game is that of the named files, or else the latest in the directories.
 * A fault in a named file is an error; in a directory it is a warning, so that one damaged journal hides no other.
 */
export function gather(paths: readonly string[]): [Testimony, ...Testimony[]] {
  const dirs = paths.filter((path) => attempt(() => statSync(path).isDirectory()));
  const named = paths.filter((path) => !dirs.includes(path)).map(peek);
  const found = dirs.flatMap((dir) => journalsIn(dir, MAX_DEPTH)).flatMap((path) => unlessDamaged(() => peek(path)));
  const game = named.length > 0 ? namedGame(named) : latestGame(found);
  const all = [
    ...named.map(({ path }) => new Testimony(path)),
    ...found.filter((one) => game && one.game === game).flatMap(({ path }) => unlessDamaged(() => new Testimony(path))),
  ];
  const bySeat = new Map<number, Testimony>();
  for (const one of all) {
    if (one.entries.length > (bySeat.get(one.seat)?.entries.length ?? 0)) bySeat.set(one.seat, one);
  }
  const [first, ...others] = bySeat.values();
  if (first) return [first, ...others.filter((other) => agrees(other, first))];
  throw new UsageError({
    en: `There is no journal of a game in ${paths.join(', ')}. "anel history" lists journals.`,
    pt: `Não há diário de jogo em ${paths.join(', ')}. "anel history" lista os diários.`,
  });
}

function peek(path: string): Found {
  const journal = openJournal(path);
  return { path, game: gameKeyOf(journal), created: journal.header.created };
}

function journalsIn(dir: string, depth: number): string[] {
  try {
    return readdirSync(dir, { withFileTypes: true }).flatMap((entry) => {
      const path = join(dir, entry.name);
      if (entry.name.startsWith('.')) return [];
      if (entry.isDirectory()) return depth > 0 ? journalsIn(path, depth - 1) : [];
      return entry.name.endsWith('.jsonl') ? [path] : [];
    });
  } catch (error) {
    warn({
      en: `Cannot list ${dir} (${errorCode(error)}), so it is left out.`,
      pt: `Não foi possível listar ${dir} (${errorCode(error)}), que fica de fora.`,
    });
    return [];
  }
}

function unlessDamaged<Result>(read: () => Result): Result[] {
  try {
    return [read()];
  } catch (error) {
    if (!(error instanceof JournalError)) throw error;
    warn({ en: `${error.texts.en} It is left out.`, pt: `${error.texts.pt} Ele fica de fora.` });
    return [];
  }
}

function namedGame(named: readonly Found[]): string | undefined {
  const unbegun = named.find(({ game }) => game === undefined);
  if (unbegun)
    throw new JournalError({ en: `No game began in ${unbegun.path}.`, pt: `Nenhum jogo começou em ${unbegun.path}.` });
  const [first] = named;
  const other = named.find(({ game }) => game !== first?.game);
  if (!other) return first?.game;
  throw new UsageError({
    en: `${first?.path} and ${other.path} are journals of different games. Name those of one game.`,
    pt: `${first?.path} e ${other.path} são diários de jogos diferentes. Indique os de um jogo só.`,
  });
}

function latestGame(found: readonly Found[]): string | undefined {
  const begun = found.filter(({ game }) => game !== undefined).sort((a, b) => a.created.localeCompare(b.created));
  const games = new Set(begun.map(({ game }) => game)).size;
  if (games > 1)
    warn({
      en: `Of the ${games} games there, this is the latest. For another, name one of its journals too; "anel history" lists them.`,
      pt: `Dos ${games} jogos de lá, este é o último. Para outro, indique também um diário dele; "anel history" os lista.`,
    });
  return begun.at(-1)?.game;
}

function agrees(other: Testimony, first: Testimony): boolean {
  const index = other.entries.findIndex(
    ({ fingerprint }, at) => fingerprint !== (first.entries[at]?.fingerprint ?? fingerprint),
  );
  if (index >= 0)
    warn({
      en: `${other.path} differs from ${first.path} at entry ${index}, and is left out. "anel verify" checks each.`,
      pt: `${other.path} difere de ${first.path} na entrada ${index}, e fica de fora. "anel verify" confere cada um.`,
    });
  return index < 0;
}
