/**
 * The shell around a peer: its UDP socket, its one timer, its journal and its log, with faults on request.
 * `startNode` may be called several times in one process.
 */

export { type Clock, systemClock } from './clock.js';
export { NodeError } from './errors.js';
export type { Faults, LinkFaults } from './faults.js';
export { type NodeOptions, type NodeOutcome, type Observer, type RunningNode, startNode } from './node.js';
export type { Bind } from './sockets.js';
