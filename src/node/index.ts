/**
 * The shell around a peer: its UDP socket, its one timer, its journal and its log, with faults on request.
 * `startNode` may be called several times in one process. system/ is what the operating system gives it.
 */

export type { Drop } from './network.js';
export { type NodeOptions, type NodeOutcome, type Observer, type RunningNode, startNode } from './node.js';
export { type Clock, systemClock } from './system/clock.js';
export { NodeError } from './system/errors.js';
export type { Bind } from './system/sockets.js';
