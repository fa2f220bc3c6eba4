import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setFlagsFromString } from 'node:v8';
import type { Store } from '@/db/store';
import { PATH_HEADER } from '@/lib/auth/return-path';
import { configuredProvider } from '@/lib/auth/single-sign-on';
import { HttpError } from '@/lib/base/http-error';
import { logEvent, logFault } from '@/lib/base/log';
import { packagePath } from '@/lib/base/package-path';
import { problemResponse } from '@/lib/base/problem';
import { finishUpgrade } from '@/lib/ingest/rebuild';
import { startBackgroundWork } from './background';
import { ingestAhead } from './ingest-ahead';
import { setSecurityHeaders } from './security-headers';

const SHUTDOWN_MS = 10_000;

async function nextHandler(port: number): Promise<RequestListener> {
  // The provider sends people back to this address.
  if (configuredProvider()) process.env.AUTH_URL = process.env.NACHWEIS_PUBLIC_URL;
  const { default: next } = await import('next');
  const app = next({ dir: packagePath(), dev: false, port });
  await app.prepare();
  const handle = app.getRequestHandler();
  return (request, response) => {
    setSecurityHeaders(request, response);
    request.headers[PATH_HEADER] = request.url;
    if (request.method === 'TRACE') response.writeHead(405).end();
    else handle(request, response).catch((error) => logFault('answering a request', error));
  };
}

/** Listens, and resolves with the address once every route answers. */
export async function startServer(store: Store, { port, host }: { port: number; host: string }): Promise<string> {
  // On a large machine, V8 lets each thread's heap grow to four times what is in use.
  setFlagsFromString('--heap-growing-percent=70');
  const ingest = ingestAhead(store);
  // Longer than the idle time of common proxies, which would otherwise send into a closing connection.
  const server = createServer({ keepAliveTimeout: 65_000, maxHeaderSize: 256 * 1024 });
  await once(server.listen(port, host), 'listening');
  const bound = (server.address() as AddressInfo).port;
  let upgrading = false;
  const pages = finishUpgrade(store, (entries) => {
    upgrading = true;
    logEvent('upgrading', { entries });
  }).then(() => {
    upgrading = false;
    return nextHandler(bound);
  });
  server.on('request', (request, response) => {
    if (ingest(request, response)) return;
    if (upgrading) {
      const { status, headers, body } = problemResponse(new HttpError(503, 'refusal.rebuilding'));
      response.writeHead(status, headers).end(body);
    } else
      void pages.then(
        (handle) => handle(request, response),
        () => response.destroy(),
      );
  });
  await pages;
  const stopWork = startBackgroundWork(store);

  const stop = (): void => {
    logEvent('stopping');
    const stopped = stopWork();
    setTimeout(() => server.closeAllConnections(), SHUTDOWN_MS);
    setInterval(() => server.closeIdleConnections(), 100);
    server.close(() => void stopped.then(() => store.close()).finally(() => process.exit(0)));
  };
  process.once('SIGTERM', stop).once('SIGINT', stop);
  logEvent('started', { host, port: bound });
  const shown = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return `http://${shown.includes(':') ? `[${shown}]` : shown}:${bound}`;
}
