import type { Log } from '../log/log.js';

/** Far more rings than can fail, one after another, while an honest node is away. */
const LEAP = 1000;
const MS_AN_EPOCH = 20;

/**
 * The highest epoch counter that this node believes. Promises only rise and are never forgotten, so one made at the top
 * of the range would end the game for good. The ceiling rises while there is no ring, so no honest node stays above it.
 */
export class EpochCeiling {
  constructor(
    private readonly log: Log,
    private readonly promisedAtStart: number,
    private linkedAt: number,
  ) {}

  at(now: number): number {
    return this.floorAt(now) + LEAP;
  }

  /** A node that has promised this much has the same ceiling after a restart. */
  floorAt(now: number): number {
    const [delivered] = this.log.position(this.log.delivered).epoch;
    return Math.max(this.promisedAtStart, delivered) + Math.floor((now - this.linkedAt) / MS_AN_EPOCH);
  }

  noteLinked(now: number): void {
    this.linkedAt = now;
  }
}
