import { UsageError } from '../../hosting/process/failure.js';
import { MESSAGE_FLAGS, wantsMessages } from '../flags/messages.js';
import { SCREEN_FLAGS } from '../flags/shared.js';
import { command } from './command.js';

const LOG_IS_TEXT = {
  en: 'The message log is text, so leave out --json. "anel report" gives the log as CSV.',
  pt: 'O log de mensagens é texto, então tire --json. "anel report" dá o log em CSV.',
};
const ONE_SEAT = {
  en: 'A game is retold as one seat saw it. Name one journal, or add --messages.',
  pt: 'Um jogo é recontado como um lugar o viu. Indique um diário só ou acrescente --messages.',
};

export default command({
  usage: 'replay <file> [others..]',
  describe: 'Retell a game from its journal',
  flags: { ...SCREEN_FLAGS, ...MESSAGE_FLAGS },
  builder: (yargs) =>
    yargs
      .positional('file', { type: 'string', demandOption: true, describe: 'A journal, as "anel history" lists it' })
      .positional('others', {
        type: 'string',
        array: true,
        describe: "With --messages: other seats' journals, or directories of them, for their times",
      })
      .example('$0 replay seat-0-game-0001.jsonl', 'the game as seat 0 saw it')
      .example('$0 replay seat-0-game-0001.jsonl --messages', 'the game as the ring saw it'),
  async run(flags) {
    const { file, others = [] } = flags;
    if (wantsMessages(flags)) {
      if (flags.json) throw new UsageError(LOG_IS_TEXT);
      const { replayMessages } = await import('../../tools/report/replay-messages.js');
      return replayMessages([file, ...others], flags);
    }
    if (others.length > 0) throw new UsageError(ONE_SEAT);
    const { replay } = await import('../../tools/report/replay.js');
    return replay(file, flags);
  },
});
