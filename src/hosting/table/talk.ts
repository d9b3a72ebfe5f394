/** Chat during a game, for those whom its ring does not carry: the eliminated, and people with no seat. */

import { chatId } from '../../core/lobby/index.js';
import { MAX_CHAT_LENGTH, type PeerEvent } from '../../core/peer/events.js';
import type { Reason } from '../../core/reasons.js';
import type { Config } from '../../node/config/index.js';
import type { LobbyDriver } from '../../node/table/index.js';

const NO_SEAT = -1;

export function sayInLobby(driver: LobbyDriver, name: string, text: string): Reason | undefined {
  const refusal = driver.lobby.say(name, text, false);
  driver.speak();
  return refusal && (text.trim() === '' ? { code: 'text_empty' } : { code: 'text_too_long', max: MAX_CHAT_LENGTH });
}

/**
 * Each call gives what has been said in the lobby since the last, as events of this game. The first goes back to the
 * game's beginning, for whoever comes late or has restarted.
 */
export function overhear(driver: LobbyDriver, { players }: Config): () => PeerEvent[] {
  const game = driver.lobby.situation?.gameOn;
  const heard = new Set(driver.lobby.chat.filter(({ during }) => !game || during !== game).map(chatId));
  return () => {
    const lines = driver.lobby.chat.filter((line) => !line.onRing && !heard.has(chatId(line)));
    for (const line of lines) heard.add(chatId(line));
    return lines.map(({ name, text }) => {
      const seat = players.find((player) => player.name === name)?.id;
      return {
        event: 'chat',
        seat: seat ?? NO_SEAT,
        to: null,
        text,
        private: false,
        ...(seat === undefined && { name }),
      };
    });
  };
}
