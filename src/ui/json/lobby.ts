/** The table between its games, as events. */

import type { TableView } from '../lobby/view.js';

/** Those of `table`, `lobby` and `score` that have changed, and what was said outside a game. */
export function lobbyEvents(before: TableView | undefined, now: TableView): object[] {
  const told = before ? standing(before).map((event) => JSON.stringify(event)) : [];
  const said = now.inGame ? [] : now.chat.filter(({ id }) => !before?.chat.some((line) => line.id === id));
  return [
    ...standing(now).filter((event) => !told.includes(JSON.stringify(event))),
    ...said.map(({ name, text }) => ({ event: 'chat', seat: -1, to: null, text, private: false, name })),
  ];
}

function standing({ code, at, link, host, game, chairs, score, results }: TableView): object[] {
  const here = chairs.filter(({ kind, state }) => kind !== 'bot' && ['ready', 'thinking', 'playing'].includes(state));
  const people = here.map(({ name, kind, state }) => ({ name, kind, state }));
  const last = results.at(-1);
  return [
    ...(code === undefined ? [] : [{ event: 'table', code, at, link }]),
    { event: 'lobby', people, host, game },
    ...(last ? [{ event: 'score', games: last.number, winners: last.winners, score }] : []),
  ];
}
