/** `anel verify`: whether a journal follows the rules. */

import { joined } from '../../core/language.js';
import { type Verdict, verifyRecords } from '../../core/peer/index.js';
import { explain } from '../../core/reasons.js';
import { GAMES } from '../../games/catalog.js';
import { EXIT } from '../../hosting/process/failure.js';
import { print } from '../../hosting/process/messages.js';
import { seatName } from '../../node/config/index.js';
import { blameLine } from '../../node/journal/index.js';
import { openJournal, warnIfTorn } from './journals.js';

export function verify(path: string): number {
  const journal = openJournal(path);
  const { seats } = journal.header.settings;
  let result: Verdict;
  try {
    result = verifyRecords(GAMES, journal.records());
  } catch (error) {
    throw blameLine(journal, error);
  }
  warnIfTorn(journal);
  if (!result.ok) {
    const blamed = (result.seat === null ? (result.suspects ?? []) : [result.seat]).map((seat) =>
      seatName(seats, seat),
    );
    const line = result.position === null ? undefined : journal.lineOf(result.position);
    const place = [
      line === undefined ? [] : { en: `line ${line}`, pt: `na linha ${line}` },
      result.entry === null ? [] : { en: `entry ${result.entry}`, pt: `na entrada ${result.entry}` },
      blamed.length === 0 ? [] : { en: `from ${blamed.join(' or ')}`, pt: `por culpa de ${blamed.join(' ou ')}` },
    ].flat();
    const where = place.length > 0 ? joined([{ en: ' at ', pt: ' ' }, joined(place, ', ')]) : '';
    print(joined([path, { en: ' fails', pt: ' não confere' }, where, ': ', explain(result.cause)]));
    return EXIT.cheating;
  }
  print({
    en: `${path} holds: all ${result.entries} entries follow the rules.`,
    pt: `${path} confere: as ${result.entries} entradas seguem as regras.`,
  });
  if (result.signed) print({ en: 'Every signature is right.', pt: 'Todas as assinaturas estão corretas.' });
  else
    print({
      en: 'Under "dealer" dealing, entries are not signed.',
      pt: 'Na distribuição "dealer", as entradas não são assinadas.',
    });
  if (result.audited > 0)
    print({ en: `Shuffles audited: ${result.audited}.`, pt: `Embaralhadas auditadas: ${result.audited}.` });
  if (result.unaudited.length > 0)
    print({
      en: `Hands that could not be audited: ${result.unaudited.join(', ')}.`,
      pt: `Mãos que não puderam ser auditadas: ${result.unaudited.join(', ')}.`,
    });
  print(
    result.finished
      ? `Digest: ${result.digest}`
      : { en: 'The journal ends before the game does.', pt: 'O diário acaba antes do fim do jogo.' },
  );
  return EXIT.ok;
}
