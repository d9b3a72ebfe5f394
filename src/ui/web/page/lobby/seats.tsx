import type { ReactNode } from 'react';
import { LOBBY, STATES, tagsOf } from '../../../lobby/index.js';
import { IconButton } from '../icon.js';
import type { PartProps } from './parts.js';
import { moveDown, moveUp } from './words.js';

export function Seats({ lobby, t, wish, chooses }: PartProps): ReactNode {
  const { chairs } = lobby;
  return (
    <section>
      <h2>{t(LOBBY.seats)}</h2>
      <ol className="chairs">
        {chairs.map((chair, at) => {
          const { name, seat, state, team } = chair;
          return (
            <li key={name} data-state={state} data-team={team}>
              <span className="number">{seat ?? '–'}</span>
              <span className="who">
                <b>{name}</b>
                <small>{[STATES[state], ...tagsOf(chair, lobby)].map((tag) => t(tag)).join(' · ')}</small>
              </span>
              {chooses && (
                <>
                  <IconButton
                    icon="up"
                    label={t(moveUp(name))}
                    disabled={at === 0}
                    onClick={() => wish({ type: 'move', name, to: at - 1 })}
                  />
                  <IconButton
                    icon="down"
                    label={t(moveDown(name))}
                    disabled={at === chairs.length - 1}
                    onClick={() => wish({ type: 'move', name, to: at + 1 })}
                  />
                </>
              )}
            </li>
          );
        })}
      </ol>
      {chooses && (
        <div className="row">
          <button type="button" onClick={() => wish({ type: 'bot', add: true })}>
            {t(LOBBY.addBot)}
          </button>
          <button
            type="button"
            disabled={!chairs.some(({ kind }) => kind === 'bot')}
            onClick={() => wish({ type: 'bot', add: false })}
          >
            {t(LOBBY.removeBot)}
          </button>
        </div>
      )}
    </section>
  );
}
