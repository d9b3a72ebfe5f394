import type { ReactNode } from 'react';
import { LOBBY, seatCountsText, unusualRules, valueText } from '../../../lobby/index.js';
import type { PartProps } from './parts.js';

/** The game and its house rules: to choose for the host, and to read for the others. */
export function NextGame({ lobby, t, wish, chooses }: PartProps): ReactNode {
  const { game, games, rules } = lobby;
  return (
    <section>
      <h2>{t(LOBBY.nextGame)}</h2>
      {chooses ? (
        <select
          aria-label={t(LOBBY.game)}
          value={game}
          onChange={({ target }) => wish({ type: 'game', game: target.value })}
        >
          {games.map(({ name, seatCounts }) => (
            <option key={name} value={name}>
              {name} ({t(seatCountsText(seatCounts))})
            </option>
          ))}
        </select>
      ) : (
        <p>
          <b>{game}</b>
        </p>
      )}
      <details>
        <summary>{t(LOBBY.rules)}</summary>
        {rules.map((rule) => (
          <label key={rule.key} className="rule">
            <span>{t(rule.about)}</span>
            <select
              disabled={!chooses}
              value={rule.choices.indexOf(rule.value)}
              onChange={({ target }) =>
                wish({ type: 'rule', key: rule.key, value: rule.choices[Number(target.value)] ?? null })
              }
            >
              {rule.choices.map((choice, at) => (
                <option key={String(choice)} value={at}>
                  {t(valueText(rule, choice))}
                </option>
              ))}
            </select>
          </label>
        ))}
      </details>
      {unusualRules(lobby).map((rule) => (
        <p key={rule.key} className="rule">
          <span>{t(rule.about)}</span> <b>{t(valueText(rule))}</b>
        </p>
      ))}
    </section>
  );
}
