/** What every screen shares of a table between its games: the view, and its words. Nothing here needs Node. */

export { lobbyNews, scoreText } from './news.js';
export type { TableView } from './view.js';
export * from './words.js';
