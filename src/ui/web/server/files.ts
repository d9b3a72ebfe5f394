import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { NodeError } from '../../../node/system/errors.js';

/** The same place whether this file runs from src/ or from dist/. */
export const BUILT_PAGES = fileURLToPath(new URL('../../../../dist/pages/', import.meta.url));

const TYPES: Readonly<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.svg': 'image/svg+xml',
};

export interface PageFile {
  readonly type: string;
  readonly body: Buffer;
}

/** A page's files by address. They are read once, so no request ever names a path on the disk. */
export function readPage(directory: string, page: string): ReadonlyMap<string, PageFile> {
  const read = (...path: string[]): PageFile => {
    const file = join(directory, ...path);
    return { type: TYPES[extname(file)] ?? 'application/octet-stream', body: readFileSync(file) };
  };
  try {
    const assets = readdirSync(join(directory, 'assets')).map(
      (name) => [`/assets/${name}`, read('assets', name)] as const,
    );
    return new Map([['/', read(page, 'index.html')], ...assets]);
  } catch {
    throw new NodeError({
      en: `The page is not built in ${directory}. Run "npm run build", or install anel again.`,
      pt: `A página não foi compilada em ${directory}. Rode "npm run build" ou instale o anel de novo.`,
    });
  }
}
