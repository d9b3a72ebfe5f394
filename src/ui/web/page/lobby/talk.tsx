/** What the evening has come to: its score, and its chat. */

import type { ReactNode } from 'react';
import { MAX_CHAT_LENGTH } from '../../../../core/peer/events.js';
import { LOBBY, resultText, winsText } from '../../../lobby/index.js';
import { LABELS } from '../../../words/labels.js';
import { inert } from '../../../words/voice.js';
import type { Draft } from '../draft.js';
import { IconButton } from '../icon.js';
import type { PartProps } from './parts.js';
import { TABLE } from './words.js';

const EARLIER_RESULTS = 5;

export function Score({ lobby: { score, results, you }, t }: PartProps): ReactNode {
  if (score.length === 0) return null;
  return (
    <section>
      <h2>{t(LOBBY.score)}</h2>
      <table aria-label={t(TABLE.wins)}>
        <tbody>
          {score.map(({ name, wins, games }) => (
            <tr key={name} data-own={name === you}>
              <th scope="row">{name}</th>
              <td>{t(winsText(wins, games))}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {results
        .slice(-1 - EARLIER_RESULTS, -1)
        .toReversed()
        .map((result) => (
          <p key={result.number} className="small">
            {t(resultText(result))}
          </p>
        ))}
    </section>
  );
}

export function Talk({ lobby: { chat }, t, wish, draft }: PartProps & { draft: Draft }): ReactNode {
  const text = draft.secret ? '' : draft.text;
  return (
    <section>
      <h2>{t(LOBBY.chat)}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div className="said" role="log" aria-label={t(LOBBY.chat)} tabIndex={0}>
        <div>
          {chat.map(({ id, name, text }) => (
            <p key={id}>
              <b>{name}:</b> {inert(text)}
            </p>
          ))}
        </div>
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (text.trim() !== '') wish({ type: 'say', text });
          draft.write('', false);
        }}
      >
        <input
          id="lobby-message"
          aria-label={t(TABLE.say)}
          placeholder={t(TABLE.say)}
          autoComplete="off"
          maxLength={MAX_CHAT_LENGTH}
          value={text}
          onChange={({ target }) => draft.write(target.value, false)}
        />
        <IconButton icon="send" label={t(LABELS.send)} />
      </form>
    </section>
  );
}
