import { execSync } from 'node:child_process';

/** Tests of real processes run dist/, so it is built once before them. PREBUILT=1 says that it is up to date. */
export function setup() {
  if (!process.env.PREBUILT) execSync('npm run --silent build', { stdio: 'inherit' });
}
