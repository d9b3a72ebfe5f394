// Preloaded into a node: each SIGUSR2 moves its wall clock by the hours in this module's query, as in ?hours=-24.
const jumpMs = Number(new URL(import.meta.url).searchParams.get('hours')) * 3_600_000;
const trueNow = Date.now;
let offsetMs = 0;

Date.now = () => trueNow() + offsetMs;
globalThis.Date = new Proxy(Date, {
  construct: (Original, given) => new Original(...(given.length > 0 ? given : [Date.now()])),
});
process.on('SIGUSR2', () => {
  offsetMs += jumpMs;
  process.stderr.write('The clock jumped.\n');
});
