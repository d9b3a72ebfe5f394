import { type PageOptions, type PageServer, servePage, type Visitor } from '../../../ui/web/server/index.js';

const SCENE_MS = 100;
const MAX_PAGES = 128;

/** Serves a page that is sent `scene()` when it opens, again whenever that has changed, and `farewell()` at the end. */
export async function serveScenes(
  where: Pick<PageOptions, 'page' | 'host' | 'port'>,
  scene: () => object,
  welcome: PageOptions['welcome'],
  farewell?: () => object,
): Promise<PageServer> {
  const visitors = new Set<Visitor>();
  const server = await servePage({
    ...where,
    limits: { sockets: MAX_PAGES, connections: 4 * MAX_PAGES },
    welcome(visitor) {
      const { message, left } = welcome(visitor);
      visitors.add(visitor);
      visitor.send(scene());
      return {
        message,
        left() {
          left();
          visitors.delete(visitor);
        },
      };
    },
  });
  let shown = '';
  const scenes = setInterval(() => {
    if (visitors.size === 0) return;
    const message = scene();
    const text = JSON.stringify(message);
    if (text !== shown) for (const visitor of visitors) visitor.send(message);
    shown = text;
  }, SCENE_MS);
  return {
    ...server,
    close() {
      clearInterval(scenes);
      const last = farewell?.();
      if (last) for (const visitor of visitors) visitor.send(last);
      return server.close();
    },
  };
}
