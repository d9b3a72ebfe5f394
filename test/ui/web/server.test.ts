import { once } from 'node:events';
import { type IncomingMessage, type RequestOptions, request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { reachableAt } from '../../../src/hosting/web.js';
import { CLOSED } from '../../../src/ui/web/server/contract.js';
import { type PageOptions, servePage, type Visitor } from '../../../src/ui/web/server/index.js';
import { builtPages, visit } from './client.js';

async function serve(options: Partial<PageOptions> = {}) {
  const visitors: Visitor[] = [];
  const messages: unknown[] = [];
  const server = await servePage({
    page: 'games/page',
    port: 0,
    directory: builtPages(),
    welcome(visitor) {
      visitors.push(visitor);
      visitor.send('welcome');
      return { message: (message) => void messages.push(message), left() {} };
    },
    ...options,
  });
  onTestFinished(() => server.close());
  const get = async (path: string, more: RequestOptions = {}) => {
    const response = await new Promise<IncomingMessage>((resolve, reject) =>
      request({ host: '127.0.0.1', port: server.port, path, agent: false, ...more }, resolve)
        .on('error', reject)
        .end(),
    );
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  };
  const enter = async (more?: Parameters<typeof visit>[1]) => {
    const page = visit(server.link(), more);
    await page.next();
    return page;
  };
  return { server, visitors, messages, get, enter };
}

test('it serves the page and its assets on loopback, under a strict policy, and nothing else', async () => {
  const { server, get } = await serve();
  expect(server.link()).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#[\w-]{22}$/);
  const page = await get('/');
  expect(page.body).toBe('<p>table</p>');
  expect(page.headers['content-security-policy']).toMatch(/^default-src 'none'; script-src 'self';/);
  expect((await get('/assets/a.js')).headers['content-type']).toMatch(/javascript/);
  for (const path of ['/private.txt', '/assets/../private.txt', '/%']) expect((await get(path)).status).toBe(404);
  expect((await get('/', { method: 'POST' })).status).toBe(405);
});

test('a Host that is not this machine gets neither the page nor the socket', async () => {
  const { server, get, visitors } = await serve();
  for (const host of ['other.example', '127.0.0.1.other.example', 'localhost:80.other.example']) {
    expect((await get('/', { headers: { host } })).status).toBe(403);
    expect(await visit(server.link(), { headers: { host }, origin: `http://${host}` }).ended).toMatch(/403/);
  }
  expect(visitors).toEqual([]);
  for (const host of ['localhost:8001', '[::1]:8001']) expect((await get('/', { headers: { host } })).status).toBe(200);
});

test("another site's page, or a wrong key, hears nothing", async () => {
  const { server, visitors } = await serve();
  for (const origin of ['http://other.example', 'http://127.0.0.1:1', 'null', '']) {
    expect(await visit(server.link(), { origin }).ended).toMatch(/403/);
  }
  const other = new URL((await serve()).server.link()).hash;
  for (const key of ['', other]) expect(await visit(server.link().replace(/#.*/, key)).ended).toBe(CLOSED.wrongKey);
  expect(visitors).toEqual([]);
});

test('a huge message or a flood ends that socket and no other', async () => {
  const { enter, messages, visitors } = await serve({ limits: { burst: 5, messagesPerSecond: 0 } });
  const [large, flood, calm] = [await enter(), await enter(), await enter()];
  large.send('x'.repeat(5000));
  expect(await large.ended).toBe(CLOSED.tooLarge);
  for (let n = 0; n < 50; n++) flood.send(n);
  expect(await flood.ended).toBe(CLOSED.tooFast);
  expect(messages).toEqual([0, 1, 2, 3, 4]);
  visitors[2]?.send('still here');
  expect(await calm.next()).toBe('still here');
});

test('sockets and connections beyond their limits are turned away', async () => {
  const few = await serve({ limits: { sockets: 1 } });
  await few.enter();
  expect(await visit(few.server.link()).ended).toMatch(/503/);
  const full = await serve({ limits: { connections: 1 } });
  await full.enter();
  await expect(full.get('/')).rejects.toThrow();
});

test('a page that answers no ping, and a connection that asks nothing, are dropped', async () => {
  const deaf = visit((await serve({ limits: { pingMs: 20 } })).server.link(), { autoPong: false });
  expect(await deaf.ended).toBe(1006);
  const idle = connect((await serve({ limits: { requestMs: 20 } })).server.port, '127.0.0.1').resume();
  expect(await once(idle, 'close')).toEqual([false]);
});

test('closing delivers the last message first', async () => {
  const { server, enter, visitors } = await serve();
  const page = await enter();
  visitors[0]?.send('result');
  await server.close();
  expect(await page.ended).toBe(CLOSED.finished);
  expect(page.heard).toEqual(['welcome', 'result']);
});

test('a busy port and an unbuilt page are told with their cures', async () => {
  const { port } = (await serve()).server;
  await expect(serve({ port })).rejects.toThrow(`port ${port}: another program uses that port. Stop it, or choose`);
  await expect(serve({ page: 'missing/page' })).rejects.toThrow('Run "npm run build"');
});

test('other devices are given only addresses that they can reach', () => {
  const own = ['127.0.0.1', '192.0.2.7', 'fe80::1'].map((address, at) => ({ address, internal: at === 0 }));
  expect(reachableAt('127.0.0.1', own)).toEqual([]);
  expect(reachableAt('0.0.0.0', own)).toEqual(['192.0.2.7']);
  expect(reachableAt('192.0.2.9', own)).toEqual(['192.0.2.9']);
});
