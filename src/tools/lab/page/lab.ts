import type { Voice } from '../../../ui/words/voice.js';
import type { Export, Scene } from '../common/scene.js';
import type { Command, Query } from '../hub/commands.js';

export type Send = (message: Command | Query) => void;

/** What every part of the page is given. */
export interface Lab {
  readonly scene: Scene;
  readonly voice: Voice;
  readonly send: Send;
  /** Saves a table of the whole lesson, or the frames of one incident. */
  saveTable(table: Export, only?: { file: string; incident: number }): void;
}

export function download(name: string, type: string, ...parts: string[]): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(parts, { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
