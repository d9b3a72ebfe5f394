import type { Voice } from '../../players/words/voice.js';
import type { Command, Query } from '../hub/commands.js';
import type { Scene } from '../scene.js';

/** What every part of the page is given. */
export interface Lab {
  readonly scene: Scene;
  readonly voice: Voice;
  send(message: Command | Query): void;
}

export function download(name: string, type: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
