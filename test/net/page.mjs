// A page's socket on another machine: its messages come out as lines, and lines that go in are sent.

import { createInterface } from 'node:readline';
import { WebSocket } from 'ws';

const { host, origin, hash } = new URL(process.argv[2]);
const socket = new WebSocket(`ws://${host}/socket?key=${hash.slice(1)}`, { origin });
socket.on('open', () => createInterface(process.stdin).on('line', (line) => socket.send(line)));
socket.on('message', (data) => {
  const message = JSON.parse(data);
  const reports = message.type === 'hello' ? message.past : message.type === 'report' ? [message] : [];
  for (const { event } of reports) {
    if (event.event === 'turn') socket.send(JSON.stringify({ type: 'move', turn: event.turn, move: event.moves[0] }));
    console.log(JSON.stringify(event));
  }
  if (reports.length === 0) console.log(JSON.stringify({ ...message, event: message.type }));
});
socket.on('close', () => process.exit());
