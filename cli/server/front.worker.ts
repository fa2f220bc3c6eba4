// The thread that owns the port. It takes events itself and forwards the rest, so that no page holds up an emitter.

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { currentStore } from '@/lib/base/installation';
import { answerCalls } from '@/lib/base/worker';
import { ownReadings } from '@/lib/ingest/meters';
import { forwardTo, MAX_HEADER_BYTES } from './forward';
import { ingestAhead } from './ingest-ahead';

const SHUTDOWN_MS = 10_000;

const store = currentStore();
// Longer than the idle time of common proxies, which would otherwise send into a closing connection.
const server = createServer({ keepAliveTimeout: 65_000, maxHeaderSize: MAX_HEADER_BYTES });

const front = {
  async listen({ port, host, pagesPort }: { port: number; host: string; pagesPort: number }): Promise<number> {
    const [ingest, forward] = [ingestAhead(store), forwardTo(pagesPort)];
    server.on('request', (request, response) => ingest(request, response) || forward(request, response));
    await once(server.listen(port, host), 'listening');
    return (server.address() as AddressInfo).port;
  },
  readings: ownReadings,
  async close(): Promise<void> {
    setTimeout(() => server.closeAllConnections(), SHUTDOWN_MS);
    setInterval(() => server.closeIdleConnections(), 100);
    await once(server.close(), 'close');
    await store.close();
  },
};
export type Front = typeof front;

await answerCalls(front);
