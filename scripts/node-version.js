// Checks this Node.js against `engines` in package.json. npm only warns of a mismatch, and then leaves out the bundler's
// native part, so that the build fails with a message about something else.
// No dependency, since it runs before there are any, and no syntax that Node 12 lacks, since it must tell Node 12.

import { readFileSync } from 'node:fs';

export const RANGE = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8')).engines.node;

const parts = RANGE.split(' || ').map((part) => {
  const found = /^(\^|>=)(\d+)\.(\d+)\.0$/.exec(part);
  if (!found) throw new Error(`"engines" may hold only ^X.Y.0 and >=X.Y.0, not "${part}".`);
  return { onwards: found[1] === '>=', major: Number(found[2]), minor: Number(found[3]) };
});

/** The range as the README and run-nodes.sh state it. */
export const RANGE_IN_WORDS = parts
  .map(({ onwards, major, minor }) => `${major}.${minor} or ${onwards ? 'later' : `a later ${major}.x`}`)
  .join(', or ');

export function isSupported(version) {
  const [major, minor] = version.split('.').map(Number);
  return parts.some((part) => (major === part.major ? minor >= part.minor : part.onwards && major > part.major));
}

export function requireSupportedNode() {
  if (isSupported(process.versions.node)) return;
  console.error(`anel: this is Node.js ${process.versions.node}. Install version ${RANGE_IN_WORDS}.`);
  process.exit(1);
}
