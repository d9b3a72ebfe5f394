import { createInterface } from 'node:readline';
import { z } from 'zod';
import { isYes, type Phrase, type Texts } from '../../core/language.js';
import type { Game } from '../../core/table/game.js';
import { parseAddress } from './address.js';
import { draftConfig } from './draft.js';
import { ConfigError, refuse } from './error.js';
import { defaultSeatCount, readGame } from './game.js';
import type { Config } from './index.js';
import { scalar } from './item.js';
import { read } from './read.js';
import { MAX_PLAYERS, MIN_PLAYERS, type PlayerEntry } from './schema.js';

export interface Terminal {
  input: NodeJS.ReadableStream & { isTTY?: boolean };
  output: NodeJS.WritableStream;
  /** Picks the user's language. */
  spoken(phrase: Phrase): string;
}

/** Asks until `accept` takes the answer. An empty answer stands for `usual`. */
export type Ask = <Value>(question: Texts, usual: Phrase, accept: (answer: string) => Value) => Promise<Value>;

const HERE = 'the answer';

/** Runs `talk` with a way to ask. Answers may be typed or piped in. */
export async function converse<Value>(terminal: Terminal, talk: (ask: Ask) => Promise<Value>): Promise<Value> {
  const reader = createInterface(terminal);
  const lines = reader[Symbol.asyncIterator]();
  let closed = false;
  reader.once('close', () => {
    closed = true;
  });
  const ask: Ask = async (asked, offered, accept) => {
    const [question, usual] = [terminal.spoken(asked), terminal.spoken(offered)];
    for (;;) {
      reader.setPrompt(usual ? `${question} [${usual}] ` : `${question} `);
      // Piped answers are still waiting in `lines` after their stream has ended.
      if (closed) terminal.output.write(reader.getPrompt());
      else reader.prompt();
      const line = await lines.next();
      if (line.done || !terminal.input.isTTY) terminal.output.write('\n');
      if (line.done) {
        refuse('init', {
          en: 'stopped, and nothing was written. To skip the questions: anel init NAME=HOST ...',
          pt: 'interrompido, e nada foi gravado. Para pular as perguntas: anel init NOME=MÁQUINA ...',
        });
      }
      try {
        return accept(line.value.trim() || usual);
      } catch (error) {
        if (!(error instanceof ConfigError)) throw error;
        // The place is plain: it is the answer just given.
        const fault = terminal.spoken(error.texts).replace(/^.*?: /, '');
        terminal.output.write(terminal.spoken({ en: `  Sorry, ${fault}\n`, pt: `  Ops, ${fault}\n` }));
      }
    }
  };
  try {
    return await talk(ask);
  } finally {
    reader.close();
  }
}

export const confirm = (ask: Ask, question: Texts): Promise<boolean> => ask(question, { en: 'no', pt: 'não' }, isYes);

/** The questions of `anel init`. Each answer is checked at once, so a mistake costs only that answer. */
export async function interview(
  games: readonly Game[],
  ask: Ask,
  chosenGame: string | undefined,
  ownAddress: string,
): Promise<Config> {
  const names = games.map(({ name }) => name).join(', ');
  const which = { en: `Games: ${names}.\nWhich game?`, pt: `Jogos: ${names}.\nQual jogo?` };
  const chosen = chosenGame
    ? readGame(games, chosenGame)
    : await ask(which, readGame(games).name, (answer) => readGame(games, answer, HERE));
  const game = chosen.name;
  const standIns = (count: number): PlayerEntry[] =>
    Array.from({ length: count }, (_, seat) => ({ addr: `seat-${seat}.invalid` }));
  const howMany = { en: 'How many players?', pt: 'Quantos jogadores?' };
  const count = await ask(howMany, String(defaultSeatCount(chosen)), (answer) => {
    const title = { en: 'the number of players', pt: 'o número de jogadores' };
    const wanted = read(scalar(HERE, answer), z.int().min(MIN_PLAYERS).max(MAX_PLAYERS), title);
    return draftConfig(games, standIns(wanted), game).players.length;
  });
  // Seats not yet asked for hold stand-ins, so that the whole table can be checked after every answer.
  let entries = standIns(count);
  for (let seat = 0; seat < count; seat++) {
    const change = (fields: Partial<PlayerEntry>): PlayerEntry[] => {
      const changed = entries.map((entry, at) => (at === seat ? { ...entry, ...fields } : entry));
      draftConfig(games, changed, game);
      return changed;
    };
    const who = { en: `Name of seat ${seat}?`, pt: `Nome de quem joga no lugar ${seat}?` };
    const where = { en: '  Its machine, as HOST or HOST:PORT?', pt: '  Em qual máquina (MÁQUINA ou MÁQUINA:PORTA)?' };
    entries = await ask(who, { en: `Player ${seat}`, pt: `Jogador ${seat}` }, (name) => change({ name }));
    entries = await ask(where, seat === 0 ? ownAddress : '', (answer) => change(parseAddress(answer, HERE)));
  }
  return draftConfig(games, entries, game);
}
