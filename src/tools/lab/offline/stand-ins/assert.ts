/** The few parts of Node that the core uses, for a browser. vite.pages.config.ts puts these files in their place. */

export default function assert(truth: unknown, message?: string): asserts truth {
  if (!truth) throw new Error(message);
}
