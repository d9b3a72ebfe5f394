import { execSync } from 'node:child_process';

/** Tests of real processes run dist/, so it is built once before them. */
export function setup() {
  execSync('npm run --silent build', { stdio: 'inherit' });
}
