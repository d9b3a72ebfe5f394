// The ring alone: a chat in which everyone sees the same lines in the same order. In three terminals, with 0, 1 and 2:
//
//     node examples/chat.mjs 0 127.0.0.1:20001 127.0.0.1:20002 127.0.0.1:20003

import { createInterface } from 'node:readline';
import { joinRing } from 'anel';

const [self, ...nodes] = process.argv.slice(2);
if (self === undefined) {
  console.error('Usage: node chat.mjs YOUR_POSITION HOST:PORT HOST:PORT...');
  process.exit(2);
}

const ring = await joinRing({
  self: Number(self),
  nodes,
  onMessage(message, from) {
    // Another node's text must not be able to steer this terminal.
    if (typeof message === 'string') console.log(`<${from}> ${message.replace(/\p{Cc}/gu, ' ')}`);
  },
  onRing: (members) => console.log(`* linked: ${members.join(', ')}`),
  onWaiting: (missing) => console.log(`* waiting for ${missing.join(', ')}`),
});

for await (const line of createInterface({ input: process.stdin })) {
  await ring.send(line).catch((error) => console.error(error.message));
}
await ring.close();
