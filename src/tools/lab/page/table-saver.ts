import type { Answer, Export } from '../common/scene.js';
import type { Query } from '../hub/commands.js';
import { download, type Send } from './lab.js';

type ExportQuery = Extract<Query, { type: 'export' }>;

/** Asks for a table part by part, and saves it as one file. */
export class TableSaver {
  readonly #begun = new Map<Export, { file: string; query: ExportQuery; parts: string[] }>();

  save(file: string, query: ExportQuery, send: Send): void {
    // The answers to two requests for one table could not be told apart.
    if (this.#begun.has(query.table)) return;
    this.#begun.set(query.table, { file, query, parts: [] });
    send({ ...query, from: 0 });
  }

  hear({ table, text, next }: Extract<Answer, { type: 'csv' }>, send: Send): void {
    const begun = this.#begun.get(table);
    if (!begun) return;
    begun.parts.push(text);
    if (next === undefined) {
      this.#begun.delete(table);
      download(`${begun.file}.csv`, 'text/csv', ...begun.parts);
    } else send({ ...begun.query, from: next });
  }

  /** The socket has broken, and taken the answers with it. */
  giveUp(): void {
    this.#begun.clear();
  }
}
