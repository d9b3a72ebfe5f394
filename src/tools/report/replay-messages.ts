/** `anel replay --messages`: the message log of a past game. */

import { EXIT } from '../../hosting/process/failure.js';
import { warn } from '../../hosting/process/messages.js';
import { languageOf, makeVoice } from '../../ui/words/voice.js';
import { typeOf } from '../messages/chronicle.js';
import { Filter, type MessageOptions } from '../messages/filter.js';
import { hopLine } from '../messages/hops.js';
import { type Line, lineFormatter } from '../messages/line.js';
import { gather } from './gather.js';
import { readerKeepsUp, UNTIMED } from './journals.js';
import { type Moment, PastGame } from './past-game.js';

export async function replayMessages(paths: readonly string[], options: MessageOptions): Promise<number> {
  const witnesses = gather(paths);
  const { settings } = witnesses[0];
  const game = new PastGame(witnesses, makeVoice(languageOf(options.lang), settings.seats, true));
  const filter = new Filter(options, settings);
  const format = lineFormatter(settings.seats, game.voice);
  if (!witnesses.some(({ timed }) => timed)) warn(UNTIMED);
  let followed = false;
  for (const moment of game.moments()) {
    const hops = hopLines(game, moment, filter);
    followed ||= hops.length > 0;
    const notices = moment.lines.filter(({ kind }) => kind === 'notice');
    const lines = [...notices, ...hops, ...moment.lines.filter(({ kind }) => kind !== 'notice')];
    for (const line of lines) if (filter.shows(line)) process.stdout.write(`${format(line)}\n`);
    if (!(await readerKeepsUp())) return EXIT.ok;
  }
  if (options.messagesHops && !followed)
    warn({
      en: `This game has no message ${options.messagesHops} to follow.`,
      pt: `Este jogo não tem a mensagem ${options.messagesHops} para seguir.`,
    });
  return EXIT.ok;
}

function hopLines(game: PastGame, { entry, index: number, members }: Moment, filter: Filter): Line[] {
  if (!entry || !filter.wantsHops) return [];
  const [seat, type] = [entry.from, typeOf(entry)];
  if (!filter.follows(number, seat, type)) return [];
  const hops = game.hopsOf({ number, seat, type }, members);
  if (hops.length > 0) return hops.map((hop) => hopLine(hop, game.voice));
  const text = game.voice.t({
    en: `the ring changed before ${type} was delivered here, so its way is not known`,
    pt: `o anel mudou antes de ${type} ser entregue aqui, e o caminho não é conhecido`,
  });
  return [{ kind: 'hop', at: game.timesOf(number).seenAt, number, seat, teller: seat, type: 'hop', text }];
}
