import { type ReactNode, useState } from 'react';
import { MAX_NAME_LENGTH } from '../../../../core/lobby/names.js';
import type { Session } from '../session.js';
import { TABLE, welcomeTo, whoCanSee } from './words.js';

/** Where a friend with only a phone gives a name. */
export function Door({ session: { table, feed }, owner }: { session: Session; owner: string }): ReactNode {
  const [name, setName] = useState('');
  const { t } = feed.voice;
  return (
    <form
      className="door"
      onSubmit={(event) => {
        event.preventDefault();
        table.sitDown(name);
      }}
    >
      <h2>{t(welcomeTo(owner))}</h2>
      <label>
        {t(TABLE.yourName)}
        <input
          required
          autoComplete="given-name"
          maxLength={MAX_NAME_LENGTH}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </label>
      <button type="submit" className="call">
        {t(TABLE.sitDown)}
      </button>
      {table.denied && <p role="alert">{t(table.denied)}</p>}
      <p className="small">{t(whoCanSee(owner))}</p>
    </form>
  );
}
