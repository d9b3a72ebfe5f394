/** Serves the lab's page: scenes go out, and commands and queries come in. */

import type { PageServer, Welcome } from '../../../ui/web/server/index.js';
import type { PageMessage } from '../common/scene.js';
import { serveScenes } from '../common/serve-scenes.js';
import { commandSchema, querySchema } from '../hub/commands.js';
import type { LiveLab } from './index.js';
import { QueryQueue } from './query-queue.js';

export interface LabPageOptions {
  host: string | undefined;
  port: number;
  /** False for the link that a class is given, which only watches. */
  mayControl: boolean;
}

export function serveLab(lab: LiveLab, { host, port, mayControl }: LabPageOptions): Promise<PageServer> {
  const sceneMessage = (): PageMessage => ({ type: 'scene', scene: lab.scene(), mayControl });
  const farewell = (): PageMessage => ({ type: 'ended', lesson: lab.hub.lesson() });
  const welcome: Welcome = (visitor) => {
    const queue = new QueryQueue((query) => visitor.send(lab.hub.answer(query)));
    return {
      message(message) {
        const command = commandSchema.safeParse(message).data;
        const query = querySchema.safeParse(message).data;
        if (command && mayControl) lab.command(command);
        if (query && query.type !== 'inspect') queue.ask(query);
        else if (query) visitor.send(lab.hub.answer(query));
      },
      left: () => queue.close(),
    };
  };
  return serveScenes({ page: 'tools/lab/page', host, port }, sceneMessage, welcome, farewell);
}
