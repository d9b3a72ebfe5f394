/** Measuring text for a terminal takes Intl.Segmenter, which crashes a Node built with small ICU (nodejs/node#51752). */

import { spawnSync } from 'node:child_process';

let segments: boolean | undefined;

/** The crash cannot be caught, and such a build works once its ICU data is installed, so a child process tries first. */
export function canSegment(): boolean {
  segments ??=
    !('icu_small' in process.config.variables && process.config.variables.icu_small) ||
    spawnSync(process.execPath, ['-e', "new Intl.Segmenter().segment('á')"], { stdio: 'ignore' }).status === 0;
  return segments;
}
