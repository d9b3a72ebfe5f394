import { once } from 'node:events';
import { warn } from '../../hosting/process/messages.js';
import { Journal, JournalError } from '../../node/journal/index.js';

export function openJournal(path: string): Journal {
  const journal = Journal.open(path);
  if (!journal)
    throw new JournalError({
      en: `${path} holds no game: it ends before its first line does.`,
      pt: `${path} não contém um jogo: acaba antes do fim da primeira linha.`,
    });
  return journal;
}

/** Once its records have been read. */
export function warnIfTorn({ path, brokenAt }: Journal): void {
  if (brokenAt !== undefined)
    warn({
      en: `The last line of ${path} was torn by a crash, and is left out.`,
      pt: `A última linha de ${path} foi cortada por uma queda e fica de fora.`,
    });
}

export const UNTIMED = {
  en: 'The first release kept no times in its journals, so none are shown.',
  pt: 'A primeira versão não guardava horários nos diários, então nenhum é mostrado.',
};

/** Waits for a slow reader of standard output. False if it is gone. */
export async function readerKeepsUp(): Promise<boolean> {
  return !process.stdout.writableNeedDrain || Boolean(await once(process.stdout, 'drain').catch(() => false));
}
