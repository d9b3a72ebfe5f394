const LAP = 16;
/** A choice is dropped once, by this many standard errors, it cannot beat the leader by anything that matters. */
const CONFIDENCE = 1.7;
const NEGLIGIBLE = 0.012;
/** A later choice must be better by this much to lead, so that equals go to the first. */
const HAIR = 1e-9;

export interface Budget {
  /** No choice is dropped before so many deals. */
  readonly leastDeals: number;
  /** Once so many are spent, the leader wins. */
  readonly playouts: number;
}

export interface Trial<Choice> {
  /** Imagines another deal. */
  deal(): void;
  /** The chance of winning the game after `choice`, in that deal. */
  judge(choice: Choice): number;
}

/** The best of `choices`, all judged on the same deals. Clear cases end early, and close ones get all the `playouts`. */
export function race<Choice>(
  choices: readonly Choice[],
  { leastDeals, playouts }: Budget,
  trial: Trial<Choice>,
): Choice {
  let field = choices.map((choice) => ({ choice, sum: 0, results: [] as number[] }));
  const lead = (): (typeof field)[number] =>
    field.reduce((best, other) => (other.sum > best.sum + HAIR ? other : best));
  for (let deals = 1, spent = 0; field.length > 1 && (spent < playouts || deals <= leastDeals); deals++) {
    trial.deal();
    for (const runner of field) {
      const result = trial.judge(runner.choice);
      runner.sum += result;
      runner.results.push(result);
    }
    spent += field.length;
    if (deals < leastDeals || deals % LAP !== 0) continue;
    const leader = lead();
    const chance = leader.sum / deals;
    const matters = NEGLIGIBLE * chance * (1 - chance) + HAIR;
    field = field.filter((runner) => runner === leader || bestCase(runner.results, leader.results) > matters);
  }
  return lead().choice;
}

/** The most by which `results` may really exceed `others`, on average. */
function bestCase(results: readonly number[], others: readonly number[]): number {
  let sum = 0;
  let squares = 0;
  for (let deal = 0; deal < results.length; deal++) {
    const gap = (results[deal] ?? 0) - (others[deal] ?? 0);
    sum += gap;
    squares += gap * gap;
  }
  const mean = sum / results.length;
  return mean + CONFIDENCE * Math.sqrt(Math.max(0, squares / results.length - mean * mean) / results.length);
}
