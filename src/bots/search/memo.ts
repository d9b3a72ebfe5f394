/** Keeps the results of a pure function whose arguments, as `keyOf` names them, take few values. */
export function memoized<Args extends unknown[], Value extends object>(
  keyOf: (...args: Args) => string,
  make: (...args: Args) => Value,
): (...args: Args) => Value {
  const made = new Map<string, Value>();
  return (...args) => {
    const key = keyOf(...args);
    const value = made.get(key) ?? make(...args);
    made.set(key, value);
    return value;
  };
}
