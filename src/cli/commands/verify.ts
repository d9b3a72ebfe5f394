import { command } from './command.js';

export default command({
  usage: 'verify <file>',
  describe: "Check a journal's signatures, rules, announcements and shuffles",
  flags: {},
  builder: (yargs) =>
    yargs
      .positional('file', { type: 'string', demandOption: true, describe: "Any seat's journal; no secrets are needed" })
      .example('$0 verify seat-0-game-0001.jsonl', 'exits 0 if all holds, or says where it fails'),
  async run(flags) {
    const { verify } = await import('../../tools/report/verify.js');
    return verify(flags.file);
  },
});
