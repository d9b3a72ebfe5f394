// Bundles the `anel` command into dist/cli. Loading hundreds of modules one by one would double a node's start.

import { chmodSync } from 'node:fs';
import { isAbsolute, join, posix, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

const root = fileURLToPath(new URL('src', import.meta.url));

/** A module finds the pages and its worker from its own address, so in the bundle it keeps the one that tsc gives it. */
const keepAddresses: Plugin = {
  name: 'keep-addresses',
  transform(code, id) {
    const path = relative(root, id).replaceAll(sep, '/');
    if (path.startsWith('..') || !code.includes('import.meta.url')) return null;
    const address = JSON.stringify(posix.join('..', path.replace(/\.tsx?$/, '.js')));
    return { code: code.replaceAll('import.meta.url', `new URL(${address}, import.meta.url).href`), map: null };
  },
};

/** `npm link` marks the entry only once, and each build makes it anew. */
const executable: Plugin = {
  name: 'executable',
  writeBundle: ({ dir = '' }) => chmodSync(join(dir, 'main.js'), 0o755),
};

// Tests build too, under NODE_ENV=test, and must get the command that ships.
process.env.NODE_ENV = 'production';

export default defineConfig({
  root,
  publicDir: false,
  logLevel: 'warn',
  plugins: [keepAddresses, executable],
  // What every node loads is taken in. The cryptography, and what only some commands need, stay as npm installed them.
  ssr: {
    noExternal: true,
    external: ['libsodium-wrappers-sumo', 'ink', 'react', 'piscina', 'uqr', 'ws'],
    resolve: { mainFields: ['module', 'main'] },
  },
  build: {
    ssr: 'cli/main.ts',
    target: 'node20',
    outDir: '../dist/cli',
    emptyOutDir: true,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      // A manifest names its web board too, which the command never loads.
      external: (id) => isAbsolute(id) && relative(root, id).split(sep).includes('page'),
      output: {
        chunkFileNames: '[name]-[hash].js',
        // V8 keeps all source text, at two bytes a character if a file has one that needs them. Names and lines stay.
        comments: false,
        minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
      },
    },
  },
});
