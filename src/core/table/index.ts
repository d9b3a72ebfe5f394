/**
 * From log to state, the same on every node. `Play` joins a game to the dealing and checks each move and
 * announcement; `Table` adds who is present, chat, and the audit at the end. No clock is read here: whatever a timer
 * decides becomes an entry.
 */
export { plainText } from './chat.js';
export { MAX_CHAT_LENGTH, type TableEvent } from './events.js';
export { labelOf, type Message } from './messages.js';
export { type TableSettings, tableSettingsSchema } from './settings.js';
export { type Applied, Table } from './table.js';
