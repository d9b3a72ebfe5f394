/** `anel host --save FILE`: the table as a config.json, for `anel node`. */

import { renameSync, statSync, writeFileSync } from 'node:fs';
import { attempt } from '../../core/attempt.js';
import type { Lobby } from '../../core/lobby/index.js';
import { memberNamed } from '../../core/lobby/roster.js';
import { GAMES } from '../../games/catalog.js';
import { draftConfig, formatConfig } from '../../node/config/draft.js';
import { literalEndpoint } from '../../node/system/addresses.js';
import { errorCode, NodeError } from '../../node/system/errors.js';
import { UsageError } from '../process/failure.js';
import { warn } from '../process/messages.js';

export class ConfigSaver {
  #written: string | undefined;
  #told = false;

  /** `ours`: an earlier run of this table may have written the file. `secret` becomes the config's password. */
  constructor(
    private readonly path: string,
    private readonly secret: string,
    ours: boolean,
  ) {
    if (!ours && attempt(() => statSync(path).size)) {
      throw new UsageError({
        en: `${path} exists already, and was left alone. Remove it, or give --save another name.`,
        pt: `${path} já existe e não foi alterado. Apague-o ou dê outro nome a --save.`,
      });
    }
  }

  /** Before the first game, the seats as they stand. After that, those of the latest game. */
  step(lobby: Lobby, ownAddress: string): void {
    const { situation } = lobby;
    if (!situation) return;
    // A table that is breaking up is not the one to keep.
    const isWhole = situation.present.length > 1 && lobby.people[0]?.state !== 'left';
    if (!situation.match && !isWhole) return;
    const { game, rules, dealing } = situation.match ?? situation.setup;
    const seats =
      situation.match?.seats ??
      situation
        .lineup(situation.expected)
        .map(({ name }) => ({ name, machine: memberNamed(situation.members, name)?.machine ?? '' }));
    const entries = seats.map(({ name, machine }) => {
      const [ip = ownAddress] = lobby.addressOf(machine)?.split(' ') ?? [];
      return { name, addr: literalEndpoint(ip, 1)?.loopback ? ownAddress : ip };
    });
    try {
      const text = formatConfig(draftConfig(GAMES, entries, game), { rules, dealing, secret: this.secret });
      if (text === this.#written) return;
      writeFileSync(`${this.path}.draft`, text, { mode: 0o600 });
      renameSync(`${this.path}.draft`, this.path);
      this.#written = text;
    } catch (error) {
      const { en, pt } = error instanceof NodeError ? error.texts : { en: errorCode(error), pt: errorCode(error) };
      if (!this.#told)
        warn({
          en: `Cannot save the table to ${this.path}: ${en}`,
          pt: `Não foi possível gravar a mesa em ${this.path}: ${pt}`,
        });
      this.#told = true;
    }
  }
}
