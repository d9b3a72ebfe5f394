/** Makes a node's clock run ten times slower, and returns a function that undoes that. */
export function slowDown(clock) {
  const { now, after } = clock;
  Object.assign(clock, { now: () => now() / 10, after: (ms, fire) => after(ms * 10, fire) });
  return () => void Object.assign(clock, { now, after });
}
