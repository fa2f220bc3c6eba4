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
import { workerCalls } from '@/lib/base/worker';
import { otherReadings } from '@/lib/ingest/meters';
import { finishUpgrade } from '@/lib/ingest/rebuild';
import { startBackgroundWork } from './background';
import { MAX_HEADER_BYTES } from './forward';
import type { Front } from './front.worker';
import { setSecurityHeaders } from './security-headers';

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
  // The front has the time limits, and adds a header.
  const server = createServer({ keepAliveTimeout: 0, requestTimeout: 0, maxHeaderSize: MAX_HEADER_BYTES + 1024 });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const front = workerCalls<Front>('front', {
    onFault(error) {
      logFault('listening', error);
      process.exit(1);
    },
  });
  const listening = front('listen', { port, host, pagesPort: (server.address() as AddressInfo).port });
  let upgrading = false;
  const pages = listening.then(async (bound) => {
    await finishUpgrade(store, (entries) => {
      upgrading = true;
      logEvent('upgrading', { entries });
    });
    upgrading = false;
    return nextHandler(bound);
  });
  server.on('request', (request, response) => {
    if (upgrading) {
      const { status, headers, body } = problemResponse(new HttpError(503, 'refusal.rebuilding'));
      response.writeHead(status, headers).end(body);
    } else
      void pages.then(
        (handle) => handle(request, response),
        () => response.destroy(),
      );
  });
  await pages.catch((error) => {
    server.close();
    throw error;
  });
  server.ref();
  otherReadings.push(() => front('readings'));
  const stopWork = startBackgroundWork(store);

  const stop = (): void => {
    logEvent('stopping');
    void Promise.all([stopWork(), front('close')])
      .then(() => store.close())
      .finally(() => process.exit(0));
  };
  process.once('SIGTERM', stop).once('SIGINT', stop);
  const bound = await listening;
  logEvent('started', { host, port: bound });
  const shown = ['0.0.0.0', '::'].includes(host) ? 'localhost' : host;
  return `http://${shown.includes(':') ? `[${shown}]` : shown}:${bound}`;
}
