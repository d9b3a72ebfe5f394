import type { ReactNode } from 'react';
import type { Session } from './session.js';

/** How the last hand went, while there is a summary of it. A touch on it goes on. */
export function Summary({ session }: { session: Session }): ReactNode {
  const { summary } = session.feed;
  return (
    <div className="summary" role="status" onPointerUp={() => session.goOn()}>
      {summary && (
        <div>
          <table>
            <caption>{summary.title}</caption>
            <thead>
              <tr>
                <td />
                {summary.columns.map((column) => (
                  <th key={column} scope="col">
                    {column}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {summary.rows.map(({ name, cells, tone }) => (
                <tr key={name} data-tone={tone}>
                  <th scope="row">{name}</th>
                  {summary.columns.map((column, at) => (
                    <td key={column}>{cells[at]}</td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          {summary.notes.map((note) => (
            <p key={note}>{note}</p>
          ))}
        </div>
      )}
    </div>
  );
}
