/** One of the bare processes that pass 200 bytes round. The one that is asked times the laps. */
import { createSocket } from 'node:dgram';
import { nowMs } from './statistics.js';

const [port, next] = process.argv.slice(2).map(Number);
const socket = createSocket({ type: 'udp4', lookup: (ip, _options, found) => found(null, ip, 4) });
const send = (bytes: Buffer): void => socket.send(bytes, next, '127.0.0.1');
let arrived = send;

socket.on('message', (bytes) => arrived(bytes));
socket.bind(port, '127.0.0.1', () => process.send?.('ready'));
process.on('disconnect', () => process.exit());
process.on('message', ({ laps, pauseMs }: { laps: number; pauseMs: number }) => {
  const times: number[] = [];
  const bytes = Buffer.alloc(200);
  let leftAt = 0;
  const launch = (): void => {
    leftAt = nowMs();
    send(bytes);
  };
  arrived = () => {
    if (times.push(nowMs() - leftAt) === laps) process.send?.(times);
    else if (pauseMs > 0) setTimeout(launch, pauseMs);
    else launch();
  };
  launch();
});
