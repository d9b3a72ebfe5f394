import type { CommandModule } from 'yargs';

export default {
  command: 'verify <file>',
  describe: "Check a journal's signatures, rules, announcements and shuffles",
  builder: (yargs) =>
    yargs
      .positional('file', { type: 'string', demandOption: true, describe: "Any seat's journal; no secrets are needed" })
      .example('$0 verify seat-0-game-0001.jsonl', 'exits 0 if all holds, or says where it fails'),
  async handler({ file }) {
    const { verify } = await import('../past-games.js');
    process.exitCode = verify(file);
  },
} satisfies CommandModule<object, { file: string }>;
