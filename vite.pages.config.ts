// Every src/**/page/index.html is a page. They are built together into dist/pages, and share what they have in common.
// The lab that `anel lab --export` writes is built after them, as one script and one style sheet in dist/pages/offline.

import { readdirSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';

const root = fileURLToPath(new URL('src', import.meta.url));
const pages = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith(join('page', 'index.html')),
);

// Tests build too, under NODE_ENV=test, and must get the pages that ship.
process.env.NODE_ENV = 'production';

const isIn = (folder: string, id: string): boolean => isAbsolute(id) && relative(root, id).split(sep).includes(folder);
const standIn = (name: string): string => join(root, 'tools/lab/offline/stand-ins', `${name}.ts`);

/** That lab runs the core in a browser, so a library takes the place of each module of Node's. */
const withoutNode: Plugin = {
  name: 'without-node',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'offline',
  resolveId: (id) => (id.startsWith('node:') ? standIn(id.slice('node:'.length)) : null),
};

export default defineConfig({
  root,
  publicDir: false,
  logLevel: 'warn',
  plugins: [withoutNode],
  builder: {},
  build: { emptyOutDir: true, reportCompressedSize: false },
  environments: {
    client: {
      build: {
        outDir: '../dist/pages',
        // The pages' security policy allows no data: address.
        assetsInlineLimit: 0,
        rolldownOptions: {
          input: pages.map((page) => join(root, page)),
          // A manifest names its terminal board too, which no page ever loads.
          external: (id) => isIn('terminal', id),
        },
      },
    },
    offline: {
      consumer: 'client',
      build: {
        outDir: '../dist/pages/offline',
        cssCodeSplit: false,
        modulePreload: false,
        chunkSizeWarningLimit: 1800,
        license: { fileName: 'licenses.md' },
        rolldownOptions: {
          input: join(root, 'tools/lab/offline/page/main.tsx'),
          // It draws no game's board.
          external: (id, importer = '') => isIn('terminal', id) || (isIn('page', id) && isIn('games', importer)),
          transform: { inject: { Buffer: [standIn('buffer'), 'Buffer'] } },
          output: { codeSplitting: false, entryFileNames: 'lab.js', assetFileNames: 'lab[extname]' },
        },
      },
    },
  },
});
