/** Sequence diagrams of a classroom ring, as data. text.ts draws one for a terminal, and sequence.ts hands it to the figure of a page. */

/** One datagram between two lanes. */
export interface Hop {
  readonly atMs: number;
  readonly from: number;
  readonly to: number;
  readonly label: string;
  /** It was lost on purpose. */
  readonly lost: boolean;
}

export interface Diagram {
  readonly lanes: readonly string[];
  /** The lane of the student's program, if there is one. */
  readonly subject: number | null;
  readonly hops: readonly Hop[];
}
