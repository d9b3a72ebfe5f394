// Runs before the build that npm starts on an install, and names the two causes that the build itself would hide.

import { existsSync } from 'node:fs';
import { requireSupportedNode } from './node-version.js';

requireSupportedNode();

// With --global, npm installs no build tools (npm/cli#8440). Installing them from here would be worse: npm would report
// success, and leave the command as a link to a clone that it has deleted.
if (process.env.npm_config_global === 'true' && !existsSync(new URL('../node_modules/vite', import.meta.url))) {
  console.error('anel: npm cannot build a global package from its sources. Do this instead:');
  console.error('  from a git URL:  npm install -g "./$(npm pack --silent git+URL)"');
  console.error('  in a clone:      npm install && npm link');
  process.exit(1);
}
